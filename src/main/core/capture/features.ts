import { choiceSignals } from './choices.ts';
import { countWords, flatten, HAN } from '../prose/patterns.ts';
import { MARKS, SIGNALS } from '../prose/signals.ts';

const TURN_OPENING = 3000;
const TOKEN = /\p{sc=Han}|[a-z\d@#$/.][\w./@#$-]{0,200}[\w/]|[a-z\d]|[?,:"]/gu;

/** Numbers, paths and identifiers are too many to learn one by one. */
function shapeOf(token: string): string {
  if (/^\d/.test(token)) return '<number>';
  if (/[/.]/.test(token)) return '<path>';
  return /[_\d@#$]/.test(token) ? '<name>' : token;
}

function tokensOf(flat: string): string[] {
  return (flat.match(TOKEN) ?? []).map(shapeOf);
}

function signalsOf(flat: string): string[] {
  return Object.entries(SIGNALS).flatMap(([name, pattern]) => (pattern.test(flat) ? [name] : []));
}

function marksOf(text: string): string[] {
  return Object.entries(MARKS).flatMap(([name, pattern]) => (pattern.test(text) ? [name] : []));
}

function sizeOf(count: number): number {
  return Math.min(8, Math.round(Math.log2(1 + count)));
}

function textFeatures(text: string): string[] {
  const flat = flatten(text);
  const tokens = ['^', ...tokensOf(flat), '$'];
  const signals = [...signalsOf(flat), ...marksOf(text), ...choiceSignals(text)];
  const grams = tokens.slice(1).flatMap((token, index) => {
    const pair = `${tokens[index]} ${token}`;
    return index === 1 || (index > 1 && HAN.test(token))
      ? [token, pair, `${tokens[index - 1]} ${pair}`]
      : [token, pair];
  });
  return [
    ...grams.map((gram) => `w:${gram}`),
    ...signals.map((signal) => `s:${signal}`),
    `s:size ${sizeOf(countWords(flat))}`,
  ];
}

/** A coarse view of neighbouring text: how it opens, and its signals. */
function neighbourFeatures(side: string, text: string | undefined): string[] {
  if (!text) return [`${side}:none`];
  const flat = flatten(text);
  return [
    ...signalsOf(flat),
    `^${tokensOf(flat)
      .slice(0, HAN.test(flat) ? 2 : 1)
      .join('')}`,
  ].map((name) => `${side}:${name}`);
}

/** For telling a statement's clauses from the request and the chatter around it. */
export function clauseFeatures(clauses: string[], index: number): string[] {
  const clause = clauses[index]!;
  return [
    ...new Set([
      ...textFeatures(clause),
      ...neighbourFeatures('before', clauses[index - 1]),
      ...neighbourFeatures('after', clauses[index + 1]),
      /[:：]\s*$/.test(clause) ? 's:colon' : 's:no colon',
    ]),
  ];
}

/** What a whole turn tells about each passage in it. */
export function turnFeatures(lines: string[]): string[] {
  const text = lines.join(' ').slice(0, TURN_OPENING);
  const flat = flatten(text);
  return [`size ${sizeOf(countWords(flat))}`, ...signalsOf(flat), ...marksOf(text)].map(
    (name) => `turn:${name}`,
  );
}

/** `before` and `after` are the clauses that were trimmed from the passage's sentence. */
export function passageFeatures(before: string, text: string, after: string): string[] {
  return [
    ...new Set([
      ...textFeatures(text),
      ...neighbourFeatures('before', before),
      ...neighbourFeatures('after', after),
    ]),
  ];
}

import { cleanText } from '../clean-text.ts';
import type { Core } from '../core.ts';
import { wordsOf } from '../keywords/terms.ts';
import { countTokens, stripBlocks } from './block.ts';
import { findPeriods, type Period } from './dates.ts';

export interface Query {
  /** Redacted, and without the middle of a long text. */
  text: string;
  /** Each term, in order, with the word that gave it. */
  words: Map<string, string>;
  periods: Period[];
  /** The speakers that it named, and that were taken out of `text`. */
  speakers: string[];
}

/** The most tokens of a query that are embedded. */
export const PROMPT_GIST = 48;
export const SEARCH_GIST = 96;

const READ = 20_000;
const KEPT = 2000;
const MOST_TERMS = 40;
const MOST_PERIODS = 24;

/** A long prompt's request stands at its start or its end, around what was pasted. */
export function keepEnds(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  return `${text.slice(0, half)} … ${text.slice(-half)}`.toWellFormed();
}

export function isChinese(text: string): boolean {
  return /\p{sc=Han}/u.test(text);
}

export function fitTokens(text: string, tokens: number): string {
  return keepEnds(text, (text.length * tokens) / Math.max(1, countTokens(text)));
}

/** Redaction sees far past the ends that are kept, so that no cut hides a secret from it. */
export function cleanQuery(core: Core, raw: string): string {
  return keepEnds(cleanText(core, keepEnds(stripBlocks(raw), READ)).text, KEPT);
}

/** `text` comes from `cleanQuery`. */
export function readQuery(core: Core, text: string): Query {
  const all = [...new Map(wordsOf(text).map(({ term, word }) => [term, word]))];
  const words = all.length > MOST_TERMS ? all.toSpliced(MOST_TERMS / 2, all.length - MOST_TERMS) : all;
  return {
    text,
    speakers: [],
    words: new Map(words),
    periods: findPeriods(text, core.now()).periods.slice(0, MOST_PERIODS),
  };
}

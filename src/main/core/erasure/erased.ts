import { hash, randomBytes } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { Core } from '../core.ts';
import { dropSentences, hasWords, plainOf, sentencesOf, tokensOf } from './sentences.ts';

export interface Erasure {
  salt: string;
  hash: string;
  words: number | null;
  opening: number | null;
}

/** By salt: the lengths of the erased phrases that open with each pair of words. */
type Openings = Map<string, Map<number, number[]>>;

const createCache = (): { openings?: Openings } => ({});

/** Stands for the text of a version that has lost all its words. */
export const ERASED = '[erased]';

/** Words that only importers refuse are marked within this, instead of a session's id. */
export const IMPORTS = '\0imports';

function openingsOf(core: Core): Openings {
  const cache = core.own(createCache);
  if (cache.openings) return cache.openings;
  const openings: Openings = new Map();
  for (const { salt, words, opening } of core.store.all<Erasure>(
    'SELECT DISTINCT salt, words, opening FROM erasures',
  )) {
    const lengths = openings.get(salt) ?? new Map<number, number[]>();
    openings.set(salt, lengths);
    if (words && opening !== null) lengths.set(opening, [...(lengths.get(opening) ?? []), words]);
  }
  return (cache.openings = openings);
}

function hashOf(salt: string, plain: string, within: string = ''): string {
  return hash('sha256', `${salt}\n${within}\n${plain}`, 'base64url').slice(0, 22);
}

/** Too few bits to tell the words, and enough to spare nearly every hash. */
function openingOf(salt: string, tokens: string[], at: number): number {
  return crc32(`${tokens[at]} ${tokens[at + 1]} ${salt}`) & 0xfff;
}

export function addErasure(core: Core, erasure: Erasure): void {
  core.store.run(
    `INSERT INTO erasures VALUES (@salt, @hash, @words, @opening)
     ON CONFLICT DO UPDATE SET words = coalesce(words, excluded.words), opening = coalesce(opening, excluded.opening)`,
    erasure,
  );
  core.own(createCache).openings = undefined;
}

/** Remembers erased words: everywhere, or `within` one session. A `phrase` is also found inside longer sentences. */
export function markErased(
  core: Core,
  text: string,
  { within, phrase }: { within?: string; phrase?: boolean } = {},
): void {
  const tokens = tokensOf(text);
  if (tokens.length === 0) return;
  const [salt = randomBytes(12).toString('base64url')] = core.store.column<string>(
    'SELECT salt FROM erasures LIMIT 1',
  );
  const isPhrase = phrase && hasWords(text);
  addErasure(core, {
    salt,
    hash: hashOf(salt, tokens.join(' '), within),
    words: isPhrase ? tokens.length : null,
    opening: isPhrase ? openingOf(salt, tokens, 0) : null,
  });
}

function isMarked(core: Core, plain: string, within?: string): boolean {
  const has = (salt: string, scope?: string): boolean =>
    core.store.count('SELECT 1 FROM erasures WHERE salt = ? AND hash = ?', salt, hashOf(salt, plain, scope)) >
    0;
  return (
    plain !== '' && [...openingsOf(core).keys()].some((salt) => has(salt) || (within && has(salt, within)))
  );
}

function holdsErased(core: Core, sentence: string, within?: string): boolean {
  const tokens = tokensOf(sentence);
  for (const [salt, lengths] of openingsOf(core)) {
    for (let at = 0; lengths.size > 0 && at < tokens.length - 1; at++) {
      const fitting = lengths.get(openingOf(salt, tokens, at));
      if (fitting?.some((words) => isMarked(core, tokens.slice(at, at + words).join(' ')))) return true;
    }
  }
  return isMarked(core, tokens.join(' '), within);
}

/** Whether the user erased these words. */
export function isErased(core: Core, text: string, within?: string): boolean {
  if (openingsOf(core).size === 0) return false;
  return (
    isMarked(core, plainOf(text), within) ||
    sentencesOf(text).some((sentence) => holdsErased(core, sentence, within))
  );
}

/** A turn's text without what the user erased; '' when nothing is left. `session` is the caller's id for it. */
export function withoutErased(core: Core, text: string, session?: string): string {
  if (openingsOf(core).size === 0) return text;
  if (isMarked(core, plainOf(text), session)) return '';
  return dropSentences(text, (sentence) => holdsErased(core, sentence, session));
}

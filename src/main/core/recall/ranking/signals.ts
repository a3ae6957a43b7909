import { type Matches, saturate } from '../../keywords/match.ts';
import { countTerms } from '../../keywords/sync.ts';
import { type Candidates, keysOf } from './candidates.ts';
import { isChinese, type Query } from '../query.ts';
import type { MemoryRow } from '../read.ts';
import type { ORDER, Relevance } from './weights.ts';

export type Signals = Partial<Record<keyof typeof ORDER | keyof Relevance, number>> &
  Record<'vector' | 'keyword' | 'mass', number>;

export interface Measured {
  row: MemoryRow;
  /** The query's terms that the row has, rarest first. */
  terms: string[];
  signals: Signals;
  /** False when `signals.vector` is a guess from the keywords. */
  hasVector: boolean;
}

/** Across languages, similarities lie closer around this. */
const MIDDLE = 0.55;
/** For a row with no vector, from the share of the query that it has. */
const GUESS = { base: 0.05, share: 1.25 };

function occurrences(terms: string, term: string): number {
  let count = 0;
  for (let at = terms.indexOf(` ${term} `); at >= 0 && count < 50; at = terms.indexOf(` ${term} `, at + 1))
    count++;
  return count;
}

/** The summed rarity of terms. */
export function massOf({ rarity }: Matches, terms: Iterable<string>): number {
  let sum = 0;
  for (const term of terms) sum += rarity.get(term)!;
  return sum;
}

/** What each candidate's own text says. */
export function measureRows(query: Query, { found, matches, meaning }: Candidates): Measured[] {
  const whole = massOf(matches, matches.rarity.keys()) || 1;
  const known = whole - massOf(matches, matches.unknown) || 1;
  const keys = new Set(keysOf(query));
  const inChinese = isChinese(query.text);
  return found.map(({ row, similarity }) => {
    const length = countTerms(row.terms);
    const terms: string[] = [];
    let bm25 = 0;
    for (const [term, rarity] of matches.rarity) {
      const count = occurrences(row.terms, term);
      if (count > 0) terms.push(term);
      bm25 += rarity * saturate(count, length, matches.meanLength);
    }
    const hasVector = meaning !== undefined && similarity !== undefined;
    const held = massOf(matches, terms);
    const vector = hasVector
      ? meaning.scale(similarity)
      : GUESS.base + GUESS.share * Math.min(0.8, held / whole);
    const signals = {
      vector,
      keyword: bm25 / whole,
      mass: Math.log1p(bm25),
      coverage: held / known,
      translated: hasVector && isChinese(row.text.slice(0, 200)) !== inChinese ? vector - MIDDLE : 0,
      // One shared word is as often chance as not.
      lone: Number(hasVector && terms.length === 1),
      // A key that is a plain word, such as "port", is in many prompts that are not about it.
      key:
        row.key && keys.has(row.key.toLowerCase())
          ? /[_.:/-]/.test(row.key) || keys.size <= 2
            ? 1
            : 0.3
          : 0,
      substance: Math.log1p(Math.min(length, 40)) / 3,
    };
    return { row, terms, signals, hasVector };
  });
}

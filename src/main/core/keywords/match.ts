import { LRUCache } from 'lru-cache';
import { stemmer } from 'stemmer';
import type { Core } from '../core.ts';
import { lengthOfEntry, rangeOf, seqOfEntry, type Shelf, shelfOfEntry } from './shelves.ts';
import { WEAK_WORDS } from './stop-words.ts';

export interface Matches {
  /** How rare each term is on these shelves, up to 1; rarest first. */
  rarity: Map<string, number>;
  /** The terms that no row has. */
  unknown: Set<string>;
  rows: number;
  meanLength: number;
  /** The seqs of the best rows that `accept` takes, by a rough BM25 that counts each term once. */
  best(limit: number, accept?: (seq: number) => boolean): number[];
}

interface Range {
  range: [bigint, bigint];
  rows: number;
}

const SATURATION = 1.2;
const LENGTH_SHARE = 0.6;
/** The rarest terms fetch rows until this many are read; commoner ones only add to the scores of those. */
const MOST_POSTINGS = 12_000;
/** A few memories cannot show which words are rare, so words are weighed as if there were this many. */
const FEWEST_ROWS = 50;
const WEAK_SHARE = 0.4;
const WEAK_TERMS: ReadonlySet<string> = new Set(WEAK_WORDS.split(/\s+/).map((word) => stemmer(word)));
const MOST_RANGES = 8;
const COMMON = 200;
const POSTINGS = 'FROM keywords WHERE keywords MATCH ? AND rowid BETWEEN ? AND ?';

/** 1 for a term that one row has, and near 0 for one that all have. */
function rarityOf(count: number, rows: number): number {
  const all = Math.max(rows, FEWEST_ROWS);
  const inverse = (having: number): number => Math.log(1 + (all - having + 0.5) / (having + 0.5));
  return inverse(Math.max(1, count)) / inverse(1);
}

/** BM25's weight for a term that a text has `count` times. */
export function saturate(count: number, length: number, meanLength: number): number {
  const stretch = 1 - LENGTH_SHARE + (LENGTH_SHARE * length) / meanLength;
  return (count * (SATURATION + 1)) / (count + SATURATION * stretch);
}

/** Counting a common term is slow, and its count hardly moves, so it is kept until its shelves have changed by a tenth. */
const createCounts = (): LRUCache<string, { count: number; rows: number }> => new LRUCache({ max: 20_000 });

/** One query both counts and fetches the rows of a rare term. */
function lookUp(core: Core, term: string, { range, rows }: Range): { count: number; entries?: number[] } {
  const counts = core.own(createCounts);
  const key = `${range.join()} ${term}`;
  const known = counts.get(key);
  if (known && Math.abs(known.rows - rows) < rows / 10) return known;
  const entries = core.store.column<number>(`SELECT rowid ${POSTINGS} LIMIT ${COMMON}`, `"${term}"`, range);
  if (entries.length < COMMON) return { count: entries.length, entries };
  const counted = { count: core.store.count(`SELECT count(*) ${POSTINGS}`, `"${term}"`, range), rows };
  counts.set(key, counted);
  return counted;
}

/** Looks terms up on the shelves. Any one term is enough for a row to match. */
export function matchTerms(core: Core, shelves: Shelf[], terms: string[]): Matches {
  const ids = new Set(shelves.map(({ id }) => id));
  const rows = shelves.reduce((sum, { count }) => sum + count, 0);
  const meanLength = Math.max(1, shelves.reduce((sum, { length }) => sum + length, 0) / Math.max(1, rows));
  const ranges =
    shelves.length > MOST_RANGES
      ? [{ range: rangeOf(shelves[0]!, shelves.at(-1)!), rows }]
      : shelves.map((shelf) => ({ range: rangeOf(shelf, shelf), rows: shelf.count }));
  const counted = terms
    .map((term) => {
      const found = ranges.map((range) => lookUp(core, term, range));
      const count = Math.min(
        rows,
        found.reduce((sum, each) => sum + each.count, 0),
      );
      return { term, found, count, rarity: rarityOf(count, rows) * (WEAK_TERMS.has(term) ? WEAK_SHARE : 1) };
    })
    .sort((a, b) => a.count - b.count);

  const sums = new Map<number, number>();
  let read = 0;
  for (const { term, found, count, rarity } of counted) {
    if (read > 0 && read + count > MOST_POSTINGS) break;
    read += count;
    for (const [index, { range }] of ranges.entries()) {
      const order = count > MOST_POSTINGS ? `ORDER BY rowid DESC LIMIT ${MOST_POSTINGS}` : '';
      const entries =
        found[index]!.entries ??
        core.store.column<number>(`SELECT rowid ${POSTINGS} ${order}`, `"${term}"`, range);
      for (const entry of entries) sums.set(entry, (sums.get(entry) ?? 0) + rarity);
    }
  }

  return {
    rarity: new Map(counted.map(({ term, rarity }) => [term, rarity])),
    unknown: new Set(counted.filter(({ count }) => count === 0).map(({ term }) => term)),
    rows,
    meanLength,
    best(limit, accept) {
      const kept: { seq: number; score: number }[] = [];
      let floor = 0;
      const trim = (): void => void kept.sort((a, b) => b.score - a.score || b.seq - a.seq).splice(limit);
      for (const [entry, sum] of sums) {
        const score = sum * saturate(1, lengthOfEntry(entry), meanLength);
        const seq = seqOfEntry(entry);
        if (score < floor || !ids.has(shelfOfEntry(entry)) || (accept && !accept(seq))) continue;
        if (kept.push({ seq, score }) < 4 * limit) continue;
        trim();
        floor = kept.at(-1)!.score;
      }
      trim();
      return kept.map(({ seq }) => seq);
    },
  };
}

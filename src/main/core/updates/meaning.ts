import { HAN } from '../prose/patterns.ts';
import { dot } from '../models/dot.ts';
import { toUnitLength } from '../models/unit-length.ts';
import { align, type Alignment, type Side } from './alignment.ts';
import type { Reading, Term } from './reading.ts';

export type Embed = (texts: string[]) => Promise<Float32Array[] | undefined>;

/** Directions in the embedder's space, found in training. */
export interface WordSpace {
  /** The mean of all words. Single words lie close together, so they are compared from here. */
  centre: number[];
  /** A logistic regression, bias last, that tells names of products, places and people from everyday words. */
  names: number[];
}

export interface Meaning {
  alignment: Alignment;
  features: number[];
}

/** Within one language, close words are often opposites ("frontend", "backend"), so only translations match. */
const TRANSLATION = 0.5;
const MOST_WORDS = 12;

export function centred(vector: Float32Array, centre: number[]): Float32Array {
  return toUnitLength(vector.map((value, at) => value - centre[at]!));
}

export function wordsOf(reading: Reading): Term[] {
  return reading.terms
    .filter(({ kind, surface }) => kind === 'word' && !/\d{3}/.test(surface))
    .slice(0, MOST_WORDS);
}

/** Aligns two statements with the help of word vectors, and measures the words that they do not share. */
export async function describeMeaning(
  older: Reading,
  newer: Reading,
  space: WordSpace,
  embed: Embed,
): Promise<Meaning | undefined> {
  const words = [...wordsOf(older), ...wordsOf(newer)];
  const raw = await embed(words.map(({ surface }) => surface));
  if (!raw) return undefined;
  const vectors = new Map(words.map((term, at) => [term, centred(raw[at]!, space.centre)]));
  const closeness = (a: Term, b: Term): number =>
    vectors.has(a) && vectors.has(b) ? dot(vectors.get(a)!, vectors.get(b)!) : 0;
  const nameScore = (term: Term | undefined): number =>
    term && vectors.has(term)
      ? Math.tanh((dot(vectors.get(term)!, space.names) + space.names.at(-1)!) / 2)
      : -1;
  const alignment = align(
    older,
    newer,
    (a, b) =>
      older.isChinese !== newer.isChinese &&
      HAN.test(a.surface) !== HAN.test(b.surface) &&
      closeness(a, b) >= TRANSLATION,
  );

  const describeSide = (side: Side, other: Side): number[] => {
    const own = side.own.filter((term) => vectors.has(term));
    for (const term of side.terms) if (nameScore(term) > 0) side.names.add(term);
    const nearest = (terms: Term[]): number[] =>
      terms.map((term) =>
        side.partners.has(term) ? 1 : Math.max(0, ...other.terms.map((b) => closeness(term, b))),
      );
    const mean = (values: number[]): number =>
      values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
    const subject = wordsOf(side).filter(({ isSubject, clause }) => isSubject && clause === 0);
    return [
      2 * mean(nearest(own)),
      2 * Math.max(0, ...nearest(own)),
      2 * mean(nearest(subject)),
      Math.max(-1, ...own.map(nameScore)),
      Math.max(-1, ...[...side.partners.keys()].map(nameScore)),
      nameScore(own[0]),
      nameScore(own.at(-1)),
    ];
  };
  return {
    alignment,
    features: [
      ...describeSide(alignment.older, alignment.newer),
      ...describeSide(alignment.newer, alignment.older),
    ],
  };
}

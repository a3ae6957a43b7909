import { findCandidates } from './candidates.ts';
import { type Captured, draftFacts } from './draft.ts';
import type { Weights } from './weights.ts';
import { wordStatement } from '../prose/wording.ts';

export interface Reading {
  weights: Weights;
  /** Gives nothing when there is no model. */
  embed(texts: string[]): Promise<Float32Array[] | undefined>;
  /** With the model on its way, only plain statements are taken without it. */
  expectsModel: boolean;
  mostCandidates: number;
}

export interface Extracted {
  drafts: Captured[];
  /** What a later reading could add to. */
  lacked?: 'model' | 'room';
}

/** The facts in one turn of the user's, in the order said. */
export async function extractFacts(turn: string, saidAt: number, reading: Reading): Promise<Extracted> {
  const all = findCandidates(turn, reading.weights);
  if (all.length === 0) return { drafts: [] };
  const best = new Set(all.toSorted((a, b) => b.promise - a.promise).slice(0, reading.mostCandidates));
  const chosen = all.filter((candidate) => best.has(candidate));
  // Worded as its fact will be, so that comparing and indexing that fact find the vector in the cache.
  const vectors = await reading.embed(chosen.map(({ passage }) => wordStatement(passage.text)));
  const drafts: Captured[] = [];
  let told = '';
  for (const [index, candidate] of chosen.entries()) {
    const isReasonOfLast = told.endsWith(candidate.passage.text);
    if (isReasonOfLast || (!vectors && reading.expectsModel && !candidate.cue)) continue;
    const made = draftFacts(candidate, reading.weights, saidAt, vectors?.[index]);
    drafts.push(...made);
    if (made.some(({ isWeak }) => !isWeak)) told = candidate.said;
  }
  if (!vectors) return { drafts, lacked: 'model' };
  return { drafts, lacked: chosen.length < all.length ? 'room' : undefined };
}

import type { Outcome } from '../../../shared/api/facts.ts';
import type { Comparison } from './compare.ts';
import { addsTo, areApart, differInValue } from './differences.ts';
import { endsDifferently, mayMerge } from './may-merge.ts';
import { mayRetire, saysMore } from './may-retire.ts';
import type { Odds } from './network.ts';
import { changesAmount, competes, concernOtherJobs, dropsProduct, switchesProduct } from './contest.ts';

/** Merging and retiring lose something when wrong, so they need far better odds than asking does. */
const THRESHOLDS = {
  meaning: { repeat: 0.7, replaced: 0.75, conflict: 0.15 },
  words: { repeat: 0.85, replaced: 0.85, conflict: 0.2 },
};

const LEAST_FOR_SYNONYM = 0.88;
/** Two statements that each have this many words of their own mostly say different things about one subject. */
const MANY_OWN_WORDS = 5;
const LEAST_CONFLICT_WHEN_DISTANT = 0.4;

export function decide({ alignment, hasMeaning }: Comparison, odds: Odds): Outcome {
  if (areApart(alignment)) return 'added';
  const least = hasMeaning ? THRESHOLDS.meaning : THRESHOLDS.words;
  // Without the embedder, a new word cannot be told from a new value.
  const isKnown = hasMeaning || alignment.newer.own.length === 0;
  const leastToMerge = endsDifferently(alignment) ? LEAST_FOR_SYNONYM : least.repeat;
  const { older, newer } = alignment;
  const isSame =
    older.frame === newer.frame && older.terms.length > 0 && older.own.length + newer.own.length === 0;
  if ((isSame || (isKnown && odds.repeats >= leastToMerge)) && mayMerge(alignment)) return 'repeat';
  if (odds.replaces >= least.replaced && mayRetire(alignment)) return 'replaced';
  if ((switchesProduct(alignment) || dropsProduct(alignment)) && !saysMore(alignment)) return 'replaced';
  if (competes(alignment) || changesAmount(alignment)) return 'conflict';
  if (concernOtherJobs(alignment)) return 'added';
  // With no word in common, only the embedder can tell that the two share a topic.
  if (addsTo(alignment) || (!hasMeaning && alignment.older.partners.size === 0)) return 'added';
  // What reads like a repeat but gives another value is a contradiction.
  const contradiction = odds.replaces + (differInValue(alignment) ? odds.repeats : 0);
  const areDistant = Math.min(older.own.length, newer.own.length) >= MANY_OWN_WORDS;
  const leastToAsk = areDistant ? LEAST_CONFLICT_WHEN_DISTANT : least.conflict;
  return contradiction >= leastToAsk && contradiction > Math.max(odds.repeats, odds.unrelated / 2) / 2
    ? 'conflict'
    : 'added';
}

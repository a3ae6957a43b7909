import type { Memory, Parts } from '../../../../shared/api/recall.ts';
import type { Core } from '../../core.ts';
import { DAY } from '../../time.ts';
import { findCandidates, type Lookup, uses } from './candidates.ts';
import { addContext, addLinks, addSpeaker } from './context.ts';
import { closeness } from '../dates.ts';
import { measureEcho } from './echo.ts';
import { readFeedback } from '../receipts/feedback.ts';
import type { Meaning } from './meaning.ts';
import { measurePrior } from './prior.ts';
import { keepUnchanged, type MemoryRow, presentRow } from '../read.ts';
import { type Measured, measureRows } from './signals.ts';
import {
  FACT_DATE,
  LAYER_BIAS,
  loadFitted,
  ORDER,
  type Prior,
  RECENCY,
  TRAILING,
  UNSOUGHT,
  weigh,
} from './weights.ts';

export interface Ranked {
  row: MemoryRow;
  score: number;
  parts: Parts;
  /** The query's words that the row has, rarest first. */
  matched: string[];
}

interface Weighing {
  relevance: number;
  order: number;
}

/** For a prompt, a turn's neighbours can raise it this far above what its own text earns. */
const MOST_BORROWED = 1;
/** Below these log-odds, a memory is not worth the embedding that could only lower it. */
const HOPELESS = -1.2;

export const sigmoid = (odds: number): number => 1 / (1 + Math.exp(-odds));
const toShare = (value: number): number => Math.round(1000 * Math.min(1, Math.max(0, value))) / 1000;

function trustIn({ confidence = 1, persistence }: MemoryRow): number {
  return (0.7 + 0.3 * confidence) * (persistence === 'short' ? 0.9 : 1);
}

function partsOf({ signals, hasVector }: Measured, more: Parts): Parts {
  const { keyword, vector, key, link, date, asked = 0, around = 0, before = 0, after = 0 } = signals;
  const parts: Parts = { key, link, date, context: Math.max(asked, around, before, after), ...more };
  const shown: Parts = { keyword: toShare(keyword) };
  if (hasVector) shown.vector = toShare(vector);
  for (const name of Object.keys(parts) as (keyof Parts)[])
    if (parts[name]) shown[name] = toShare(parts[name]);
  return shown;
}

/** A candidate's log-odds: the leader's, less what it loses by trailing. */
function earn({ layer, forPrompt }: Lookup, { relevance, order }: Weighing, leader: Weighing): number {
  const behind = Math.max(0, leader.order - order);
  // The step eases in, so that two memories that match equally well are both given.
  const step = TRAILING.step * Math.min(1, behind * 4);
  const trailing = leader.relevance - step - behind * TRAILING[layer === 'fact' ? 'fact' : 'said'];
  return forPrompt ? Math.min(trailing, relevance + MOST_BORROWED) : trailing;
}

/** The candidates of a layer with all their signals, and the odds that any of them applies. */
export async function measure(
  core: Core,
  lookup: Lookup,
): Promise<{ measured: Measured[]; prior: Prior; meaning?: Meaning }> {
  const { layer, query, signals } = lookup;
  const candidates = await findCandidates(core, lookup);
  const { matches, meaning } = candidates;
  const measured = measureRows(query, candidates);
  if (uses(signals, 'context') && layer === 'fact') addLinks(core, measured);
  if (uses(signals, 'context') && layer === 'turn') addContext(measured, matches, query);
  if (uses(signals, 'speaker') && layer === 'turn') addSpeaker(measured, query);
  for (const { row, signals } of measured) signals.date = closeness(query.periods, row.at);
  return { measured, prior: measurePrior(lookup, candidates), meaning };
}

/**
 * Scores one layer, best first. The best candidate's score is the chance that it applies, going by its own text; the
 * others score less by how far they trail it.
 */
export async function rank(core: Core, lookup: Lookup): Promise<Ranked[]> {
  const { layer, query, forPrompt } = lookup;
  const { measured, prior, meaning } = await measure(core, lookup);
  const { recency_days, recency_weight } = core.config.get();
  const fitted = core.own(loadFitted);
  const lowered = forPrompt
    ? readFeedback(
        core,
        { query, meaning },
        measured.map(({ row }) => row.id),
      )
    : undefined;
  const alone = lookup.signals?.length === 1 ? (lookup.signals[0] as 'keyword' | 'vector') : undefined;
  const weighed = measured.map((each) => {
    const { row, signals } = each;
    const recency = Math.exp(-Math.max(0, core.now() - row.at) / (recency_days * DAY));
    const relevance = weigh(fitted.relevance, signals);
    const order = layer === 'fact' ? relevance + FACT_DATE * signals.date! : weigh(ORDER, signals);
    return {
      each,
      recency,
      relevance,
      feedback: lowered?.get(row.id) ?? 1,
      order: alone ? 5 * (signals[alone] ?? 0) : order + RECENCY * recency_weight * recency,
    };
  });
  weighed.sort((a, b) => b.order - a.order || b.each.row.at - a.each.row.at);
  const leader = weighed.find(({ feedback }) => feedback > 0.5) ?? weighed[0];
  if (!leader) return [];
  let odds = weigh(fitted.prior, prior) + LAYER_BIAS[layer];
  if (lookup.unsought && !prior.question) odds += UNSOUGHT;
  const isHopeful = odds + leader.relevance > HOPELESS;
  if (isHopeful) odds += fitted.echo * (await measureEcho(core, lookup, leader.each));

  const ranked = weighed
    .map((weighing): Ranked => {
      const { each, recency, feedback } = weighing;
      const earned = earn(lookup, weighing, leader);
      const weight = trustIn(each.row);
      return {
        row: each.row,
        score: sigmoid(odds + earned) * weight * feedback,
        parts: partsOf(each, {
          recency,
          weight: weight < 1 ? weight : 0,
          feedback: feedback < 1 ? feedback : 0,
        }),
        matched: each.terms.map((term) => query.words.get(term)!),
      };
    })
    .sort((a, b) => b.score - a.score);
  // A row may have been changed or erased during the wait for the echo.
  return forPrompt && isHopeful ? keepUnchanged(core, layer, ranked) : ranked;
}

export function presentRanked({ row, score, parts, matched }: Ranked): Memory {
  return { ...presentRow(row), score, parts, matched };
}

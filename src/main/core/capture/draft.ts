import type { Kind } from '../../../shared/api/facts.ts';
import type { Draft } from '../facts/save.ts';
import { findProducts } from '../updates/products.ts';
import type { Candidate } from './candidates.ts';
import { choosesProduct } from './choices.ts';
import { splitCompound } from './compound.ts';
import type { Cue } from './cues.ts';
import { fixDates } from './dates.ts';
import { chooseKind, chooseScope, SURELY_GLOBAL } from './describe.ts';
import { keyOf, tagsOf } from './labels.ts';
import { logitOf, toProbability } from './linear.ts';
import { isOneOff } from './one-off.ts';
import { anyOf, flatten } from '../prose/patterns.ts';
import { SIGNALS } from '../prose/signals.ts';
import type { Weights } from './weights.ts';
import { wordStatement } from '../prose/wording.ts';

/** The least confidence for each status. What the words alone suggest is never sure enough to be active. */
export const THRESHOLDS = {
  embedded: { pending: 0.5, active: 0.85 },
  words: { pending: 0.6, active: Infinity },
} as const;
/** From here a statement that names a product may overturn a fact without being worded as a change. */
const LIKELY = 0.6;
const CUED_CONFIDENCE = 0.95;
const CONTEXT_LENGTH = 300;

/** What is said of oneself with a coming date is a plan, and must not outlive it. */
const AHEAD = anyOf(/\b(?:tomorrow|next (?:week|month|\w+day))\b/, /明天|下个?(?:周|星期|月)/);
/** It holds for one piece of the work, or for somewhere else, and must not overturn what holds for the project. */
const ELSEWHERE = anyOf(
  /^(?:(?:for|in) )?this (?:test|script|file|function|method|page|query|endpoint|example)\b|^(?:at )?my (?:last|old|previous|former) /,
  /^这[个段条](?:接口|函数|方法|页面|脚本|文件|测试|用例|查询)/,
);
const KIND_OF_CUE: Partial<Record<Cue, Kind>> = { todo: 'todo', decision: 'decision', session: 'preference' };

/** A draft, with what it becomes if it turns out to change a stored fact. */
export interface Captured extends Draft {
  /** It is active if it overturns a fact in force. */
  mayOverturn?: boolean;
  /** Unless it does, it is not kept at all. */
  isWeak?: boolean;
}

/** The facts that a candidate makes: none, one, or one for each half of a compound sentence. */
export function draftFacts(
  candidate: Candidate,
  weights: Weights,
  saidAt: number,
  vector?: Float32Array,
): Captured[] {
  const { passage, cue } = candidate;
  const reader = vector ? 'embedded' : 'words';
  const heads = weights[reader];
  const durable = toProbability(weights.durable(passage.features, vector) + passage.prior);
  const worded = wordStatement(candidate.said);
  const isExplicit = (cue !== undefined && cue !== 'hint') || (keyOf(worded) !== undefined && durable >= 0.5);
  const confidence = Math.max(durable, isExplicit ? CUED_CONFIDENCE : 0, cue ? THRESHOLDS.words.pending : 0);
  const isWeak =
    confidence < THRESHOLDS[reader].pending || (!cue && passage.isChange && isOneOff(passage.text));
  if (isWeak && !passage.isChange) return [];

  const flat = flatten(worded);
  const global = toProbability(logitOf(heads.global, passage.features, vector));
  const { scope, isSure } =
    cue === 'session'
      ? { scope: cue, isSure: true }
      : chooseScope(flat, global, isExplicit ? SURELY_GLOBAL : 0.5);
  const likely =
    (cue && KIND_OF_CUE[cue]) ?? chooseKind(scope, heads, passage.features, vector, passage.isChange);
  const kind = likely === 'profile' && AHEAD.test(flat) ? 'todo' : likely;
  const isDoubtful =
    kind === 'todo' ||
    [SIGNALS.pronoun, SIGNALS.undecided, ELSEWHERE].some((signal) => signal.test(flat)) ||
    (SIGNALS.fleeting.test(flat) && !choosesProduct(worded));
  const isConfident = confidence >= THRESHOLDS[reader].active;
  const isActive = isExplicit || (isConfident && isSure && !isDoubtful && !isWeak);
  const mayOverturn =
    kind !== 'todo' &&
    (passage.isChange || (confidence >= LIKELY && !isDoubtful && findProducts(worded).length > 0));
  const parts = kind === 'todo' || passage.isChange ? [worded] : splitCompound(worded).map(wordStatement);
  return parts.map((part) => {
    const { text, endsAt } = fixDates(part, saidAt, kind === 'todo');
    return {
      text,
      kind,
      scope,
      key: keyOf(part),
      tags: tagsOf(text),
      confidence: Math.round(confidence * 100) / 100,
      persistence: kind === 'todo' || scope === 'session' ? 'short' : 'long',
      status: isActive ? 'active' : 'pending',
      expiresAt: kind === 'todo' && endsAt !== undefined && endsAt > saidAt ? endsAt : null,
      context: contextOf(candidate.line, passage.text),
      mayOverturn,
      isWeak,
    };
  });
}

export function contextOf(line: string, part: string): string {
  const from = Math.max(0, Math.min(line.indexOf(part) - CONTEXT_LENGTH / 3, line.length - CONTEXT_LENGTH));
  return line.slice(from, from + CONTEXT_LENGTH).toWellFormed();
}

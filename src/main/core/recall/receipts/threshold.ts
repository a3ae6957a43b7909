import type { Output } from '../../../../shared/api/index.ts';
import type { Core } from '../../core.ts';
import { minScoreOf } from '../recall.ts';

const RECEIPTS = 500;
const LEAST_WRONG = 3;
const LEAST_PROMPTS = 30;
/** One wrong memory does as much harm as this many missing ones. */
const HARM = 3;
const STEPS = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3];
const LOWER_BY = 0.1;

const round = (score: number): number => Math.round(score * 100) / 100;

/**
 * A higher threshold when it would have kept out more harm than help, going by "wrong here"; a lower one when nothing
 * was marked wrong and more prompts just missed than were served.
 */
export function suggestMinScore(
  core: Core,
  projectId: string | undefined,
): Output<'stats'>['suggestedMinScore'] {
  const now = minScoreOf(core);
  const rows = core.store.all<{ seq: number; place: string | null; score: number | null; wrong: number }>(
    `SELECT r.seq, place, score, f.memoryId IS NOT NULL wrong
     FROM (SELECT seq FROM receipts WHERE ${projectId ? 'projectId = @projectId' : '1'} ORDER BY seq DESC LIMIT ${RECEIPTS}) r
     LEFT JOIN receiptMemories m ON m.receiptSeq = r.seq LEFT JOIN feedback f USING (receiptSeq, memoryId)`,
    { projectId },
  );
  const given = rows.filter(({ place, score }) => place === 'prompt' && score! >= now);
  if (given.filter(({ wrong }) => wrong).length >= LEAST_WRONG) {
    const gains = STEPS.map((step) => round(now + step))
      .filter((value) => value < 1)
      .map((value) => ({
        value,
        gain: given.reduce((sum, { score, wrong }) => sum + (score! < value ? (wrong ? HARM : -1) : 0), 0),
      }));
    const [best] = gains.sort((a, b) => b.gain - a.gain);
    return best && best.gain > 0 ? { value: best.value, reason: 'marked_wrong' } : null;
  }
  const served = new Set(given.map(({ seq }) => seq));
  const close = rows.filter(
    ({ place, score }) => !place && score !== null && score < now && score >= now - LOWER_BY,
  );
  const missed = new Set(close.map(({ seq }) => seq)).difference(served);
  const isTooHigh =
    new Set(rows.map(({ seq }) => seq)).size >= LEAST_PROMPTS &&
    missed.size > served.size &&
    !rows.some(({ wrong }) => wrong);
  return isTooHigh && now > LOWER_BY ? { value: round(now - LOWER_BY), reason: 'near_misses' } : null;
}

import { countTokens } from '../block.ts';
import type { Candidates, Lookup } from './candidates.ts';
import { endsInQuestion } from './context.ts';
import type { Prior } from './weights.ts';

const GENERAL = /difference between|\bdiffer\b|\bvs\b|\bexplain\b|^what is an?\b|区别|解释|是什么意思|原理/i;
/** The prompt is about something at hand, more likely than about something remembered. */
export const POINTING = /\b(?:it|that|this|these|those|them)\b|这个|那个|它/i;
const MENDING =
  /^(?:please |can you )?(?:fix|debug|rename|refactor|revert|clean up)\b|^(?:请|帮我)*(?:修|改一下|重构)/i;
const OURS = /\b(?:we|our|us|my|here|this)\b|我们|咱|我的|这/i;
const TASK =
  /^(?:please |can you )?(?:add|write|implement|build|create|set up)\b|^(?:请|帮我)*[写加做]|^给.{1,15}[加写补]/i;
const QUESTION = /^(?:what|which|who|when|where|why|how)\b|[?？吗哪谁几啥]|什么|多[少久大长]|怎么/i;
const TOKENS = { few: 6, usual: 20, many: 150 };
const ROWS = { usual: 40, many: 1000 };

/** A question, or a request of one sentence. Said earlier, it matches a new prompt best, and tells nothing. */
export function onlyAsks(text: string): boolean {
  return (
    endsInQuestion(text) || ((TASK.test(text) || MENDING.test(text)) && !/[.!;] |[。！；\n]./.test(text))
  );
}

/** The logarithm of how many times `value` is above `usual`, or 0. */
const excess = (value: number, usual: number): number => Math.max(0, Math.log(value / usual));

/** What a query and the size of its layer say, before any memory is read. */
export function measurePrior({ query, layer }: Lookup, { matches, meaning }: Candidates): Prior {
  const { text, words } = query;
  const tokens = Math.max(1, countTokens(text));
  const task = layer === 'fact' && TASK.test(text) ? Math.min(1, (words.size - 1) / 3) : 0;
  return {
    base: 1,
    // A long prompt brushes against many memories, and a word or two lie close to all of them.
    long: excess(Math.min(tokens, TOKENS.many), TOKENS.usual),
    short: meaning ? excess(TOKENS.few, tokens) : 0,
    everyday: meaning?.everyday ?? 0,
    question: Number(QUESTION.test(text)),
    general: Number(GENERAL.test(text) && !OURS.test(text)),
    pointing: Number(POINTING.test(text)) + Number(MENDING.test(text)),
    task,
    // The more memories, the better the best match that chance alone brings. A task has its own allowance.
    few: (1 - task) * excess(ROWS.usual, Math.max(1, matches.rows)),
    many: excess(Math.min(matches.rows, ROWS.many), ROWS.usual),
  };
}

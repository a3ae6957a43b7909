import { estimateTokenCount } from 'tokenx';
import { z } from 'zod';
import type { Core } from '../core.ts';
import { MINUTE } from '../time.ts';
import { bookTokens, PROBLEM_AREA } from './meter.ts';
import { complete, isLocal, type Prompt, Refusal } from './providers.ts';

export interface Question<Answer> extends Prompt {
  answer: z.ZodType<Answer>;
  /** Whether it holds anything from a private session. */
  private: boolean;
}

const TIME_LIMIT = 2 * MINUTE;
/** Providers count tokens in their own ways. */
const ESTIMATE_MARGIN = 1.3;
/** Many models reason before they answer, and cannot be told not to. */
const REASONING_TOKENS = 2000;

class CutOff extends Error {}

/** Whether there is a language model that may see such text. */
export function mayAsk(core: Core, isPrivate: boolean): boolean {
  const settings = core.config.get();
  return settings.llm_provider !== 'off' && (!isPrivate || isLocal(settings));
}

/** Models wrap JSON in code fences, or put their reasoning before it. */
function readJson(text: string): unknown {
  const answer = text.split('</think>').at(-1)!;
  return JSON.parse(answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1));
}

/** An error's own message can quote the key or the reply, so only its kind is shown. */
function describeFailure(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  if (error instanceof CutOff) return 'it used up its tokens before it had answered';
  if (error instanceof SyntaxError || error instanceof z.ZodError)
    return 'its answer was not in the form asked for';
  return error instanceof TypeError ? 'it could not be reached' : 'it did not answer in time';
}

function report(core: Core, problem?: string): undefined {
  if (problem) core.problems.set(PROBLEM_AREA, `${problem} Local capture and summaries go on.`);
  else core.problems.delete(PROBLEM_AREA);
  core.changed('status');
  return undefined;
}

/** The model's validated answer, or nothing: when it is off, may not see the text, is over its cap or fails. */
export async function askModel<Answer>(
  core: Core,
  question: Question<Answer>,
  signal?: AbortSignal,
): Promise<Answer | undefined> {
  if (!mayAsk(core, question.private)) return undefined;
  const settings = core.config.get();
  if (!settings.llm_model) return report(core, 'The language model has no name: set llm_model.');
  const input = Math.ceil(estimateTokenCount(question.system + question.user) * ESTIMATE_MARGIN);
  const maxTokens = question.maxTokens + REASONING_TOKENS;
  const settle = bookTokens(core, input + maxTokens);
  if (!settle) return report(core, "The language model is at today's cap: wait, or raise llm_daily_tokens.");

  let used = input + maxTokens;
  try {
    const deadline = AbortSignal.any([AbortSignal.timeout(TIME_LIMIT), ...(signal ? [signal] : [])]);
    const { text, tokens, isCutOff } = await complete(settings, { ...question, maxTokens }, deadline);
    used = tokens || input + estimateTokenCount(text);
    if (isCutOff) throw new CutOff();
    const answer = question.answer.parse(readJson(text));
    settle(used, false);
    report(core);
    return answer;
  } catch (error) {
    if (signal?.aborted) return undefined;
    settle(error instanceof Refusal || error instanceof TypeError ? 0 : used, true);
    return report(
      core,
      `The language model failed: ${describeFailure(error)}. Check llm_url, llm_model and llm_api_key.`,
    );
  }
}

export async function testModel(core: Core): Promise<{ ok: boolean; message: string }> {
  const answer = await askModel(core, {
    system: 'Answer with JSON only.',
    user: 'Answer {"ok": true}',
    maxTokens: 50,
    answer: z.object({ ok: z.literal(true) }),
    private: false,
  });
  if (answer) return { ok: true, message: 'The language model answered.' };
  return {
    ok: false,
    message: mayAsk(core, false) ? core.problems.get(PROBLEM_AREA)! : 'The language model is off.',
  };
}

import type { Core } from '../core.ts';
import { termsOf } from '../keywords/terms.ts';
import type { Ask } from './ask.ts';
import { findPeriods } from './dates.ts';
import { POINTING } from './ranking/prior.ts';
import { cleanQuery, keepEnds } from './query.ts';

export interface Intent {
  /** The prompt, without the words that only point at the past. */
  text: string;
  refersToPast: boolean;
  /** It names days, or the last session. */
  saysWhen?: boolean;
  /** It asks what was said, and about nothing in particular. */
  hasTopic: boolean;
  /** For a short follow-up: the prompt behind what it follows. */
  inContext?: string;
}

const SPOKE =
  '(?:decided?|agreed?|discuss(?:ed)?|talk(?:ed|ing)?|sa(?:y|id)|t(?:ell|old)|mention(?:ed)?|settled?|cho(?:o)?se|conclude[d]?|work(?:ed|ing)? on|le(?:ave|ft) off)';
const PAST = new RegExp(
  [
    `\\b(?:did|have|had|were|was)(?:n['’]?t)? (?:we|i|you) (?:ever |already |last )?${SPOKE}\\b`,
    '\\b(?:we|i|you) (?:had |have |already |last )?(?:discussed|talked|mentioned|agreed|left off)\\b',
    '\\b(?:do you|you) (?:still )?(?:remember|recall)\\b|\\bremember (?:when|what|how|why)\\b|\\bremind me (?:what|why|how|which|where)\\b',
    '\\b(?:last|previous|earlier) (?:time|session|conversation|chat|discussion)s?\\b|\\bwhere were we\\b',
    '\\b(?:the|that|our|my|your|from) earlier\\b|\\bpreviously\\b|\\ba while (?:ago|back)\\b',
    '\\b(?:continue|carry on|pick (?:it )?up) where\\b|[做写聊改弄]到哪[儿里一]?步?了?',
    '\\bhow did (?:we|i) (?:fix|solve)\\b',
    '还记得|记不记得|记得吗|上一?[次回](?:对话|会话)?|(?:之前|以前|先前|当时|当初|早些时候)(?=.{0,8}?(?:[说聊谈提定讲那的]|讨论|商量))|(?:[说聊谈提讲]|讨论|商量)过',
  ].join('|'),
  'gi',
);
/** A date points at the past only beside words like these: "what's the weather today" does not. */
const HAPPENED =
  /\b(?:did|was|were|happened|decided|said|told|discussed|talked|mentioned|worked|from|get to|finish)\b|\bago\b|yesterday['’]s|[说聊谈定做干改讲]了|[说聊谈定做写改讲提]的|[做写聊改弄]到|接着|继续|讨论|那个|发生/i;
const LAST_SESSION = /\b(?:last|previous) (?:time|session|conversation|chat)\b|上一?[次回]/i;
const FILLER = new Set(
  termsOf(
    `decide decided decision agree discuss talk say said tell told mention work happen remember recall continue pick left leave
     finish recap summarize summarise 决定 定 讨论 商量 聊 谈 讲 提 提到 干 继续 接着 发生 事 事情 内容 结论 总结 记得`,
  ),
);
const LEANS_BACK =
  /^(?:and|but|also|so|then|what about|how about|why|same)\b|\b(?:it|that|this|those|these|them|there|that one|instead)\b|^那|[它这那]个?|呢[?？]?$|为什么|为啥|还有/i;
const LONGEST_FOLLOW_UP = 4;
const PREVIOUS_LENGTH = 160;

function previousPrompt(core: Core, { previous, audience }: Ask, prompt: string): string | undefined {
  const said =
    previous
      ?.filter(({ role }) => role === 'user')
      .slice(-3)
      .map(({ text }) => text)
      .reverse() ??
    core.store.column<string>(
      "SELECT unpack(text) FROM turns WHERE sessionId = ? AND role = 'user' ORDER BY position DESC LIMIT 3",
      audience.sessionId,
    );
  return said
    .map((text) => cleanQuery(core, text))
    .find((text) => text !== prompt && termsOf(text).length > 0);
}

export function readIntent(core: Core, ask: Ask): Intent {
  const prompt = cleanQuery(core, ask.query);
  const text = prompt.replace(PAST, ' ').trim();
  const { periods, rest } = findPeriods(text, core.now());
  const isPastDate = periods.some(({ from }) => from <= core.now()) && HAPPENED.test(prompt);
  const refersToPast = text !== prompt || isPastDate;
  if (refersToPast) {
    const hasTopic = termsOf(rest).some((term) => !FILLER.has(term));
    return { text, refersToPast, saysWhen: isPastDate || LAST_SESSION.test(prompt), hasTopic };
  }

  const size = termsOf(text).length;
  const follows = size <= LONGEST_FOLLOW_UP && LEANS_BACK.test(text);
  const before = follows ? previousPrompt(core, ask, prompt) : undefined;
  return {
    text,
    refersToPast,
    // "Delete them" has no subject of its own.
    hasTopic: size > (before && POINTING.test(text) ? 1 : 0),
    inContext: before && `${keepEnds(before, PREVIOUS_LENGTH)} ${text}`,
  };
}

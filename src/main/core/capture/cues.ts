import type { Passage } from './passages.ts';
import { anyOf, countWords, flatten } from '../prose/patterns.ts';
import { SIGNALS } from '../prose/signals.ts';
import { withoutFiller } from '../prose/wording.ts';

/** Words with which the user plainly asks for something to be kept. A hint may be meant for this task alone. */
export type Cue = 'remember' | 'decision' | 'todo' | 'session' | 'hint';

interface Cued {
  cue: Cue;
  said: string;
}

const CUES: Record<Cue, RegExp> = {
  session: anyOf(
    /^(?:for|in|during|throughout) (?:the rest of )?(?:this|the current) (?:whole )?(?:session|conversation|chat)\b/,
    /^在?(?:这次|本次|这个|本轮|这轮|当前|接下来的)(?:对话|会话|聊天)/,
  ),
  todo: anyOf(
    /^(?:to-?do:|to-?do$|remind me (?:(?:\S+ ){1,3})?to\b|dont let me forget|(?:i |we )?(?:need to|must|have to) remember to\b|(?:add|put) (?:this |it )?(?:to|on) (?:the|my|our) (?:backlog|to-?do list))/,
    /^(?:(?:记个|加个|记一条)?待办(?:事项)?(?:[:,]|$)|(?:记得|到时候?|\S{2,4})?提醒我(?!一下)|别让我忘)/,
  ),
  remember: anyOf(
    /^(?:please |always |i want you to |(?:can|could) you (?:please )?)?(?:remember|memori[sz]e)\b(?! (?:to (?!always|never)|when|how|what|why|where|me\b|the time|last time|earlier))/,
    /^(?:from now on|going forward|in future|for future reference|note for the future|(?:dont|do not|never) forget that)\b/,
    /^(?:请你?|你要?|帮我|给我|麻烦你?|一定要?)?(?:记住|牢记|记一下|记下来)(?![了啦没不]|密码|登录|账号|设备|用户|上次)|^(?:从现在[开起]|从今[天往以]|今后|以后(?!.*(?:可能|要是|如果|再说|有空|[是要会能]不[是要会能]))(?:[^,]{0,8}(?:都|一律|统一)|别|不要))/,
  ),
  decision: anyOf(
    /^(?:we|weve|we have|the team|the team has)(?: (?:finally|just|all|now))? (?:decided|settled on|agreed (?:to|on|that))\b|^(?:final )?decision(?::|$)/,
    /^(?:(?:我们|咱们?|团队)(?:已经|最终|最后)?(?:决定|敲定)(?!不了|权)|(?:那|我们|咱们?|\S{2,6})?就定(?![了个义位时])|最终决定|决定[用采])/,
  ),
  hint: anyOf(
    /^(?:please )?(?:(?:keep|bear) in mind|for the record|note to self|gotcha|lesson learned|(?:i |we )?learned the hard way)\b/,
    /^(?:i |we )?(?:just )?(?:lost|wasted|burned|spent) (?:\S+ ){1,3}(?:hours?|days?|morning|afternoon|evening) (?:on|to) this(?: one)?$/,
    /^(?:别忘了(?:我|咱|这个)|踩了?个?坑|有个坑|划重点|结论就?是)/,
  ),
};

/** After a statement, these ask for it to be kept. */
const CLOSING_CUES: Partial<Record<Cue, RegExp>> = {
  remember: anyOf(
    /^(?:please )?(?:remember|dont forget) (?:that|this|it)(?:,? please)?$/,
    /^(?:请你?|你|帮我|给我)?(?:记住|记一下|记下来)(?:这一?[点条]|[了哈啊哦])?$/,
  ),
  todo: anyOf(
    /^(?:please )?remind me(?: later| (?:about|of) (?:that|this|it))?$/,
    /^(?:记得|到时候?)?提醒我(?:一?下)?$/,
  ),
};
const QUESTION = anyOf(/\?$/, /(?<![什这那怎多])么$|[吗呢]$/);
const POLITE_ASK = /^(?:can|could) you (?:please )?remember that\b/;
/** The statement's point lies in something said before. */
const POINTS_BACK = anyOf(
  /\b(?:above(?! \d)|(?:that|this) (?:way|one|approach|option|plan|idea)|the (?:first|second|third|other|last) (?:one|option|approach)|option \w|(?:what|whatever) you (?:said|suggested)|messages ago)\b/,
  /\b(?:decided|agreed)(?: on)? (?:it|that|this) (?:in|at|on|earlier|already|before|yesterday|last)\b(?!.{25})/,
  /你说的|上面[的那说]|刚才|[这那]么[办定做]|就[这那]样|第[一二三]个(?:方案|吧|$)|方案[一二三abc]|就定它/,
);
const ENDS_POINTING = anyOf(/\b(?:on|with|do|use|remember) (?:it|that|this)$/, /[这那][样个][吧了]?$/);
const REASON = /,? ?(?:\b(?:because|since)\b|因为)/;
const CUE_WORDS =
  /\b(?:please|remember|we|weve|decided|that|this|to|it|ok|for|later|next|time|keep|in|mind)\b|记住|记一下|我们|决定|就定|[请了吧啊这个]/g;

/** The cue that a clause opens with. */
function cueOf(clause: string, cues: Partial<Record<Cue, RegExp>> = CUES): Cue | undefined {
  const flat = flatten(withoutFiller(clause));
  return (Object.keys(cues) as Cue[]).find((cue) => cues[cue]!.test(flat));
}

function hasSubstance(flat: string): boolean {
  return countWords(flat.replace(CUE_WORDS, ' ')) >= 1;
}

/** The cue's statement, if its words say something by themselves. One that is hedged is only a hint. */
function toCued(cue: Cue, said: string): Cued | undefined {
  const flat = flatten(withoutFiller(said));
  if (QUESTION.test(flat) && !POLITE_ASK.test(flat)) return undefined;
  const [claim = ''] = flat.split(REASON);
  if (POINTS_BACK.test(claim) || !hasSubstance(flat)) return undefined;
  if (countWords(claim) <= 7 && ENDS_POINTING.test(claim)) return undefined;
  const isHedged = SIGNALS.fleeting.test(claim) || SIGNALS.undecided.test(claim);
  return { cue: isHedged && cue !== 'todo' && cue !== 'session' ? 'hint' : cue, said };
}

export function isAsking(text: string): boolean {
  const flat = flatten(text);
  return SIGNALS.request.test(flat) || SIGNALS.question.test(flat);
}

/** The statement that a cue marks in a passage's sentence, up to any request that follows it. */
export function findCued({ sentence: { clauses }, to }: Passage, next?: Passage): Cued | undefined {
  const ownClosing = clauses.length > 1 ? cueOf(clauses.at(-1)!, CLOSING_CUES) : undefined;
  const closing = ownClosing ?? cueOf(next?.sentence.text ?? '', CLOSING_CUES);
  if (closing) {
    const said = clauses.slice(0, ownClosing ? -1 : undefined).join('');
    if (countWords(said) >= 3 && !cueOf(said)) return toCued(closing, said);
  }
  const start = clauses.findIndex((clause) => cueOf(clause));
  if (start < 0) return undefined;
  const lead = flatten(clauses.slice(0, start).join(''));
  if (SIGNALS.unsure.test(lead) || SIGNALS.hearsay.test(lead)) return undefined;
  const cue = cueOf(clauses[start]!)!;
  const body = hasSubstance(flatten(withoutFiller(clauses[start]!)).replace(CUES[cue], ''))
    ? start
    : start + 1;
  const asks = clauses.findIndex(
    (clause, index) => index > body && (index >= to || /[?？]\s*$/.test(clause)) && isAsking(clause),
  );
  const said = clauses.slice(start, asks < 0 ? undefined : asks).join('');
  return toCued(cue, said);
}

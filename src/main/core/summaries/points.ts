import { anyOf, countWords, flatten, HAN } from '../prose/patterns.ts';
import { isOneOff } from '../capture/one-off.ts';
import { acceptedProposal } from '../capture/proposal.ts';
import { SIGNALS } from '../prose/signals.ts';
import { withoutFiller } from '../prose/wording.ts';
import type { TurnRow } from '../sessions/row.ts';
import type { Point, Section } from './compose.ts';
import type { Remark } from './remarks.ts';

export interface Extract extends Point {
  turnSeq: number;
}

const DECISION = anyOf(
  /\b(?:decided|decision|settled on|agreed|chose|picked|opted)\b|\b(?:lets|we will|well|ill|i will|were going to|we should) (?:just |then )?(?:go with|use|stick|keep|switch|move|drop|adopt|take|stay|deploy|host|store)\b/,
  /\b(?:going|go|sticking|stick) with\b|\b(?:from now on|going forward)\b|\b(?:we|i|weve|ive) (?:switched|moved|migrated|dropped)\b/,
  /\b(?:were|we are|im|i am) (?:switching|moving|migrating|dropping)\b/,
  /决定|敲定|就定|定下来|就[用按选]|选了|选用|采用|改[用成为]|换[用成]|统一|以后都?[用要别不]|还是用/,
);
const TODO = anyOf(
  /\b(?:to-?do|remind me|still (?:need|have|needs) to|dont forget to|next steps?|remaining (?:work|tasks?)|left to do)\b/,
  /\b(?:need to(?! be)|have to|should|must|will|ill|well|lets)\b.{0,120}\b(?:later|tomorrow|next (?:week|time|sprint|month)|(?:before|by) (?:\w+day|the|we|launch|release))\b/,
  /待办|提醒我|别忘了|下一步|还(?:需要|[要得差没])|(?:明天|下周|下次|回头|稍后|后续|之后|上线前).{0,12}(?:[要得再]|需要|记得)/,
);
const FINDING = anyOf(
  /\b(?:root cause|the (?:cause|culprit|fix|solution|answer|reason)\b|(?:problem|issue|bug|error|failure) (?:was|is|came|comes)|caused by|turn(?:s|ed) out|found that|in (?:summary|short|conclusion)|to sum up|the conclusion|was due to|happens because)/,
  /根因|根本原因|原因(?:是|在)|问题(?:出在|在于|是)|导致|原来是|结论|总之|综上|发现|解决(?:办法|方法|方案)/,
);
const RESULT = anyOf(
  /^(?:(?:i|ive|i have|we|weve) (?:\w+ )?)?(?:fixed|added|implemented|updated|removed|deleted|changed|created|replaced|refactored|renamed|moved|migrated|switched|installed|upgraded|reverted|deployed|built|wrote|written|rewrote|set up)\b/,
  /\b(?:now (?:pass|passes|works?|returns?)|(?:pass|passes|works?) now|is (?:now )?fixed|that (?:fixed|worked|solved))\b/,
  /已经?(?:修复|添加|加[入上好]|写好|完成|实现|更新|解决|改|迁移|删除|创建|部署|接入)|修好了|解决了|通过了|^已经?(?:[^,]{1,2}[成好完掉]|把)/,
);
const REASON = anyOf(
  /\b(?:because|since|so that|as it|due to|to avoid|otherwise)\b/,
  /因为|由于|为了|免得|避免|否则/,
);
const REASON_FOLLOWS = anyOf(
  /^(?:because|the reason|reason|that way|it|its|they|otherwise|this (?:way|keeps|avoids))\b/,
  /^(?:因为|原因是|这样|否则|不然|它|主要是)/,
);
const UNSETTLED = anyOf(
  /[?吗呢]$|\b(?:maybe|perhaps|what if|not sure|havent decided|not decided|let me know|if you|would you)\b/,
  /也许|要不要|还没(?:决定|定|想好)|如果|是否/,
);
const PLEASANTRY = anyOf(
  /^(?:sure|certainly|of course|great|thanks|thank you|youre|let me|here|happy to|i can|got it|noted|hi|hello|hey)\b.{0,40}$/,
  /^(?:好的|当然|没问题|谢谢|不客气|你好|明白|收到).{0,8}$/,
);

/** "Make the button blue" changes something, and decides nothing. */
function isChore(flat: string): boolean {
  return HAN.test(flat) && SIGNALS.request.test(flat) && !REASON.test(flat) && !SIGNALS.lasting.test(flat);
}

function classify(flat: string, byUser: boolean): [Section, number] | undefined {
  if (UNSETTLED.test(flat) || countWords(flat) < (byUser ? 3 : 2.5)) return undefined;
  if (byUser && SIGNALS.question.test(flat)) return undefined;
  if (TODO.test(flat)) return ['todos', byUser ? 0.9 : 0.55];
  if (byUser && DECISION.test(flat) && !isChore(flat)) return ['decisions', REASON.test(flat) ? 1.1 : 1];
  if (FINDING.test(flat)) return ['conclusions', 0.95];
  return RESULT.test(flat) ? ['conclusions', 0.7] : undefined;
}

function withReason(remarks: Remark[], at: number): string {
  const { text, turnSeq } = remarks[at]!;
  const next = remarks[at + 1];
  const explains =
    next?.turnSeq === turnSeq &&
    REASON_FOLLOWS.test(flatten(next.text)) &&
    !UNSETTLED.test(flatten(next.text));
  return withoutFiller(text) + (explains ? `${/[。！]$/.test(text) ? '' : ' '}${next.text}` : '');
}

export function isSubstantial({ text }: Remark): boolean {
  return countWords(text) >= 4 && !/[:：]$/.test(text) && !PLEASANTRY.test(flatten(text));
}

export function isStatement(remark: Remark): boolean {
  const flat = flatten(remark.text);
  const isAside = [
    SIGNALS.question,
    SIGNALS.request,
    SIGNALS.hearsay,
    SIGNALS.pointing,
    SIGNALS.verdict,
  ].some((sign) => sign.test(flat));
  return (
    isSubstantial(remark) && !(remark.byUser && (isAside || isOneOff(remark.text))) && !UNSETTLED.test(flat)
  );
}

/** The assistant's proposals that the user accepted. */
export function findAgreed(turns: TurnRow[]): Extract[] {
  return turns.flatMap(({ role, text, at, seq }, index): Extract[] => {
    const reply = turns[index - 1];
    const agreed =
      role === 'user' && reply?.role === 'assistant' && acceptedProposal(text, at, () => reply.text);
    return agreed ? [{ section: 'decisions', text: agreed.text, weight: 0.9, turnSeq: seq }] : [];
  });
}

/** The sentences that announce a decision, a conclusion or a to-do. Only the user decides; later ones weigh more. */
export function findCuedPoints(remarks: Remark[]): Extract[] {
  return remarks.flatMap(({ text, byUser, turnSeq }, at): Extract[] => {
    const flat = flatten(text);
    const lateness = 0.1 * (at / remarks.length);
    const [section, weight = 0] = /[:：]$/.test(text) ? [] : (classify(flat, byUser) ?? []);
    if (!section) return [];
    return [
      {
        section,
        text: section === 'decisions' ? withReason(remarks, at) : withoutFiller(text),
        weight: weight + lateness,
        turnSeq,
      },
    ];
  });
}

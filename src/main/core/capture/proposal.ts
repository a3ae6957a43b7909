import type { Draft } from '../facts/save.ts';
import { fixDates } from './dates.ts';
import { contextOf } from './draft.ts';
import { tagsOf } from './labels.ts';
import { ownLines } from '../prose/own-lines.ts';
import { anyOf, countWords, flatten, HAN } from '../prose/patterns.ts';
import { isReason } from './reason.ts';
import { splitSentences } from '../prose/sentences.ts';
import { wordStatement } from '../prose/wording.ts';

const CONFIDENCE = 0.6;
const LONGEST_ANSWER = 14;

const AGREES = anyOf(
  /^(?:yes|yep|yeah|yup|sure|agreed|deal)(?:,? please)?$|\b(?:sounds (?:good|great|right)|works for me|go (?:with|for) (?:that|it|your \w+)|(?:lets |then )(?:do|use) (?:that|it)|(?:yes|ok|okay|sure),? (?:do|use) (?:that|it)|do it that way|agreed|thats settled)\b/,
  /^(?:好的?|行|可以|同意|没问题)$|就这么[办定做]|就这样|就[用按定](?:这个|它|你)|按你(?:说的|的)|听你的/,
);
const HESITATES = anyOf(
  /\?|\b(?:no|not|dont|but|except|instead|maybe|later|for now)\b/,
  /[不别吗但]|再说|先/,
);
const PICKS = anyOf(
  /\boption ([a-d1-4])\b|\bthe (first|second|third|fourth) (?:one|option|approach)\b/,
  /方案 ?([a-d1-4一二三四])|第([一二三四])[个种]/,
);
const ORDINALS = ['a 1 first 一', 'b 2 second 二', 'c 3 third 三', 'd 4 fourth 四'].map((names) =>
  names.split(' '),
);
const OPTION =
  /^[\s#*-]*(?:(?:option|方案)\s?([a-d1-4一二三四])\**\s?[:：.、)–—-]|([a-d1-4])[.)、])\s*(.+)$/i;
const OFFERS_CHOICE = anyOf(
  /\b(?:options?|approach(?:es)?|alternatives?|choices?|ways)\b/,
  /方案|选择|做法|选项/,
);

const PROPOSES = anyOf(
  /\b(?:(?:i|we)(?:['’]d| would)? (?:strongly )?(?:recommend|suggest|propose)(?: that)?(?: (?:we|you))?|my (?:recommendation|suggestion) is(?: to)?) /,
  /\b(?:i(?:['’]d| would)|let['’]s|we should|shall we|should we|how about we) (?=(?:use|go with|adopt|switch|store|keep|pick|choose|standardi[sz]e)\b)/,
  /我?的?(?:建议|推荐)(?:是|你们?|我们|咱们)?[:：，]?/,
);
/** Advice on the next step is over once the step is taken. */
const CHORE = anyOf(
  /^(?:re-?)?(?:run|check|restart|try|read|look|fix|test|start|review|commit|install|delet|remov|verify|wait|open|clear)(?:e|ing|ning|ting)?\b|^(?:it|this|that|the following)\b/,
  /^(?:先|再|重启|重新|检查|运行|跑|试|看|删|如下)/,
);

function positionOf(name = ''): number {
  return ORDINALS.findIndex((names) => names.includes(name.toLowerCase()));
}

function findOption(reply: string, position: number): string | undefined {
  if (!OFFERS_CHOICE.test(reply)) return undefined;
  const found = reply.split('\n').flatMap((line) => {
    const [, named, numbered, text] = OPTION.exec(line.slice(0, 600).trim()) ?? [];
    return text && positionOf(named ?? numbered) === position ? [text] : [];
  });
  return found.length === 1 ? found[0] : undefined;
}

/** A proposal is clear when the reply makes exactly one. */
function findRecommendation(reply: string): string | undefined {
  const sentences = splitSentences(ownLines(reply.replaceAll('**', '')));
  const found = sentences.flatMap(({ text, line }, at) => {
    const match = PROPOSES.exec(text);
    if (!match || /(?:不|not )$/.test(text.slice(0, match.index))) return [];
    const next = sentences[at + 1];
    const reason = next?.line === line && isReason(next.text) ? next.text : '';
    return [text.slice(match.index + match[0].length) + reason];
  });
  return found.length === 1 ? found[0] : undefined;
}

/** The proposal that the user's answer accepts. The words are the assistant's, so it always waits for review. */
export function acceptedProposal(
  answer: string,
  saidAt: number,
  readReply: () => string | undefined,
): Draft | undefined {
  const sentences = splitSentences(ownLines(answer.slice(0, 500))).map(({ text }) => flatten(text));
  // "Great. Go with that." agrees in its second sentence, and "Yes. But…" hesitates there.
  const [first = '', second = ''] = sentences;
  const opening = countWords(first) <= 2 && !AGREES.test(first) ? `${first} ${second}`.trim() : first;
  if (/^(?:but|except|however|wait|但|不过|等)/.test(second)) return undefined;
  const pick = PICKS.exec(opening)?.slice(1).find(Boolean);
  if (countWords(opening) > LONGEST_ANSWER || HESITATES.test(opening) || !(pick || AGREES.test(opening)))
    return undefined;
  const reply = readReply() ?? '';
  const proposal = wordStatement(
    (pick ? findOption(reply, positionOf(pick)) : findRecommendation(reply)) ?? '',
  );
  if (countWords(proposal) < 2 || countWords(proposal) > 60 || CHORE.test(proposal)) return undefined;
  const { text } = fixDates(`${HAN.test(proposal) ? '已同意：' : 'Agreed: '}${proposal}`, saidAt, false);
  return {
    text,
    kind: 'decision',
    scope: 'project',
    tags: tagsOf(text),
    confidence: CONFIDENCE,
    status: 'pending',
    context: contextOf(answer, ''),
  };
}

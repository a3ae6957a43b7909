import { withoutHandedOver } from './hand-over.ts';
import { anyOf, countWords, flatten, QUOTED } from './patterns.ts';
import { withoutTagged } from './untag.ts';

/** People write before or after what they paste, so a long turn is read at both ends only. */
const AT_AN_END = { lines: 60, characters: 6000 };
const LONGEST_LINE = 5000;
const LONGEST_HEADING = 6;

const FENCE = /^\s*(?:```|~~~|""")/;

/** A prompt that a program wrote for a model. */
const MACHINE_PROMPT = anyOf(
  /^(?:#+ ?)?you are (?:an?|the|now|claude|chatgpt)\b(?! (?:life ?saver|genius|star|legend|best|idiot))|^(?:#+ ?)?your (?:task|job|role|goal) is\b|^#+ ?(?:task|role|instructions?)\b/,
  /^this session is being continued|^caveat: the messages below|^base directory for this skill|^# agents\.md/,
  /^你(?:现在)?是一[个名位]|^你的(?:任务|角色|职责)是/,
);

const PASTED_LINE = anyOf(
  /^\s*(?:>|\$ |% |#!|\/\/|\/\*|\* @|--\s|@@|\+\+\+|diff --git|\||[{}\]<]|at \S+ ?\(|at \S+$|file ".*", line|traceback|caused by:)/,
  /^\W{0,3}\d{2,4}[-/:]\d\d[-/:]\d\d.{0,3}\d\d?:\d\d|^\W{0,3}\d\d:\d\d:\d\d|^\S{1,200}:\d+:|^[\w.-]{1,40}@[\w.-]{1,60}[:$#]/,
  /^\W{0,3}(?:\w*(?:error|exception)|warn(?:ing)?|fatal|panic|info|debug|deprecated|hint|错误|警告)(?:\[\w+\])?[:：\]]|^(?:npm|yarn|pnpm) (?:err|warn)/,
  /\{\s*$|;\s*\}\s*$|[)\]];\s*$|^\s*[\w.[\]"-]+ ?(?::=|[+-]?=) ?\S+$|^\s*(?:def|func|fn|fun|class) \w+ ?[(:<{]|^(?:import|from) \S+(?:$| import | from )|^(?:const|let|var) \w+ ?[=:]/,
  /[│┃├└┌─━⎿⏺●]|^\s*[\p{Extended_Pictographic}✓✗]|\[\d+\/\d+\]\s*$|\bts\(?\d{4}\b|^\s*(?:assistant|ai|system|human|chatgpt|claude)[:：]/u,
);
const INDENTED = /^(?:\t| {2,})(?![-*•]\s|\d+[.)]\s)/;
const LIST_MARK = /^\s*(?:[-*•]\s+(?:\[[ x]\]\s+)?|\d{1,2}[.)]\s+|\d{1,2}、)/;

function withoutFenced(lines: string[]): string[] {
  let fenced = false;
  return lines.filter((line) => {
    if (!FENCE.test(line)) return !fenced;
    if (!/\S(?:```|""")\s*$/.test(line.trim().slice(2))) fenced = !fenced;
    return false;
  });
}

function isProse(line: string): boolean {
  if (INDENTED.test(line) || /^#+ /.test(line)) return false;
  const bare = line.replace(LIST_MARK, '').replace(QUOTED, 'q');
  const symbols = bare.match(/[=(){}[\]<>|\\$;]/g)?.length ?? 0;
  return !PASTED_LINE.test(bare) && countWords(bare) >= 1 && symbols <= 2 + bare.length / 12;
}

/** "Remember:" or "Our conventions:" belongs to the line after it, or to each item of the list after it. */
function underHeadings(lines: string[]): string[] {
  let heading = '';
  let isFirst = false;
  return lines.flatMap((line) => {
    const text = line.replace(LIST_MARK, '').trim();
    if (/[:：]$/.test(text) && countWords(text) <= LONGEST_HEADING) {
      [heading, isFirst] = [text.replace(/:$/, ': '), true];
      return [];
    }
    if (!isFirst && !LIST_MARK.test(line)) heading = '';
    isFirst = false;
    return [heading + text];
  });
}

function countAtStart(lines: string[]): number {
  let room = AT_AN_END.characters;
  return lines.slice(0, AT_AN_END.lines).filter((line) => (room -= line.length) >= 0).length;
}

/** The lines that the user wrote, without code, logs, quotations and whatever a client added. */
export function ownLines(turn: string): string[] {
  const all = withoutFenced(
    withoutTagged(turn)
      .trim()
      .split(/\r\n?|\n/),
  ).filter((line) => line.trim());
  if (MACHINE_PROMPT.test(flatten(all[0]?.slice(0, 100) ?? ''))) return [];
  const short = all.filter((line) => line.length <= LONGEST_LINE);
  const [head, tail] = [countAtStart(short), countAtStart(short.toReversed())];
  const ends = short.filter((_, index) => index < head || index >= short.length - tail);
  return underHeadings(withoutHandedOver(ends.filter(isProse)));
}

import { anyOf, countWords, flatten } from './patterns.ts';

/** Asking for work on a text. */
const TEXT_WORK = anyOf(
  /\b(?:translate|rewrite|reword|rephrase|proofread|paraphrase|polish|summari[sz]e|shorten|tl;?dr|(?:reply|respond) to)\b/,
  /翻译|[翻译]成|润色|改写|校对|病句|缩写|扩写|总结|概括/,
);
const PRESENTS = anyOf(
  /\b(?:heres|here is|here are|below is|this is|i got|pasting) (?:\S+ ){0,3}(?:e-?mail|message|article|post|readme|docs?|document|notes|transcript|thread|ticket|review|draft|text|letter|essay|story)\b/,
  /(?:下面|以下|这)是.{0,12}(?:邮件|消息|文章|文档|纪要|记录|原文|草稿|通知)/,
);
/** Only before a colon do these hand over. */
const ATTRIBUTES = anyOf(
  /\b(?:grammar|(?:correct|edit|improve|check|make|address|consider) (?:this|these))\b|^(?:lets )?address\b/,
  /(?<!\b(?:i|we) )\b(?:says?|said|wrote|writes|reads|sent(?: me)?(?: this)?|replied|(?:e-?mail|message|text) from .{1,30})$/,
  /\b(?:review(?:er)? (?:comments?|feedback)|(?:comment|feedback|observation|suggestion)s? from|(?:interview|exam|homework|quiz) question|(?:example|sample) (?:sentence|text))\b/,
  /造个?句|(?:面试|作业|考试|练习)题|题目|原文|例句|评审意见|(?:(?:他|她|[他她]们|有人|客户|用户|同事|朋友|[上里])说|写着|写道|发来的?.{0,4})$/,
);
const POINTS_AT_TEXT = anyOf(
  /\b(?:this|these|following|below|above)\b/,
  /这[段篇封份个些]|下面|以下|上面|以上|一下/,
);
const SALUTATION = anyOf(
  /^(?:dear [\w .]{1,30}|(?:hi|hello) (?:team|all|everyone|folks))$|^(?:from|subject): /,
  /^(?:尊敬的|亲爱的|各位).{0,10}$|^(?:发件人|主题):/,
);
/** The user's own summary is the user's own words. */
const SUMS_UP = anyOf(/^to summari[sz]e:/, /^总结一?下:(?:我|咱)/);
const MOST_COLONS = 10;
const LONGEST_REQUEST = 30;

function findColon(line: string): number | undefined {
  for (const { index } of line.matchAll(/:(?=\s|$)|：/g).take(MOST_COLONS)) {
    const lead = flatten(
      line
        .slice(Math.max(0, index - 80), index)
        .split(/[.!?]\s|[。！？]/)
        .at(-1)!,
    );
    if (SUMS_UP.test(flatten(line.slice(0, 20)))) continue;
    if ([TEXT_WORK, PRESENTS, ATTRIBUTES].some((pattern) => pattern.test(lead))) return index;
  }
  return undefined;
}

function isAboutText(line: string): boolean {
  if (countWords(line) > LONGEST_REQUEST) return false;
  const flat = flatten(line);
  if (SUMS_UP.test(flat)) return false;
  return PRESENTS.test(flat) || (TEXT_WORK.test(flat) && POINTS_AT_TEXT.test(flat));
}

/** The lines without a text that the user hands over unmarked: "translate this:", "here is the email", "Dear all". */
export function withoutHandedOver(lines: string[]): string[] {
  for (const [index, line] of lines.entries()) {
    const before = lines.slice(0, index);
    if (SALUTATION.test(flatten(line.slice(0, 60)))) return before;
    const colon = findColon(line);
    if (colon !== undefined) return [...before, line.slice(0, colon)];
    if (isAboutText(line)) return index === lines.length - 1 ? [line] : [...before, line];
  }
  return lines;
}

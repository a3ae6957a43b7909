import { en, zh } from 'chrono-node';
import { dateOf } from '../time.ts';
import { anyOf, HAN, QUOTED } from '../prose/patterns.ts';

export interface Dated {
  text: string;
  /** When the last day that the text names is over. */
  endsAt?: number;
}

interface Period {
  label: string;
  preposition: string;
  end: Date;
}

type Unit = 'day' | 'week' | 'month' | 'year';

const WEEKDAY = '(?:mon|tues|wednes|thurs|fri|satur|sun)day';
const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const COUNT = '(?:\\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten)';
const NUMERAL = '[\\d一二两三四五六七八九十]{1,3}';

/** The parser finds dates in ordinary words too ("I sat down"), so it only sees what these have found. */
const RELATIVE = anyOf(
  new RegExp(
    `\\b(?:(?:the )?day after tomorrow|today|tonight|tomorrow|yesterday|${COUNT} (?:day|week|month|year)s? ago)\\b(?!['’]s)`,
  ),
  new RegExp(`(?<!the )\\b(?:last|next|this) (?:${WEEKDAY}|week|month|year)\\b(?!['’]s)`),
  new RegExp(
    `(?<![目以之当提然最线如过版成脚基文样])(?:大?[前后]天(?![性的气天])|[今明昨][天晚](?!气)|[上下本这]个?(?:周|星期|礼拜)[一二三四五六日天]?(?![末期边围报])|[上下这]个月(?:${NUMERAL}[号日])?|本月|[去今明前]年(?![龄份级]))`,
  ),
  new RegExp(`${NUMERAL}(?:天|周|个月|年)前(?!的|端)`),
);
/** In a plan these mean the next such day. Elsewhere they recur: "we release on Friday". */
const UPCOMING = anyOf(
  new RegExp(
    `\\b(?:${WEEKDAY}|${MONTH} \\d\\d?(?:st|nd|rd|th)?(?:,? \\d{4})?|(?:the )?\\d\\d?(?:st|nd|rd|th)? (?:of )?${MONTH}(?: \\d{4})?|in ${COUNT} (?:day|week|month)s?|\\d{4}-\\d\\d-\\d\\d)\\b`,
  ),
  new RegExp(
    `(?:周|星期)[一二三四五六日天]|(?:\\d{4}年)?${NUMERAL}月${NUMERAL}[号日]|${NUMERAL}(?:天|周|个月)后`,
  ),
);
/** A quotation is matched first, so that the dates in it are passed over. */
const PHRASES = new RegExp(anyOf(new RegExp(`(${QUOTED.source})`), RELATIVE), 'giu');
const PLAN_PHRASES = new RegExp(anyOf(PHRASES, UPCOMING), 'giu');
/** "The nightly job loads yesterday" is true on any day. */
const RECURS = anyOf(
  /\b(?:every|each|daily|nightly|weekly|monthly|defaults? to|means)\b/,
  /每[天日晚周月年次]|默认|指的是/,
);
const HAS_PREPOSITION =
  /\b(?:on|in|by|of|for|from|since|until|till|before|after|starting|than|early|late)\s$/i;
const CHINESE_STEPS: Record<string, number> = { 前: -2, 去: -1, 上: -1, 今: 0, 本: 0, 这: 0, 明: 1, 下: 1 };

function unitOf(phrase: string): Unit {
  if (/week|(?:周|星期|礼拜)[前后]?$/i.test(phrase) && !/^in |后$/i.test(phrase)) return 'week';
  if (/month|月前?$/i.test(phrase) && !/^in /i.test(phrase)) return 'month';
  return /year|年前?$/i.test(phrase) ? 'year' : 'day';
}

/** The parser knows no Chinese words for a whole week, month or year, and no "ago". */
function readChinese(phrase: string, now: Date, forwardDate: boolean): Date | null {
  const parse = (text: string, from = now): Date | null => zh.hans.parseDate(text, from, { forwardDate });
  const [year, month, day] = [now.getFullYear(), now.getMonth(), now.getDate()];
  if (phrase.endsWith('前')) {
    const later = parse(phrase.replace(/前$/, '后'));
    return later && new Date(2 * now.getTime() - later.getTime());
  }
  const step = CHINESE_STEPS[phrase[0]!];
  if (step === undefined) return parse(phrase);
  if (phrase.endsWith('年')) return new Date(year + step, 0);
  if (unitOf(phrase) === 'week') return new Date(year, month, day + 7 * step);
  if (!phrase.includes('月')) return parse(phrase.replace('本', '这'));
  const first = new Date(year, month + step, 1);
  const dayOfMonth = phrase.split('月')[1];
  return dayOfMonth ? parse(`${first.getFullYear()}年${first.getMonth() + 1}月${dayOfMonth}`, first) : first;
}

function toPeriod(date: Date, unit: Unit, chinese: boolean): Period {
  const [year, month] = [date.getFullYear(), date.getMonth()];
  if (unit === 'year')
    return { label: chinese ? `${year}年` : `${year}`, preposition: 'in', end: new Date(year + 1, 0) };
  if (unit === 'month') {
    const label = date.toLocaleDateString(chinese ? 'zh-CN' : 'en-GB', { year: 'numeric', month: 'long' });
    return { label, preposition: 'in', end: new Date(year, month + 1) };
  }
  const day = date.getDate() - (unit === 'week' ? (date.getDay() + 6) % 7 : 0);
  const start = new Date(year, month, day);
  const label = chinese ? start.toLocaleDateString('zh-CN', { dateStyle: 'long' }) : dateOf(start.getTime());
  if (unit === 'day') return { label, preposition: 'on', end: new Date(year, month, day + 1) };
  return {
    label: chinese ? `${label}那周` : `the week of ${label}`,
    preposition: 'in',
    end: new Date(year, month, day + 7),
  };
}

/** Rewrites relative dates as absolute ones, counted from when the words were said. */
export function fixDates(text: string, saidAt: number, isPlan: boolean): Dated {
  if (RECURS.test(text)) return { text };
  const ends: number[] = [];
  const fixed = text.replace(
    isPlan ? PLAN_PHRASES : PHRASES,
    (phrase, quote: string | undefined, index: number) => {
      if (quote) return phrase;
      const chinese = HAN.test(phrase);
      const forwardDate = !RELATIVE.test(phrase);
      const date = chinese
        ? readChinese(phrase, new Date(saidAt), forwardDate)
        : en.casual.parseDate(phrase, new Date(saidAt), { forwardDate });
      if (!date) return phrase;
      const { label, preposition, end } = toPeriod(date, unitOf(phrase), chinese);
      ends.push(end.getTime());
      return HAN.test(text) || HAS_PREPOSITION.test(text.slice(0, index)) ? label : `${preposition} ${label}`;
    },
  );
  return { text: fixed, endsAt: ends.length > 0 ? Math.max(...ends) : undefined };
}

import { oneLine } from '../../../shared/one-line.ts';

export type Section = 'topic' | 'decisions' | 'conclusions' | 'todos';

export interface Point {
  section: Section;
  text: string;
  /** What is kept first when not everything fits. */
  weight: number;
}

/** Words, or characters for a summary in Chinese. */
export const SUMMARY_LIMIT = 300;
const MOST_CHARACTERS = 3000;
const LONGEST_POINT = { en: 320, zh: 90 };
const LONGEST_TOPIC = { en: 160, zh: 50 };
/** Each further point of a section counts for less, so that one section cannot crowd out the others. */
const CROWDING = 0.8;
const TOPIC = { en: 'Topic: ', zh: '主题：' };
const HEADINGS = {
  en: { decisions: 'Decisions:', conclusions: 'Conclusions:', todos: 'To do:' },
  zh: { decisions: '决定：', conclusions: '结论：', todos: '待办：' },
};

const BARE_HEADING = /^[^\n:：]{1,20}[:：][ ]*(?:\n|$)(?=\s*(?:[^\n:：]{1,20}[:：][ ]*(?:\n|$)|(?![^])))/gm;

export const NO_POINTS = 'Nothing to carry over.';

type Language = keyof typeof HEADINGS;

function countHan(text: string): number {
  return text.match(/\p{sc=Han}/gu)?.length ?? 0;
}

function countSpaced(text: string): number {
  return text.match(/[^\s\p{sc=Han}]+/gu)?.length ?? 0;
}

function fits(text: string, language: Language): boolean {
  if (language === 'zh') return text.length <= SUMMARY_LIMIT;
  return countSpaced(text) + countHan(text) <= SUMMARY_LIMIT && text.length <= MOST_CHARACTERS;
}

function render(points: Point[], language: Language): string {
  const linesOf = (wanted: string): string[] =>
    points.filter(({ section }) => section === wanted).map(({ text }) => text);
  const sections = Object.entries(HEADINGS[language]).flatMap(([section, heading]) => {
    const lines = linesOf(section).map((text) => `- ${text}`);
    return lines.length > 0 ? [heading, ...lines] : [];
  });
  return [...linesOf('topic').map((text) => TOPIC[language] + text), ...sections].join('\n');
}

/** For a summary that has lost points. */
export function withoutBareHeadings(summary: string): string {
  return summary.replace(BARE_HEADING, '').trim();
}

/** Whether a summary says no more than what the session opened with. */
export function isBare(summary: string): boolean {
  const lines = summary.split('\n');
  return lines.every(
    (line) => line === NO_POINTS || Object.values(TOPIC).some((label) => line.startsWith(label)),
  );
}

/** The weightiest points that fit the limit, under headings in their language and in the order given. */
export function composeSummary(given: Point[]): string {
  const all = given.map(({ text }) => text).join(' ');
  const language = countHan(all) > countSpaced(all) ? 'zh' : 'en';
  const points = given.map((point) => ({
    ...point,
    text: oneLine(point.text, (point.section === 'topic' ? LONGEST_TOPIC : LONGEST_POINT)[language]),
  }));
  const ranked = Object.values(Object.groupBy(points, ({ section }) => section))
    .flatMap((group) =>
      group
        .toSorted((a, b) => b.weight - a.weight)
        .map((point, rank) => ({ point, worth: point.weight * CROWDING ** rank })),
    )
    .sort((a, b) => b.worth - a.worth);
  let chosen: Point[] = [];
  for (const { point } of ranked) {
    const next = points.filter((other) => other === point || chosen.includes(other));
    if (fits(render(next, language), language)) chosen = next;
  }
  return render(chosen, language);
}

import { hash } from 'node:crypto';
import { isChinese } from '../../src/main/core/recall/query.ts';
import { readMessages } from '../capture/messages.ts';
import { type Project, readProjects, readStrays } from './projects.ts';

export const FOLDS = 4;

/** Some facts, and prompts to put to them. No project and no stray prompt is in two folds. */
export interface Situation {
  name: string;
  fold: number;
  facts: string[];
  prompts: { text: string; relevant: string[]; weight: number }[];
}

/** Of the prompts in another language than a project's, this share is put to it. */
const FOREIGN_SHARE = 0.13;

/** A project's first few facts open every conversation anyway, so giving one wrongly costs less than missing it. */
const YOUNG_FAVOUR = 2.5;

/** A prompt in a project's own words that no fact answers is commoner in use than in the data. */
const NEAR_WEIGHT = 2;

/** The same few for the same seed. */
function pick(texts: string[], count: number, seed: string): string[] {
  const drawn = texts.map((text) => [hash('sha1', seed + text), text] as const).sort();
  return drawn.slice(0, count).map(([, text]) => text);
}

/** Capture's messages that state nothing: requests, remarks and small talk. */
export function readEverydayPrompts(): string[] {
  return readMessages().flatMap(({ statements, text }) => (statements.length === 0 ? text : []));
}

function label(
  { facts, prompts }: Project,
  stored: string[],
  weight: number,
  favour = 1,
): Situation['prompts'] {
  return prompts.map(({ text, relevant }) => {
    const texts = facts.filter((fact) => relevant.includes(fact.id) && stored.includes(fact.text));
    return {
      text,
      relevant: texts.map((fact) => fact.text),
      weight: weight * (texts.length > 0 ? favour : relevant.length === 0 ? NEAR_WEIGHT : 1),
    };
  });
}

/** Each project as it is, in its first days, and among facts of other work. */
export function listSituations(): Situation[] {
  const projects = readProjects();
  const [strays, everyday] = [readStrays(), readEverydayPrompts()];
  const statements = readMessages().flatMap((message) => message.statements);

  return projects.flatMap((project, index) => {
    const fold = index % FOLDS;
    const own = project.facts.map(({ text }) => text);
    const isNative = (text: string): boolean => isChinese(text) === isChinese(own[0]!);
    const inFold = <Item>(items: Item[]): Item[] => items.filter((_, at) => at % FOLDS === fold);
    const unrelated = (texts: string[], count: number, weight: number, seed = ''): Situation['prompts'] => {
      const { true: native = [], false: foreign = [] } = Object.groupBy(texts, (text) => `${isNative(text)}`);
      const mixed = [...native, ...pick(foreign, foreign.length * FOREIGN_SHARE, own[0]!)];
      return pick(mixed, count, own[0] + seed).map((text) => ({ text, relevant: [], weight }));
    };
    const elsewhere = inFold(projects)
      .filter((other) => other !== project)
      .flatMap(({ prompts }) => prompts.flatMap(({ text, fitsAnywhere }) => (fitsAnywhere ? [] : text)));
    const filler = statements.filter(({ text, global }) => !global && isNative(text)).map(({ text }) => text);
    const specific = { ...project, prompts: project.prompts.filter(({ fitsAnywhere }) => !fitsAnywhere) };

    const whole = [
      ...label(project, own, 1),
      ...unrelated(inFold(strays), Infinity, 1),
      ...unrelated(inFold(everyday), 120, 0.3),
      ...unrelated(elsewhere, 25, 0.5),
    ];
    const young = [1, 2, 4, 8].map((size) => {
      const facts = pick(own, size, String(size));
      const others = unrelated(inFold([...strays, ...everyday]), 24, 0.3, String(size));
      return {
        name: '1 to 8 facts',
        fold,
        facts,
        prompts: [...label(project, facts, 0.25, YOUNG_FAVOUR), ...others],
      };
    });
    const grown = [
      { name: 'About 60 facts', size: 40, weight: 0.5 },
      { name: 'About 400 facts', size: 400, weight: 0.2 },
    ].map(({ name, size, weight }) => ({
      name,
      fold,
      facts: [...own, ...pick(filler, size, own[0]!)],
      prompts: [...label(specific, own, weight), ...unrelated(inFold(strays), Infinity, weight)],
    }));
    return [...young, { name: 'About 17 facts', fold, facts: own, prompts: whole }, ...grown];
  });
}

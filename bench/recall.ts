import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Client } from '../src/shared/client.ts';
import { type Part, percent, printTable, readLines, withProduct } from './harness.ts';

export interface LabelledProject {
  name: string;
  facts: { id: string; text: string }[];
  prompts: { text: string; relevant: string[] }[];
}

export interface Answer {
  /** How many facts apply to the prompt, how many it got, and how many of those apply. */
  relevant: number;
  given: number;
  right: number;
  isSecondHalf: boolean;
}

type Find = (project: string, query: string) => Promise<{ id: string }[]>;

/** Stores the facts, and gives each one's id by its label. Facts with keys are not compared with each other, which is quicker. */
export async function addFacts(
  client: Client,
  projects: LabelledProject[],
  { keyed = false } = {},
): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  for (const { name, facts } of projects)
    for (const { id, text } of facts)
      ids.set(
        `${name} ${id}`,
        (await client.addFact({ project: name, text, key: keyed ? id : undefined })).fact.id,
      );
  return ids;
}

export async function askPrompts(
  projects: LabelledProject[],
  ids: Map<string, string>,
  find: Find,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const { name, prompts } of projects) {
    for (const [index, { text, relevant }] of prompts.entries()) {
      const wanted = relevant.map((label) => ids.get(`${name} ${label}`));
      const given = await find(name, text);
      const right = given.filter(({ id }) => wanted.includes(id)).length;
      answers.push({
        relevant: relevant.length,
        given: given.length,
        right,
        isSecondHalf: index >= prompts.length / 2,
      });
    }
  }
  return answers;
}

/** Hit, silence and precision, in percent. */
export function scoreAnswers(answers: Answer[]): string[] {
  const { true: wanting = [], false: others = [] } = Object.groupBy(answers, ({ relevant }) =>
    String(relevant > 0),
  );
  const total = (name: 'given' | 'right'): number => answers.reduce((sum, answer) => sum + answer[name], 0);
  return [
    percent(wanting.filter(({ right }) => right > 0).length, wanting.length),
    percent(others.filter(({ given }) => given === 0).length, others.length),
    percent(total('right'), total('given')),
  ];
}

/** The share of real prompts, in percent, that draw a fact from a project that is not theirs. The projects take turns. */
async function measureStrays(folder: string, projects: LabelledProject[], find: Find): Promise<string[]> {
  const drew: boolean[] = [];
  for (const [index, { text }] of readLines<{ text: string }>(join(folder, 'real-prompts.jsonl')).entries())
    drew.push((await find(projects[index % projects.length]!.name, text)).length > 0);
  return [drew, drew.slice(drew.length / 2)].map((some) => percent(some.filter(Boolean).length, some.length));
}

export const benchRecall: Part = (folder) =>
  withProduct(async ({ client, settle }) => {
    const { projects } = JSON.parse(readFileSync(join(folder, 'recall.json'), 'utf8')) as {
      projects: LabelledProject[];
    };
    const young = projects.map(({ name, facts }) => ({
      name: `${name}, young`,
      facts: facts.filter((_, index) => index % 10 === 0),
      prompts: [],
    }));
    const ids = await addFacts(client, [...projects, ...young]);
    await settle();
    const topThree =
      (signal: 'keyword' | 'vector'): Find =>
      async (project, query) =>
        (await client.search({ project, query, limit: 3, signals: [signal] })).results;
    const ways: Record<string, Find> = {
      'BM25, top 3': topThree('keyword'),
      'Vectors, top 3': topThree('vector'),
      Recall: async (project, query) => (await client.recall({ project, query, preview: true })).memories,
    };
    const rows = [['', 'Whole', "Second half of each project's prompts"]];
    for (const [name, find] of Object.entries(ways)) {
      const answers = await askPrompts(projects, ids, find);
      const second = answers.filter(({ isSecondHalf }) => isSecondHalf);
      rows.push([name, scoreAnswers(answers).join(' / '), scoreAnswers(second).join(' / ')]);
    }
    printTable('The right fact, or nothing: hit / silence / precision', rows);
    printTable('Real prompts that draw a fact from an unrelated project', [
      ['', 'Whole', 'Second half'],
      ['All its facts', ...(await measureStrays(folder, projects, ways.Recall!))],
      ['A tenth of them', ...(await measureStrays(folder, young, ways.Recall!))],
    ]);
  });

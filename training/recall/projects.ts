import { readFileSync } from 'node:fs';

export interface Project {
  facts: { id: string; text: string }[];
  /** A prompt that `fitsAnywhere` may be answered by another project's facts too. */
  prompts: { text: string; relevant: string[]; fitsAnywhere: boolean }[];
}

function readData(name: string): string {
  return readFileSync(new URL(`data/${name}.txt`, import.meta.url), 'utf8')
    .replace(/^#.*/gm, '')
    .trim();
}

function parseProject(block: string): Project {
  const project: Project = { facts: [], prompts: [] };
  const ask = (text: string, relevant: string[]): number =>
    project.prompts.push({ text: text.replace(/^\*/, ''), relevant, fitsAnywhere: text.startsWith('*') });
  for (const line of block.split(/\r?\n/)) {
    const [head = '', ...prompts] = line.split(' | ');
    const [id = '', ...rest] = head.split(' ');
    if (id === '-') ask(rest.join(' '), []);
    else if (id !== '>') project.facts.push({ id, text: rest.join(' ') });
    for (const text of prompts) ask(text, id === '>' ? rest : [id]);
  }
  return project;
}

export function readProjects(): Project[] {
  return ['projects-en', 'projects-zh'].flatMap((name) =>
    readData(name)
      .split(/(?:\r?\n){2}/)
      .map(parseProject),
  );
}

/** Prompts that no project's facts bear on. */
export function readStrays(): string[] {
  return readData('strays')
    .split(/\r?\n/)
    .map((line) => line.replaceAll('\\n', '\n'));
}

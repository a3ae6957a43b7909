import { type Command, Option } from 'commander';
import type { Fact } from '../../../shared/api/facts.ts';
import type { Output } from '../../../shared/api/index.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { canAsk } from '../input/ask.ts';
import { walkThrough } from '../steps/checklist.ts';
import { count, table, undoHint, when } from '../output/format.ts';
import {
  allProjectsOption,
  define,
  oneOf,
  parseList,
  projectOf,
  projectOption,
  type ProjectOptions,
} from '../input/options.ts';
import { openApi } from '../service.ts';
import { report } from '../output/terminal.ts';

const GROUPS = ['duplicates', 'missing-files', 'unused', 'never-injected'] as const;
type Group = (typeof GROUPS)[number];

interface CleanupOptions extends ProjectOptions {
  list?: boolean;
  archive?: Group[];
  forget?: Group[];
}

interface Finding {
  group: Group;
  fact: Fact;
  why: string;
}

function findingsOf({ duplicates, missingFiles, unused, neverInjected }: Output<'cleanup'>): Finding[] {
  return [
    ...duplicates.map(({ drop, keep }): Finding => ({
      group: 'duplicates',
      fact: drop,
      why: `much like "${keep.text}"`,
    })),
    ...missingFiles.map(({ fact, files }): Finding => ({
      group: 'missing-files',
      fact,
      why: `${files.join(', ')} is gone`,
    })),
    ...unused.facts.map((fact): Finding => ({
      group: 'unused',
      fact,
      why: `last injected ${when(fact.lastHitAt)}`,
    })),
    ...neverInjected.facts.map((fact): Finding => ({
      group: 'never-injected',
      fact,
      why: `never injected since ${when(fact.createdAt)}`,
    })),
  ];
}

async function cleanup(options: CleanupOptions): Promise<void> {
  const api = await openApi();
  const reply = await api.cleanup({ ...projectOf(options), limit: LIMITS.page });
  const chosen = options.archive ?? options.forget;
  const findings = findingsOf(reply)
    .filter(({ group }) => chosen?.includes(group) ?? true)
    .filter(({ fact }, at, all) => all.findIndex((other) => other.fact.id === fact.id) === at);
  if (findings.length === 0) return report(options, chosen ? { changed: 0 } : reply, 'Nothing to clean up.');
  if (chosen) {
    const done = await api.editFacts({
      ids: findings.map(({ fact }) => fact.id),
      status: options.archive ? 'archived' : 'forgotten',
    });
    await api.finishCleanup();
    return report(
      options,
      done,
      `${options.archive ? 'Archived' : 'Forgot'} ${count(done.changed, 'fact')}.`,
      undoHint(done.batch),
    );
  }
  if (options.list || !canAsk(options))
    return report(
      options,
      reply,
      table(findings.map(({ group, fact, why }) => [group, fact.id, `${fact.text} (${why})`])),
    );
  const items = findings.map(({ fact: { id, text }, why }) => ({
    text: `${text}\n     ${why}`,
    choices: {
      archive: () => api.editFact({ id, status: 'archived' }),
      forget: () => api.editFact({ id, status: 'forgotten' }),
      pin: () => api.editFact({ id, pinned: true }),
    },
  }));
  if ((await walkThrough(api, items)).finished) await api.finishCleanup();
}

export function addCleanupCommands(program: Command): void {
  const parseGroups = (text: string): Group[] => parseList(text).map(oneOf(GROUPS));
  define(
    program,
    'cleanup',
    `Go through facts that are worth a second look. They come in the groups ${GROUPS.join(', ')}.`,
    'cleanup',
    'cleanup --archive duplicates,missing-files',
  )
    .addOption(projectOption())
    .addOption(allProjectsOption())
    .option('-l, --list', 'list them without asking')
    .addOption(
      new Option('--archive <groups>', 'archive all in these groups')
        .argParser(parseGroups)
        .conflicts('forget'),
    )
    .option('--forget <groups>', 'forget all in these groups', parseGroups)
    .action(cleanup);
}

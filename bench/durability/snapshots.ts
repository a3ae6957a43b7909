import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Core } from '../../src/main/core/core.ts';
import { openCore } from '../../src/main/core/open-core.ts';
import { bindOperations } from '../../src/main/server/operations.ts';

/** A data folder as it was at a time. */
export interface Saved {
  home: string;
  at: number;
}

export interface Prompt {
  kind: string;
  project: string;
  query: string;
}

export async function settle(core: Core): Promise<void> {
  for (await core.jobs.drain(); core.vectors.backlog() > 0 || !core.vectors.model(); await core.jobs.drain())
    await sleep(2);
}

/** The core must have settled. */
export async function saveFolder(core: Core, home: string): Promise<Saved> {
  mkdirSync(home, { recursive: true });
  await core.store.db.backup(join(home, 'memory.db'));
  for (const name of ['config.toml', 'vectors'])
    cpSync(join(core.home, name), join(home, name), { recursive: true });
  return { home, at: core.now() };
}

/**
 * The median CPU milliseconds of each kind of prompt, in each folder. Every prompt goes to all folders in turn, so
 * that other work on the machine weighs on them alike.
 */
export async function timeRecalls(folders: Saved[], prompts: Prompt[]): Promise<Record<string, number>[]> {
  const opened = folders.map(({ home, at }) => ({
    core: openCore({ home, modelsDir: home, now: () => at }),
    times: [] as { kind: string; ms: number }[],
  }));
  try {
    for (const { core } of opened) await settle(core);
    for (const [index, { kind, project, query }] of prompts.entries()) {
      // The first to see a prompt warms what they share, so each has its turn at that.
      const first = index % opened.length;
      for (const { core, times } of [...opened.slice(first), ...opened.slice(0, first)]) {
        const before = process.cpuUsage();
        await bindOperations(core)('recall', { project, query, door: 'api', opening: false });
        const { user, system } = process.cpuUsage(before);
        times.push({ kind, ms: (user + system) / 1000 });
      }
    }
  } finally {
    await Promise.all(opened.map(({ core }) => core.close()));
  }
  const medianOf = (own: { ms: number }[]): number => own.sort((a, b) => a.ms - b.ms)[own.length >> 1]!.ms;
  return opened.map(({ times }) =>
    Object.fromEntries(
      [...Map.groupBy(times, ({ kind }) => kind)].map(([kind, own]) => [kind, medianOf(own)]),
    ),
  );
}

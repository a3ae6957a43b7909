import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Output } from '../../../shared/api/index.ts';
import { upkeepJob } from '../../../shared/api/upkeep.ts';
import type { Core } from '../core.ts';
import { resumeErasure } from '../erasure/erase.ts';
import type { JobHandlers } from '../jobs/queue.ts';
import { DAY, iso, MINUTE, startOfDay } from '../time.ts';
import { withCompanions } from './backup-files.ts';
import { checkKeywords } from './keyword-index.ts';
import { runUpkeep, selectRuns } from './run-job.ts';

/** The first run waits until the service has settled. */
const FIRST_RUN = 15 * MINUTE;

/** Each job is due once a day, from local midnight. After sleep or a holiday it runs once, not once for each day missed. */
async function runDaily(core: Core, key: string, signal: AbortSignal): Promise<void> {
  await runUpkeep(core, upkeepJob.parse(key), signal);
  core.jobs.queue('upkeep', key, { dueAt: startOfDay(startOfDay(core.now()) + 1.5 * DAY), postpone: true });
}

export const upkeepJobs: JobHandlers = { upkeep: runDaily, erase: resumeErasure, keywords: checkKeywords };

function dueAtOf(core: Core, job: string): number | null {
  return (
    core.store.column<number>("SELECT dueAt FROM jobs WHERE kind = 'upkeep' AND key = ?", job)[0] ?? null
  );
}

/** Called once as the core opens. A time that lies far ahead was set by a wrong clock. */
export function startUpkeep(core: Core): void {
  const unset = upkeepJob.options.filter((job) => (dueAtOf(core, job) ?? Infinity) > core.now() + 2 * DAY);
  if (unset.length === 0) return;
  core.store.write(() =>
    unset.forEach((job) => core.jobs.queue('upkeep', job, { dueAt: core.now() + FIRST_RUN })),
  );
}

/** Files come and go while LanceDB compacts. */
async function bytesOf(paths: string[]): Promise<number> {
  const stats = await Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
  return stats.reduce((sum, file) => sum + (file?.isFile() ? file.size : 0), 0);
}

async function bytesUnder(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  return bytesOf(names.map((name) => join(folder, name)));
}

export async function listUpkeep(core: Core): Promise<Output<'listUpkeep'>> {
  return {
    jobs: upkeepJob.options.map((job) => ({
      job,
      lastRun: selectRuns(core, 'job = ? ORDER BY seq DESC LIMIT 1', job)[0] ?? null,
      nextRunAt: iso(dueAtOf(core, job)),
    })),
    runs: selectRuns(core, 'changed > 0 ORDER BY seq DESC LIMIT 50'),
    bytes: {
      database: await bytesOf(withCompanions(core.store.db.name)),
      vectors: await bytesUnder(join(core.home, 'vectors')),
      backups: await bytesUnder(join(core.home, 'backups')),
    },
  };
}

import type { Command } from 'commander';
import type { UpkeepJob } from '../../../shared/api/upkeep.ts';
import { CarryoverError } from '../../../shared/errors.ts';
import { count, section, size, table, when } from '../output/format.ts';
import { awaitModels } from '../steps/models.ts';
import { define, group, oneOf } from '../input/options.ts';
import { whileBusy } from '../output/progress.ts';
import { openApi } from '../service.ts';
import { type Printing, report } from '../output/terminal.ts';

const JOBS: Record<UpkeepJob, string> = {
  backup: 'copies the database',
  expire: 'archives unanswered review items and past plans',
  decay: 'weakens and archives unused facts',
  archive: 'compresses old turns',
  trim: 'drops old receipts, ledger entries and uploads',
};

async function list(options: Printing): Promise<void> {
  const reply = await (await openApi()).listUpkeep();
  const { database, vectors, backups } = reply.bytes;
  const runs = reply.runs.map(({ batch, at, job, changed, undone }) => [
    batch,
    when(at),
    job,
    count(changed, 'change'),
    undone ? 'undone' : '',
  ]);
  report(
    options,
    reply,
    table(
      reply.jobs.map(({ job, lastRun, nextRunAt }) => [
        job,
        `last ${when(lastRun?.at)}`,
        `next ${when(nextRunAt)}`,
        JOBS[job],
      ]),
    ),
    section('Recent changes', table(runs, '  ')),
    `\nOn disk: database ${size(database)}, vectors ${size(vectors)}, backups ${size(backups)}`,
  );
}

async function run(job: UpkeepJob, options: Printing & { dryRun?: boolean }): Promise<void> {
  const api = await openApi();
  if (options.dryRun) {
    const preview = await api.previewUpkeep({ job });
    const rows = preview.facts.map(({ action, fact, reason }) => [
      action,
      fact.id,
      `${fact.text} (${reason})`,
    ]);
    return report(
      options,
      preview,
      `${job} would make ${count(preview.total, 'change')}.`,
      table(rows, '  ') || undefined,
    );
  }
  const done = await whileBusy(`Running ${job}`, api.runUpkeep({ job }));
  report(
    options,
    done,
    `${job} made ${count(done.changed, 'change')}.`,
    done.undoable && `Undo with: carryover upkeep undo ${done.batch}`,
  );
}

async function undo(batch: string, options: Printing): Promise<void> {
  const reply = await (await openApi()).undoUpkeep({ batch });
  report(
    options,
    reply,
    `Took back ${count(reply.undone, 'change')}.`,
    reply.skipped > 0 && `Left ${reply.skipped} that changed again since.`,
  );
}

async function reindex(options: Printing & { wait: boolean }): Promise<void> {
  const api = await openApi();
  await api.retryModels();
  const started = await whileBusy('Rebuilding keywords', api.rebuildIndexes());
  if (!options.wait)
    return report(options, started, 'Rebuilt the keyword index. The vector index follows in the background.');
  const reply = await awaitModels(api);
  const failed = reply.models.find(({ role, state }) => role === 'embedder' && state === 'failed');
  if (failed)
    throw new CarryoverError(
      503,
      'no_model',
      `Rebuilt the keyword index only, as the model failed: ${failed.error}`,
    );
  report(options, reply, 'Rebuilt the indexes.');
}

export function addUpkeepCommands(program: Command): void {
  const upkeep = group(
    program,
    'upkeep',
    'Show, preview, run and undo the daily jobs.',
    'upkeep run decay --dry-run',
  );
  const jobs = Object.keys(JOBS) as UpkeepJob[];
  define(upkeep, 'list', 'List the jobs, their recent changes and the disk in use.', 'upkeep list').action(
    list,
  );
  define(upkeep, 'run', 'Run a job now.', 'upkeep run decay')
    .argument('<job>', jobs.join(', '), oneOf(jobs))
    .option('--dry-run', 'only say what it would change')
    .action(run);
  define(upkeep, 'undo <batch>', "Take back a job's run.", 'upkeep undo b_7h2c9w4r5tnd').action(undo);
  define(
    program,
    'reindex',
    'Rebuild the keyword and vector indexes from the database. A model that failed is tried again.',
    'reindex',
  )
    .option('--no-wait', 'return while the vectors are still being built')
    .action(reindex);
}

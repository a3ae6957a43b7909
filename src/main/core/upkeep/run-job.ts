import type { Output } from '../../../shared/api/index.ts';
import type { UpkeepJob, UpkeepRun } from '../../../shared/api/upkeep.ts';
import { invalid, notFound } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import { undoBatch } from '../facts/history.ts';
import { getFact } from '../facts/read.ts';
import { changeFact } from '../facts/write.ts';
import { newId } from '../ids.ts';
import { inSlices } from '../pace.ts';
import { iso } from '../time.ts';
import { archiveTurns, findStaleTurns, findWantedTurns, reviveTurns } from './archive.ts';
import { backUp } from './backups.ts';
import { planDecay } from './decay.ts';
import { planExpiry } from './expire.ts';
import { compactKeywords } from './keyword-index.ts';
import type { Step } from './step.ts';
import { countTrimmable, trim } from './trim.ts';

interface RunRow {
  batch: string;
  job: UpkeepJob;
  at: number;
  changed: number;
  undone: number;
}

const PLANS = { decay: planDecay, expire: planExpiry };

/** `rest` is the SQL after WHERE. */
export function selectRuns(core: Core, rest: string, ...params: unknown[]): UpkeepRun[] {
  return core.store
    .all<RunRow>(
      `SELECT batch, job, at, changed, undone FROM upkeepRuns WHERE job <> 'cleanup' AND ${rest}`,
      ...params,
    )
    .map((row) => ({
      ...row,
      at: iso(row.at),
      undone: row.undone === 1,
      undoable: !row.undone && row.changed > 0 && row.job !== 'backup' && row.job !== 'trim',
    }));
}

function isBackupDue({ store, config }: Core): boolean {
  return (
    config.get().daily_backups > 0 && store.count('SELECT 1 FROM facts UNION ALL SELECT 1 FROM sessions') > 0
  );
}

/** The run is written down with its first change, so that one cut short by a crash can be undone too. */
export async function runUpkeep(core: Core, job: UpkeepJob, signal?: AbortSignal): Promise<UpkeepRun> {
  const batch = newId('b');
  const note = (changed: number, turns?: number[]): number => {
    core.store.run(
      `INSERT INTO upkeepRuns (batch, job, at, changed, turns) VALUES (?, ?, ?, ?, ?)
       ON CONFLICT (batch) DO UPDATE SET changed = changed + excluded.changed`,
      batch,
      job,
      core.now(),
      changed,
      turns && JSON.stringify(turns),
    );
    return changed;
  };
  if (job === 'backup') note(isBackupDue(core) && (await backUp(core, 'daily')) ? 1 : 0);
  else if (job === 'trim') {
    note(trim(core));
    await compactKeywords(core, signal);
  } else if (job === 'archive') {
    await inSlices(core, findWantedTurns(core), (seqs) => reviveTurns(core, seqs), signal);
    const stale = findStaleTurns(core);
    note(0, stale);
    await inSlices(core, stale, (seqs) => note(archiveTurns(core, seqs)), signal);
  } else {
    const apply = (steps: Step[]): number => {
      const current = steps.filter(
        ({ id, version }) => core.store.count('SELECT version FROM facts WHERE id = ?', id) === version,
      );
      for (const { id, fields, reason } of current)
        changeFact(core, id, fields, { author: 'job', reason, batch });
      return note(current.length);
    };
    await inSlices(core, PLANS[job](core), apply, signal);
    note(0);
  }
  core.changed('upkeep');
  return selectRuns(core, 'batch = ?', batch)[0] as UpkeepRun;
}

export function previewUpkeep(core: Core, job: UpkeepJob, limit: number): Output<'previewUpkeep'> {
  if (job === 'backup') return { total: Number(isBackupDue(core)), facts: [] };
  if (job === 'trim') return { total: countTrimmable(core), facts: [] };
  if (job === 'archive') return { total: findStaleTurns(core).length, facts: [] };
  const steps = PLANS[job](core);
  const facts = steps
    .slice(0, limit)
    .map(({ id, action, reason }) => ({ fact: getFact(core, id), action, reason }));
  return { total: steps.length, facts };
}

/** What the user takes back is not done again by the next run: a fact counts as confirmed, and loses a past date. */
function undoFacts(core: Core, batch: string): Output<'undoUpkeep'> {
  const { undone, skipped, batch: undoing } = undoBatch(core, batch);
  const facts = core.store.all<{ id: string; expiresAt: number | null; scope: string }>(
    'UPDATE facts SET confirmedAt = ? WHERE id IN (SELECT factId FROM versions WHERE batch = ?) RETURNING id, expiresAt, scope',
    core.now(),
    undoing,
  );
  for (const { id, expiresAt, scope } of facts) {
    const kept = {
      ...(expiresAt !== null && expiresAt <= core.now() && { expiresAt: null }),
      ...(scope === 'session' && { scope: 'project' as const }),
    };
    changeFact(core, id, kept, { author: 'user', reason: 'Undone', batch: undoing });
  }
  return { undone, skipped };
}

export async function undoUpkeep(core: Core, batch: string): Promise<Output<'undoUpkeep'>> {
  const [run] = selectRuns(core, 'batch = ?', batch);
  if (!run) throw notFound('upkeep run', batch);
  if (!run.undoable) throw invalid('This run has nothing that can be undone.');
  const turns = core.store.column<number>(
    'SELECT value FROM upkeepRuns, json_each(turns) WHERE batch = ?',
    batch,
  );
  const revived = await inSlices(core, turns, (seqs) => reviveTurns(core, seqs));
  const result = core.store.write(() => {
    core.store.run('UPDATE upkeepRuns SET undone = 1 WHERE batch = ?', batch);
    return run.job === 'archive'
      ? { undone: revived, skipped: turns.length - revived }
      : undoFacts(core, batch);
  });
  core.changed('upkeep');
  return result;
}

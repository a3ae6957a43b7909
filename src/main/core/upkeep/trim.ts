import { rmSync } from 'node:fs';
import type { Core } from '../core.ts';
import { pruneLedger } from '../ledger/upkeep.ts';
import { DAY } from '../time.ts';
import { createSamples } from '../transfer/imports.ts';
import { listUploads } from '../transfer/files/uploads.ts';

const KEPT_DAYS = 90;

function deleteOldRows(core: Core): number {
  const { store } = core;
  const times = { old: core.now() - KEPT_DAYS * DAY, yesterday: core.now() - DAY };
  const deleted = [
    'DELETE FROM upkeepRuns WHERE at < @old AND seq NOT IN (SELECT max(seq) FROM upkeepRuns GROUP BY job)',
    "DELETE FROM imports WHERE endedAt < iif(request ->> 'dryRun', @yesterday, @old)",
  ].map((sql) => store.run(sql, times).changes);
  return deleted.reduce((sum, count) => sum + count, pruneLedger(core));
}

function oldUploads(core: Core): string[] {
  return listUploads(core.home, Date.now() - DAY);
}

/** Receipts and the log keep their own bounds as they are written. */
export function trim(core: Core): number {
  const uploads = oldUploads(core);
  for (const folder of uploads) rmSync(folder, { recursive: true, force: true });
  core.own(createSamples).clear();
  return uploads.length + core.store.write(() => deleteOldRows(core));
}

export function countTrimmable(core: Core): number {
  core.store.db.exec('BEGIN');
  try {
    return oldUploads(core).length + deleteOldRows(core);
  } finally {
    if (core.store.db.inTransaction) core.store.db.exec('ROLLBACK');
  }
}

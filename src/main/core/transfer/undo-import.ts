import type { ImportRun } from '../../../shared/api/transfer.ts';
import { invalid } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import { CHOSEN } from '../store/store.ts';
import { deleteFacts, deleteSessions, deleteTurns } from '../erasure/delete-rows.ts';
import { stateAt, versionRows } from '../facts/history.ts';
import { changeFact, userChange } from '../facts/write.ts';
import { inSlices } from '../pace.ts';
import { GENERAL } from '../projects/aliases.ts';
import { cancelImport, getImport, setImportState } from './imports.ts';

/** Sessions that the import made, and whose turns are all gone or were never let in. */
export function dropEmptySessions(core: Core, importId: string, condition: string = '1'): Promise<void> {
  return deleteSessions(
    core,
    core.store.column(
      `SELECT id FROM sessions s WHERE importId = ? AND turnCount = 0 AND ${condition}`,
      importId,
    ),
  );
}

function dropEmptyProjects(core: Core, { projects, startedAt }: ImportRun): void {
  const isUnused = ['sessions', 'facts', 'connections', 'receipts'].map(
    (table) => `NOT EXISTS (SELECT 1 FROM ${table} WHERE projectId = projects.id)`,
  );
  core.store.run(
    `DELETE FROM projects WHERE name ${CHOSEN} AND createdAt >= ? AND id <> ? AND ${isUnused.join(' AND ')}
       AND id NOT IN (SELECT coalesce(state ->> 'projectId', '') FROM versions)`,
    JSON.stringify(projects),
    Date.parse(startedAt),
    GENERAL,
  );
  core.changed('projects');
}

/**
 * A fact that the import made is deleted, not forgotten, so that the file can be imported again. One that it changed
 * gets its earlier state back. A fact that someone has changed since is left alone.
 */
function undoFact(core: Core, importId: string, id: string): void {
  if (!core.store.count('SELECT 1 FROM facts WHERE id = ?', id)) return;
  const versions = versionRows(core, id);
  const merged = core.store.get<{ fromVersion: number; toVersion: number }>(
    'SELECT * FROM importedFacts WHERE importId = ? AND factId = ?',
    importId,
    id,
  );
  const from = merged?.fromVersion ?? versions.findIndex(({ batch }) => batch === importId);
  const later = versions.slice(merged?.toVersion ?? from);
  if (later.some(({ author, batch }) => author !== 'job' && batch !== importId)) return;
  const before = versions[from - 1];
  if (before) changeFact(core, id, stateAt(before), userChange('Import undone'));
  else deleteFacts(core, [id]);
}

export async function undoImport(core: Core, id: string): Promise<ImportRun> {
  if (getImport(core, id).dryRun) throw invalid('A preview stored nothing, so there is nothing to undo.');
  const run = await cancelImport(core, id);
  // Turns go first, so that capture finds nothing more to guess from.
  const turns = core.store.column<number>('SELECT turnSeq FROM importedTurns WHERE importId = ?', id);
  await inSlices(core, turns, (seqs) => deleteTurns(core, seqs));
  // Waits for the capture in progress.
  await core.jobs.hurry('capture', id);
  const facts = core.store.column<string>(
    'SELECT factId FROM versions WHERE batch = @id UNION SELECT factId FROM importedFacts WHERE importId = @id',
    { id },
  );
  await inSlices(core, facts, (slice) => slice.forEach((factId) => undoFact(core, id, factId)));
  await dropEmptySessions(core, id);
  dropEmptyProjects(core, run);
  setImportState(core, id, 'undone');
  return getImport(core, id);
}

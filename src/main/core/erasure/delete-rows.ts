import type { Core } from '../core.ts';
import { turnId } from '../ids.ts';
import { inSlices } from '../pace.ts';
import { eraseReceipts } from '../recall/receipts/erase.ts';
import { reindex } from '../reindex.ts';
import { CHOSEN } from '../store/store.ts';

export function summaryId(seq: number): string {
  return `m_${seq}`;
}

/** These run in the caller's transaction, and take index entries and receipts along. */
export function deleteFacts(core: Core, ids: string[]): void {
  const seqs = core.store.column<number>(
    `DELETE FROM facts WHERE id ${CHOSEN} RETURNING seq`,
    JSON.stringify(ids),
  );
  reindex(core, 'fact', seqs);
  eraseReceipts(core, ids);
  core.changed('facts', 'status');
}

export function deleteTurns(core: Core, seqs: number[]): void {
  const sessions = core.store.column<string>(
    `DELETE FROM turns WHERE seq ${CHOSEN} RETURNING sessionId`,
    JSON.stringify(seqs),
  );
  for (const [id, deleted] of Map.groupBy(sessions, String)) {
    core.store.run('UPDATE sessions SET turnCount = turnCount - ? WHERE id = ?', deleted.length, id);
  }
  reindex(core, 'turn', seqs);
  eraseReceipts(core, seqs.map(turnId));
  core.changed('sessions');
}

export function deleteSession(core: Core, id: string): void {
  deleteTurns(core, core.store.column('SELECT seq FROM turns WHERE sessionId = ?', id));
  const summaries = core.store.column<number>('SELECT seq FROM summaries WHERE sessionId = ?', id);
  core.store.run('DELETE FROM sessions WHERE id = ?', id);
  reindex(core, 'summary', summaries);
  eraseReceipts(core, summaries.map(summaryId));
}

/** In short transactions of its own. */
export async function deleteSessions(core: Core, ids: string[]): Promise<void> {
  const turns = core.store.column<number>(
    `SELECT seq FROM turns WHERE sessionId ${CHOSEN}`,
    JSON.stringify(ids),
  );
  await inSlices(core, turns, (seqs) => deleteTurns(core, seqs));
  await inSlices(core, ids, (slice) => slice.forEach((id) => deleteSession(core, id)));
}

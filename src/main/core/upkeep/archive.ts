import { deflateRawSync } from 'node:zlib';
import type { Core } from '../core.ts';
import { reindex } from '../reindex.ts';
import { selectTurns } from '../sessions/row.ts';
import { CHOSEN } from '../store/store.ts';
import { DAY } from '../time.ts';

const CITED = 'EXISTS (SELECT 1 FROM citations WHERE turnSeq = seq)';

function cutoff(core: Core): number {
  return core.now() - core.config.get().live_turn_days * DAY;
}

export function findStaleTurns(core: Core): number[] {
  return core.store.column(
    `SELECT seq FROM turns WHERE archived = 0 AND storedAt < @cutoff AND coalesce(lastHitAt, 0) < @cutoff AND NOT ${CITED}`,
    { cutoff: cutoff(core) },
  );
}

/** Archived turns that keyword search has since hit, or that a fact has come to cite. */
export function findWantedTurns(core: Core): number[] {
  return core.store.column(
    `SELECT seq FROM turns WHERE archived = 1 AND lastHitAt >= ?
     UNION SELECT seq FROM citations CROSS JOIN turns ON seq = turnSeq WHERE archived = 1`,
    cutoff(core),
  );
}

/** Compresses turns and takes them out of the vector index. Runs in the caller's transaction. */
export function archiveTurns(core: Core, seqs: number[]): number {
  for (const { seq, text } of selectTurns(core, `seq ${CHOSEN}`, JSON.stringify(seqs))) {
    const packed = deflateRawSync(text);
    core.store.run(
      'UPDATE turns SET archived = 1, text = ? WHERE seq = ?',
      packed.length < Buffer.byteLength(text) ? packed : text,
      seq,
    );
  }
  reindex(core, 'turn', seqs);
  return seqs.length;
}

/** They count as newly stored, so the next run leaves them. Gives how many there were. */
export function reviveTurns(core: Core, seqs: number[]): number {
  const revived = core.store.column<number>(
    `UPDATE turns SET archived = 0, text = unpack(text), storedAt = ?
     WHERE seq ${CHOSEN} AND archived = 1 RETURNING seq`,
    core.now(),
    JSON.stringify(seqs),
  );
  reindex(core, 'turn', revived);
  return revived.length;
}

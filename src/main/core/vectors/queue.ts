import type { Layer } from '../core.ts';
import { CHOSEN, type Store } from '../store/store.ts';

export interface Queued {
  id: number;
  layer: Layer;
  seq: number;
}

export function queueRows(store: Store, layer: Layer, seqs: number[]): void {
  store.run(
    'INSERT OR REPLACE INTO vectorQueue (layer, seq) SELECT ?, value FROM json_each(?)',
    layer,
    JSON.stringify(seqs),
  );
}

/** Facts, then summaries, then turns, each newest first: what was just said does not wait for an import. */
export function readQueue(store: Store, limit: number): Queued[] {
  return store.all<Queued>('SELECT * FROM vectorQueue ORDER BY layer, id DESC LIMIT ?', limit);
}

/** False once the row has been queued again, which means that it changed after this entry was read. */
export function isCurrent(store: Store, { id }: Queued): boolean {
  return store.count('SELECT 1 FROM vectorQueue WHERE id = ?', id) > 0;
}

export function removeFromQueue(store: Store, entries: Queued[]): void {
  store.run(`DELETE FROM vectorQueue WHERE id ${CHOSEN}`, JSON.stringify(entries.map(({ id }) => id)));
}

export function countQueue(store: Store): number {
  return store.count('SELECT count(*) FROM vectorQueue');
}

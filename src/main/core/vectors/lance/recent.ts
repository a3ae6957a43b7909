import type { Table } from '@lancedb/lancedb';
import { bestSimilarity, type Chunk, type NearestFilter, passing, type Similarities } from './chunk.ts';
import { fromColumns, hasKey, toColumns } from './columns.ts';

/** Each write leaves a file and a version behind. */
const WRITES_PER_REWRITE = 48;

/** The small table that takes every write. It is mirrored in memory, and searched there exactly. */
export interface Recent {
  rows: ReadonlyMap<number, Chunk[]>;
  replace(rows: Map<number, Chunk[]>): Promise<void>;
  nearest(vector: Float32Array, filter: NearestFilter): Similarities;
  /** Leaves one file that holds the present rows alone. */
  rewrite(): Promise<void>;
  clear(): Promise<void>;
}

export async function openRecent(table: Table, dimensions: number): Promise<Recent> {
  const rows = Map.groupBy(fromColumns(await table.query().toArrow()), ({ key }) => key);
  let writes = (await table.listVersions()).length;

  async function rewrite(): Promise<void> {
    if (rows.size === 0) await table.delete('true');
    else await table.add(toColumns([...rows.values()].flat(), dimensions), { mode: 'overwrite' });
    await table.optimize({ cleanupOlderThan: new Date(), deleteUnverified: true });
    writes = 0;
  }

  return {
    rows,
    rewrite,
    async replace(changed) {
      const stale = [...changed.keys()].filter((key) => rows.has(key));
      for (const [key, chunks] of changed) {
        if (chunks.length > 0) rows.set(key, chunks);
        else rows.delete(key);
      }
      if (++writes > WRITES_PER_REWRITE) return rewrite();
      const added = [...changed.values()].flat();
      if (stale.length > 0) await table.delete(hasKey(stale));
      if (added.length > 0) await table.add(toColumns(added, dimensions));
    },
    nearest(vector, filter) {
      const passes = passing(filter);
      const found: Similarities = new Map();
      for (const [key, chunks] of rows)
        if (passes(chunks[0]!)) found.set(key, bestSimilarity(chunks, vector));
      return found;
    },
    clear() {
      rows.clear();
      return rewrite();
    },
  };
}

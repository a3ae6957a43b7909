import { bestSimilarity, type Chunk } from './chunk.ts';
import type { Settled } from './settled.ts';
import { type Sketch, sketchChunks } from './sketch.ts';

const MOST_CHUNKS = 16_384;
/** 25 MB. */
const MOST_NUMBERS = MOST_CHUNKS * 384;
/** With this many chunks measured exactly for each row that is asked for, fewer than one row in a hundred is missed. */
const MEASURED = 7;
const FEWEST_MEASURED = 160;

interface Copy {
  rows: Map<number, Chunk[]>;
  sketch: Sketch;
}

/** While the table is small, it is read and searched in memory: a query of LanceDB takes milliseconds at any size. */
export async function mirrorWhileSmall(table: Settled, dimensions: number): Promise<Settled> {
  let copy: Copy | undefined;

  async function load(): Promise<void> {
    const isSmall = table.size() <= Math.min(MOST_CHUNKS, MOST_NUMBERS / dimensions);
    const chunks = isSmall ? await table.readAll() : undefined;
    copy = chunks && {
      rows: Map.groupBy(chunks, ({ key }) => key),
      sketch: sketchChunks(chunks, dimensions),
    };
  }

  await load();
  return {
    ...table,
    read: async (keys) => (copy ? keys.flatMap((key) => copy?.rows.get(key) ?? []) : table.read(keys)),
    async nearest(vector, filter) {
      if (!copy) return table.nearest(vector, filter);
      const { rows, sketch } = copy;
      for (let count = Math.max(FEWEST_MEASURED, filter.limit * MEASURED); ; count *= 3) {
        const near = sketch(vector, filter, count);
        const keys = new Set(near.map(({ key }) => key).filter((key) => rows.has(key)));
        // The chunks of a few long turns, or of rows removed since the sketch was made, can fill the list.
        if (keys.size >= count / 2 || near.length < count)
          return new Map(keys.values().map((key) => [key, bestSimilarity(rows.get(key)!, vector)]));
      }
    },
    async remove(keys) {
      await table.remove(keys);
      for (const key of keys) copy?.rows.delete(key);
    },
    async add(chunks) {
      await table.add(chunks);
      await load();
    },
  };
}

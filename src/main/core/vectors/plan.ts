import { crc32 } from 'node:zlib';
import type { Store } from '../store/store.ts';
import { toKey } from './keys.ts';
import type { Chunk } from './lance/chunk.ts';
import type { VectorIndex } from './lance/vector-index.ts';
import type { Queued } from './queue.ts';
import { readSource } from './sources.ts';

/** A few seconds of embedding, after which newer and more urgent rows get their turn. */
const BATCH_CHARACTERS = 24_000;

/** What the index should hold for one queued row. A part has a vector already if its text has not changed. */
export interface RowPlan {
  entry: Queued;
  key: number;
  project: string;
  parts: { text: string; checksum: number; vector?: Float32Array }[];
  held: Chunk[];
}

/** Plans as many of `entries`, from the first, as make a batch. `refused` has the checksums of texts to leave out. */
export async function planRows(
  store: Store,
  index: VectorIndex,
  entries: Queued[],
  { remote = false, refused }: { remote?: boolean; refused?: ReadonlySet<number> } = {},
): Promise<RowPlan[]> {
  const heldByKey = await index.read(entries.map(({ layer, seq }) => toKey(layer, seq)));
  const plans: RowPlan[] = [];
  let characters = 0;
  for (const entry of entries) {
    const key = toKey(entry.layer, entry.seq);
    const held = heldByKey.get(key) ?? [];
    const vectors = new Map(held.map(({ checksum, vector }) => [checksum, vector]));
    const { project, texts } = readSource(store, entry.layer, entry.seq, remote);
    const parts = [...new Set(texts)].flatMap((text) => {
      const checksum = crc32(text);
      if (refused?.has(checksum)) return [];
      if (!vectors.has(checksum)) characters += text.length;
      return { text, checksum, vector: vectors.get(checksum) };
    });
    // A long turn waits for a batch of its own, so that it holds no shorter row back.
    if (characters > BATCH_CHARACTERS && plans.length > 0) break;
    plans.push({ entry, key, project, parts, held });
  }
  return plans;
}

/** The parts to embed now. A very long turn takes several batches, and stays queued until the last. */
export function listMissing(plans: RowPlan[]): RowPlan['parts'] {
  let characters = 0;
  return plans.flatMap(({ parts }) =>
    parts.filter(({ text, vector }) => !vector && (characters += text.length) <= BATCH_CHARACTERS),
  );
}

/** The rows to write: those whose parts with a vector differ from what the index holds. */
export function listChanges(plans: RowPlan[]): Map<number, Chunk[]> {
  const describe = (chunks: Chunk[]): string =>
    chunks
      .map(({ project, checksum }) => `${project} ${checksum}`)
      .sort()
      .join();
  const changes = new Map<number, Chunk[]>();
  for (const { key, project, parts, held } of plans) {
    const chunks = parts.flatMap(({ checksum, vector }) =>
      vector ? [{ key, project, checksum, vector }] : [],
    );
    if (describe(chunks) !== describe(held)) changes.set(key, chunks);
  }
  return changes;
}

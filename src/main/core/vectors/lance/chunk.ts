import type { Layer } from '../../core.ts';
import { dot } from '../../models/dot.ts';
import { LAYERS } from '../keys.ts';
import { GLOBAL } from '../sources.ts';

/** One vector of a row. The index holds no text. */
export interface Chunk {
  key: number;
  project: string;
  /** CRC-32 of the text that was embedded, so that unchanged text is not embedded again. */
  checksum: number;
  vector: Float32Array;
}

export interface NearestFilter {
  layers: Layer[];
  /** Global facts pass too. Without it, every project does. */
  projectId?: string;
  limit: number;
}

export function passing({ layers, projectId }: NearestFilter): (chunk: Chunk) => boolean {
  const wanted = LAYERS.map((layer) => layers.includes(layer));
  return ({ key, project }) =>
    wanted[key % LAYERS.length]! && (projectId === undefined || project === projectId || project === GLOBAL);
}

/** The best cosine of each key. */
export type Similarities = Map<number, number>;

export function bestSimilarity(chunks: Chunk[], vector: Float32Array): number {
  return chunks.reduce((best, chunk) => Math.max(best, dot(chunk.vector, vector)), -1);
}

import { dot } from '../../models/dot.ts';
import type { Chunk } from './chunk.ts';

/** Narrows the chunks that `accept` takes to the `count` or so that lie nearest to a vector. */
export type Sketch = (vector: Float32Array, accept: (chunk: Chunk) => boolean, count: number) => Chunk[];

/** For each byte of signs and each of its 256 values, its product with eight numbers of `vector`. */
function tabulate(vector: Float32Array): Float32Array {
  const table = new Float32Array(vector.length * 32);
  for (let byte = 0; byte < vector.length / 8; byte++) {
    const start = byte * 256;
    for (let bit = 0; bit < 8; bit++) {
      const value = vector[byte * 8 + bit]!;
      for (let lower = start; lower < start + (1 << bit); lower++) {
        table[lower + (1 << bit)] = table[lower]! + value;
        table[lower]! -= value;
      }
    }
  }
  return table;
}

/**
 * Keeps one bit for each dimension of a chunk: on which side of the mean it lies. An estimate of a cosine then takes an
 * eighth of the steps of the real one, and reads a thirty-second of the memory.
 */
export function sketchChunks(chunks: Chunk[], dimensions: number): Sketch {
  const width = dimensions / 8;
  const mean = new Float32Array(dimensions);
  for (const { vector } of chunks)
    for (let at = 0; at < dimensions; at++) mean[at]! += vector[at]! / chunks.length;
  const signs = new Uint8Array(chunks.length * width);
  const scales = new Float32Array(chunks.length);
  const alongMean = new Float32Array(chunks.length);
  chunks.forEach(({ vector }, row) => {
    let [squares, lengths] = [0, 1e-9];
    for (let at = 0; at < dimensions; at++) {
      const offset = vector[at]! - mean[at]!;
      signs[row * width + (at >> 3)]! |= Number(offset > 0) << (at & 7);
      squares += offset * offset;
      lengths += Math.abs(offset);
    }
    scales[row] = squares / lengths;
    alongMean[row] = dot(vector, mean);
  });

  return (vector, accept, count) => {
    const rows: number[] = [];
    for (let row = 0; row < chunks.length; row++) if (accept(chunks[row]!)) rows.push(row);
    if (rows.length <= count) return rows.map((row) => chunks[row]!);
    // Most of a query lies along the mean. That part is known exactly, so only the rest adds to the error.
    const share = dot(vector, mean) / (dot(mean, mean) || 1);
    const table = tabulate(vector.map((value, at) => value - share * mean[at]!));
    const estimates = new Float32Array(rows.length);
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at]!;
      let sum = 0;
      for (let byte = 0; byte < width; byte++) sum += table[(byte << 8) | signs[row * width + byte]!]!;
      estimates[at] = sum * scales[row]! + share * alongMean[row]!;
    }
    const least = estimates.toSorted()[rows.length - count]!;
    return rows.filter((_, at) => estimates[at]! >= least).map((row) => chunks[row]!);
  };
}

import { LRUCache } from 'lru-cache';
import { dot } from '../../models/dot.ts';
import { type Chunk, type NearestFilter, passing } from './chunk.ts';

/** Narrows the chunks that pass the filter to `count`, or a few more, that lie nearest to a vector. */
export type Sketch = (vector: Float32Array, filter: NearestFilter, count: number) => Chunk[];

/** For each byte of signs and each of its 256 values, its product with eight numbers of `vector`. */
function tabulate(vector: Float32Array): Float32Array {
  const table = new Float32Array(Math.ceil(vector.length / 32) * 1024);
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

function sumSigns(table: Float32Array, signs: Int32Array, start: number, width: number): number {
  let sum = 0;
  for (let at = 0; at < width; at++) {
    const bits = signs[start + at]!;
    const base = at << 10;
    const low = table[base | (bits & 255)]! + table[base | 256 | ((bits >> 8) & 255)]!;
    sum += low + (table[base | 512 | ((bits >> 16) & 255)]! + table[base | 768 | (bits >>> 24)]!);
  }
  return sum;
}

/** A value that at least `count` of the values reach, and not many more. Sorting them all would cost as much as making them. */
function findLeast(values: Float32Array, count: number): number {
  const peaks = new Float32Array(Math.min(values.length, 4 * count)).fill(-Infinity);
  for (let at = 0, group = 0; at < values.length; at++, group = group + 1 === peaks.length ? 0 : group + 1)
    peaks[group] = Math.max(peaks[group]!, values[at]!);
  return peaks.sort()[peaks.length - count]!;
}

/**
 * Keeps one bit for each dimension of a chunk: on which side of the mean it lies. An estimate of a cosine then takes an
 * eighth of the steps of the real one, and reads a thirty-second of the memory.
 */
export function sketchChunks(chunks: Chunk[], dimensions: number): Sketch {
  const width = Math.ceil(dimensions / 32);
  const mean = new Float32Array(dimensions);
  for (const { vector } of chunks)
    for (let at = 0; at < dimensions; at++) mean[at]! += vector[at]! / chunks.length;
  const signs = new Int32Array(chunks.length * width);
  const scales = new Float32Array(chunks.length);
  const alongMean = new Float32Array(chunks.length);
  chunks.forEach(({ vector }, row) => {
    let [squares, lengths] = [0, 1e-9];
    for (let at = 0; at < dimensions; at++) {
      const offset = vector[at]! - mean[at]!;
      signs[row * width + (at >> 5)]! |= Number(offset > 0) << (at & 31);
      squares += offset * offset;
      lengths += Math.abs(offset);
    }
    scales[row] = squares / lengths;
    alongMean[row] = dot(vector, mean);
  });

  const passed = new LRUCache<string, Uint32Array>({ max: 16 });
  function rowsOf(filter: NearestFilter): Uint32Array {
    const name = `${filter.layers.join()} ${filter.projectId}`;
    const passes = passing(filter);
    const rows = passed.get(name) ?? Uint32Array.from(chunks.keys().filter((row) => passes(chunks[row]!)));
    passed.set(name, rows);
    return rows;
  }

  return (vector, filter, count) => {
    const rows = rowsOf(filter);
    if (rows.length <= count) return Array.from(rows, (row) => chunks[row]!);
    // Most of a query lies along the mean. That part is known exactly, so only the rest adds to the error.
    const share = dot(vector, mean) / (dot(mean, mean) || 1);
    const table = tabulate(vector.map((value, at) => value - share * mean[at]!));
    const estimates = new Float32Array(rows.length);
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at]!;
      estimates[at] = sumSigns(table, signs, row * width, width) * scales[row]! + share * alongMean[row]!;
    }
    const least = findLeast(estimates, count);
    const near: Chunk[] = [];
    for (let at = 0; at < rows.length; at++) if (estimates[at]! >= least) near.push(chunks[rows[at]!]!);
    return near;
  };
}

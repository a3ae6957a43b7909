import {
  Field,
  FixedSizeList,
  Float32,
  makeData,
  makeVector,
  Table,
  Utf8,
  vectorFromArray,
} from 'apache-arrow';
import { LAYERS } from '../keys.ts';
import type { Chunk } from './chunk.ts';

export function toColumns(chunks: Chunk[], dimensions: number): Table {
  const values = new Float32Array(chunks.length * dimensions);
  chunks.forEach(({ vector }, i) => values.set(vector, i * dimensions));
  const type = new FixedSizeList(dimensions, new Field('item', new Float32(), true));
  return new Table({
    key: makeVector(Uint32Array.from(chunks, ({ key }) => key)),
    layer: makeVector(Uint8Array.from(chunks, ({ key }) => key % LAYERS.length)),
    project: vectorFromArray(
      chunks.map(({ project }) => project),
      new Utf8(),
    ),
    checksum: makeVector(Uint32Array.from(chunks, ({ checksum }) => checksum)),
    vector: makeVector(
      makeData({ type, length: chunks.length, child: makeData({ type: new Float32(), data: values }) }),
    ),
  });
}

export function fromColumns(table: Pick<Table, 'numRows' | 'getChild'>): Chunk[] {
  const [key, project, checksum, vector] = ['key', 'project', 'checksum', 'vector'].map((name) =>
    table.getChild(name)!,
  );
  return Array.from({ length: table.numRows }, (_, i) => ({
    key: key!.get(i),
    project: project!.get(i),
    checksum: checksum!.get(i),
    vector: vector!.get(i).toArray().slice(),
  }));
}

export function hasKey(keys: number[]): string {
  return `key IN (${keys.join(',')})`;
}

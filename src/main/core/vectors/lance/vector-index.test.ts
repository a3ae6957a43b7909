import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { fakeVector } from '../../../../../e2e/support/embeddings.ts';
import { dot } from '../../models/dot.ts';
import { toUnitLength } from '../../models/unit-length.ts';
import { toKey } from '../keys.ts';
import { openVectorIndex } from './vector-index.ts';

/** Like a model's vectors, these share most of their direction. */
const vectorOf = (text) => toUnitLength([...fakeVector(text), 300, 300, 300, 300]);
const best = (scored) =>
  [...scored]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 10)
    .map(([key]) => key);

it.each([
  ['in memory', 3000],
  ['in LanceDB', 17_000],
])('finds %s what an exact scan finds, and nothing removed or filtered out', async (_, size) => {
  const folder = mkdtempSync(join(tmpdir(), 'carryover-'));
  const index = await openVectorIndex(folder, 64);
  onTestFinished(() => (index.close(), rmSync(folder, { recursive: true })));
  const chunks = Array.from({ length: size }, (_, seq) => ({
    key: toKey(seq % 5 ? 'turn' : 'fact', seq),
    project: seq % 2 ? 'shop' : 'blog',
    checksum: 0,
    vector: vectorOf(`row ${seq}`),
  }));
  await index.replace(new Map(chunks.map((chunk) => [chunk.key, [chunk]])));
  await index.settle();
  await index.replace(new Map(chunks.slice(0, size / 2).map(({ key }) => [key, []])));

  const left = chunks.slice(size / 2).filter(({ key, project }) => key % 3 === 2 && project === 'shop');
  let agreed = 0;
  for (let n = 0; n < 10; n++) {
    const query = vectorOf(`query ${n}`);
    const exact = new Map(left.map(({ key, vector }) => [key, dot(vector, query)]));
    const found = await index.nearest(query, { layers: ['turn'], projectId: 'shop', limit: 10 });
    for (const [key, similarity] of found) expect(similarity).toBeCloseTo(exact.get(key), 4);
    agreed += best(found).filter((key) => best(exact).includes(key)).length;
  }
  expect(agreed).toBeGreaterThan(92);
});

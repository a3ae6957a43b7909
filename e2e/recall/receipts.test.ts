import { expect, test } from 'vitest';
import { eraseReceipts } from '../../src/main/core/recall/receipts/erase.ts';
import { addUsage, writeReceipt } from '../../src/main/core/recall/receipts/write.ts';
import { DAY } from '../../src/main/core/time.ts';
import { openApp, textsOf } from './support.ts';

const FACT = 'The orders database is Postgres 16';

test('a receipt holds the block, the reasons and the usage, and no secret', async () => {
  const { api, core, add, ask } = openApp();
  const { id } = await add(FACT);
  const secret = `ghp_${'a1B2c3'.repeat(6)}`;
  const { receiptId, block } = await ask(`orders database ${secret}`, { minScore: 0.1 });
  addUsage(core, receiptId!, { input: 900, cacheRead: 800 });
  const detail = await api.getReceipt({ id: receiptId! });
  expect(detail).toMatchObject({
    block,
    receipt: { outcome: 'injected', injected: 1, usage: { cacheRead: 800 } },
    memories: [{ id, matched: ['orders', 'database'], wrong: false }],
  });
  expect(JSON.stringify(detail)).not.toContain('a1B2c3');
  eraseReceipts(core, [id]);
  expect((await api.listReceipts()).receipts).toEqual([]);
});

test('hits, openings, previews and late recalls are counted apart', async () => {
  const { api, core, clock, add, ask } = openApp();
  const { id, projectId } = await add(FACT);
  const unused = await add('Lunch is at noon', { persistence: 'short' });
  await ask('orders database', { preview: true });
  await ask('orders database', { opening: true });
  expect((await api.getFact({ id })).fact).toMatchObject({
    hits: 0,
    openingHits: 1,
    lastHitAt: expect.any(String),
  });
  clock.now += DAY;
  await ask('orders database');
  await ask('name a river');
  writeReceipt(
    core,
    { audience: { projectId: projectId!, owner: '', private: false }, query: 'hm', door: 'proxy' },
    'late',
  );

  expect(await api.stats({ project: 'app', days: 2 })).toMatchObject({
    memories: { facts: 2 },
    hitRate: 0.25,
    days: [
      { prompts: 1, hits: 0, openings: 1 },
      { prompts: 3, hits: 1, openings: 0 },
    ],
    top: [{ id, hits: 1 }],
    neverInjected: { count: 1, facts: [{ id: unused.id }] },
  });
  expect((await api.factHits({ id, days: 2 })).days).toMatchObject([
    { hits: 0, openingHits: 1 },
    { hits: 1, openingHits: 0 },
  ]);
  expect((await api.stats({ project: 'other' })).hitRate).toBeNull();
  const page = await api.listReceipts({ limit: 3 });
  expect(page.receipts.map(({ outcome }) => outcome)).toEqual(['late', 'nothing', 'injected']);
  expect((await api.listReceipts({ cursor: page.next! })).receipts).toHaveLength(1);
  expect((await api.listReceipts({ memoryId: id })).receipts).toHaveLength(2);
});

test('"wrong here" lowers a memory for like prompts only, outlives old receipts, and can be taken back', async () => {
  const { api, clock, add, ask } = openApp();
  const { id: memoryId } = await add(FACT);
  await ask('name a river');
  const id = (await ask('which orders database?')).receiptId!;
  await api.markWrong({ id, memoryId });
  clock.now += 100 * DAY;
  expect(textsOf(await ask('the database for orders'))).toEqual([]);
  expect(textsOf(await ask('postgres 16'))).toEqual([FACT]);
  expect((await api.listReceipts()).receipts.map(({ query }) => query)).not.toContain('name a river');
  await api.markWrong({ id, memoryId, wrong: false });
  expect(textsOf(await ask('the database for orders'))).toEqual([FACT]);
  await expect(api.markWrong({ id, memoryId: 'f_none' })).rejects.toMatchObject({ status: 404 });
});

test('the suggested threshold follows the near misses and the feedback', async () => {
  const { api, add, ask } = openApp();
  const { id: memoryId } = await add(FACT);
  const query = 'orders database replica lag alert threshold dashboard';
  const { score } = (await ask(query, { minScore: 0, preview: true })).memories[0]!;
  const suggest = async () => (await api.stats()).suggestedMinScore;
  await api.changeSettings({ min_score: score + 0.02 });
  expect(await suggest()).toBeNull();
  for (let n = 0; n < 30; n++) await ask(query);
  expect(await suggest()).toMatchObject({ reason: 'near_misses', value: expect.closeTo(score - 0.08, 1) });

  await api.changeSettings({ min_score: score - 0.02 });
  const receipts = [await ask(query), await ask(query), await ask(query)];
  for (const { receiptId } of receipts) await api.markWrong({ id: receiptId!, memoryId });
  expect(await suggest()).toMatchObject({ reason: 'marked_wrong' });
  expect((await suggest())!.value).toBeGreaterThan(score);
});

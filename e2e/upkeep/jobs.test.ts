import { expect, it } from 'vitest';
import { DAY } from '../../src/main/core/time.ts';
import { openTestCore } from '../support/core.ts';
import { makeFolder } from '../support/files.ts';

async function open() {
  const t = openTestCore();
  await t.api.changeSettings({ daily_backups: 0 });
  return {
    ...t,
    add: async (text: string, more = {}) => (await t.api.addFact({ project: 'shop', text, ...more })).fact.id,
    read: async (id: string) => (await t.api.getFact({ id })).fact,
    /** Each day has one prompt in the project, and then the daily jobs. */
    async work(days: number, project = 'shop', query = 'hello') {
      for (let day = 0; day < days; day++) {
        t.clock.now += DAY;
        await t.api.recall({ project, query, opening: true });
        await t.settle();
      }
    },
  };
}

it('decays only on days of use, spares what is used, pinned or personal, and can be undone', async () => {
  const { api, add, read, work, clock } = await open();
  const unused = await add('Invoices are rendered by wkhtmltopdf');
  const brief = await add('The staging queue is paused', { persistence: 'short' });
  const spared = [
    await add('Refunds go through the ledger service'),
    await add('Never deploy on Fridays', { pinned: true }),
    await add('Prefers terse answers', { kind: 'preference' }),
    await add('Works as a pharmacist', { kind: 'profile' }),
  ];
  await work(20, 'blog');
  clock.now += 400 * DAY;
  await work(1);
  expect(await read(brief)).toMatchObject({ version: 1 });

  const query = 'do refunds go through the ledger service?';
  await work(88, 'shop', query);
  expect(await read(brief)).toMatchObject({ status: 'archived' });
  expect(await read(unused)).toMatchObject({ confidence: 1 });
  await work(1, 'shop', query);
  expect(await read(unused)).toMatchObject({ confidence: 0.7, status: 'active', author: 'job' });
  await work(1, 'shop', 'are invoices rendered by wkhtmltopdf?');
  expect(await read(unused)).toMatchObject({ confidence: 1 });

  await work(136, 'shop', query);
  expect(await read(unused)).toMatchObject({ status: 'archived' });
  for (const id of spared) expect(await read(id)).toMatchObject({ status: 'active', version: 1 });
  expect((await api.search({ project: 'shop', query: 'wkhtmltopdf' })).results).toMatchObject([
    { id: unused },
  ]);

  const { batch } = (await api.listUpkeep()).runs.find(({ job }) => job === 'decay')!;
  expect(await api.undoUpkeep({ batch })).toEqual({ undone: 1, skipped: 0 });
  await work(20);
  expect(await read(unused)).toMatchObject({ status: 'active' });
});

it('archives past plans and unanswered review items, after a preview, and not again once undone', async () => {
  const { api, add, read, clock } = await open();
  const [plan, waiting] = [await add('The demo is on Friday'), await add('Maybe we use Redis')];
  await api.editFact({ id: plan, expiresAt: new Date(clock.now + 5 * DAY).toISOString() });
  await api.editFact({ id: waiting, status: 'pending' });
  const previewed = async () => (await api.previewUpkeep({ job: 'expire' })).facts.map(({ fact }) => fact.id);
  expect(await previewed()).toEqual([]);
  clock.now += 29 * DAY;
  expect(await previewed()).toEqual([plan]);
  clock.now += DAY;
  expect(await previewed()).toEqual([plan, waiting]);

  const { batch, changed } = await api.runUpkeep({ job: 'expire' });
  expect([changed, (await read(plan)).status, (await read(waiting)).status]).toEqual([
    2,
    'archived',
    'archived',
  ]);
  await api.undoUpkeep({ batch });
  expect([(await read(plan)).status, (await read(waiting)).status]).toEqual(['active', 'pending']);
  expect(await previewed()).toEqual([]);
});

it('compresses old turns that no fact cites, and keyword search still finds them', async () => {
  const { api, core, clock, settle } = await open();
  const long = `The albatross cache was slow. ${'It is read twice. '.repeat(40)}`.trim();
  const turns = [
    { id: 1, role: 'user', text: 'Remember that we deploy on Tuesdays only.' },
    { id: 2, role: 'assistant', text: long },
  ];
  const { sessionId } = await api.record({ project: 'shop', id: 's', turns, end: true });
  await settle();
  const forms = () => core.store.column('SELECT archived || typeof(text) FROM turns ORDER BY seq');
  clock.now += 31 * DAY;
  await settle();
  expect(forms()).toEqual(['0text', '1blob']);
  expect((await api.getSession({ id: sessionId })).turns[1]?.text).toBe(long);
  expect((await api.search({ project: 'shop', query: 'albatross', layers: ['turn'] })).results[0]?.text).toBe(
    long,
  );

  const { jobs } = await api.listUpkeep();
  expect(jobs.every(({ lastRun, nextRunAt }) => lastRun && Date.parse(nextRunAt!) > clock.now)).toBe(true);
  await api.undoUpkeep({ batch: jobs.find(({ job }) => job === 'archive')!.lastRun!.batch });
  expect((await api.runUpkeep({ job: 'archive' })).changed).toBe(0);
  expect(forms()).toEqual(['0text', '0text']);
});

it('lists idle facts, duplicates and missing files for the weekly clean-up', async () => {
  const { api, core, add, clock } = await open();
  const project = makeFolder({ '.git/HEAD': '', 'packages/web/src/cart.ts': '' });
  const texts = [
    'Totals come from src/cart.ts, on Node.js, see https://example.com/a.md',
    'Taxes are in src/tax.ts:12.',
    'Payment webhooks retry on port 3000',
    'Payment webhooks retry on port 4000',
  ];
  const ids = [];
  for (const [index, text] of texts.entries()) ids.push(await add(text, { project, key: `k${index}` }));
  const twin = await add('Something else', { project });
  await api.editFact({ id: twin, text: 'Webhooks retry on port 3000' });
  core.store.run('UPDATE facts SET hits = 1, lastHitAt = ? WHERE id = ?', clock.now, ids[0]);
  expect(await api.cleanup({ project })).toMatchObject({
    neverInjected: { total: 0 },
    unused: { total: 0 },
    duplicates: [{ keep: { id: ids[2] }, drop: { id: twin } }],
    missingFiles: [{ fact: { id: ids[1] }, files: ['src/tax.ts'] }],
  });
  clock.now += 14 * DAY;
  expect(await api.cleanup()).toMatchObject({
    neverInjected: { total: 4 },
    unused: { facts: [{ id: ids[0] }] },
    due: true,
  });
  await api.finishCleanup();
  expect((await api.cleanup()).due).toBe(false);
});

it('mends the keyword index on request', async () => {
  const { api, core, add, settle } = await open();
  await add('Parcels go by boat');
  await add('Lunch is at noon');
  core.store.db.exec(
    "INSERT INTO keywords (keywords) VALUES ('delete-all'); DELETE FROM indexed WHERE seq = 2",
  );
  await api.rebuildIndexes();
  await settle();
  expect((await api.search({ project: 'shop', query: 'parcels lunch' })).results).toHaveLength(2);
});

it('compacts the keyword index each day', async () => {
  const { api, core, add } = await open();
  for (const text of ['Parcels go by boat', 'Lunch is at noon', 'Tabs, not spaces']) await add(text);
  const segments = () => core.store.count('SELECT count(DISTINCT segid) FROM keywords_idx');
  expect(segments()).toBeGreaterThan(1);
  await api.runUpkeep({ job: 'trim' });
  expect(segments()).toBe(1);
  expect((await api.search({ project: 'shop', query: 'parcels lunch' })).results).toHaveLength(2);
});

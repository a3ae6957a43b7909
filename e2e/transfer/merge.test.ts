import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { saveFact } from '../../src/main/core/facts/save.ts';
import { userChange } from '../../src/main/core/facts/write.ts';
import { DAY } from '../../src/main/core/time.ts';
import type { Client } from '../../src/shared/client.ts';
import { openTestCore } from '../support/core.ts';
import { importFile, makeFile, makeFolder } from '../support/files.ts';

type Machine = ReturnType<typeof openTestCore>;

async function exported({ api }: Machine, format: 'full' | 'team' | 'markdown', project?: string) {
  const { path } = await api.exportTo({ format, project, path: join(makeFolder(), 'out') });
  return readFileSync(path, 'utf8');
}

async function everything(api: Client) {
  const { facts } = await api.listFacts();
  const { sessions } = await api.listSessions();
  return {
    facts: await Promise.all(
      facts.map(async ({ id }) => [await api.getFact({ id }), await api.factVersions({ id })]),
    ),
    sessions: await Promise.all(sessions.map(({ id }) => api.getSession({ id }))),
    projects: (await api.listProjects()).projects.filter(({ id }) => id !== 'general'),
    review: await api.review(),
  };
}

const active = async ({ api }: Machine) =>
  (await api.listFacts({ status: 'active' })).facts.map(({ text }) => text).sort();

it('gives an empty home the same facts, versions and sessions', async () => {
  const a = openTestCore();
  const project = '/work/shop';
  const turns = [
    { id: 1, role: 'user', name: 'Sam', text: 'Remember that we deploy on Tuesdays only.' },
    { id: 2, role: 'assistant', text: '好的，周二部署。'.repeat(30) },
  ];
  await a.api.record({ project, id: 's1', turns, end: true });
  await a.api.record({ project: 'blog', id: 's1', user: 'bo', turns, end: true });
  await a.settle();
  const { fact: port } = await a.api.addFact({
    project,
    key: 'port',
    text: 'The port is 3000',
    tags: ['dev'],
  });
  await a.api.addFact({ project, key: 'port', text: 'The port is 4000' });
  const { fact: tea } = await a.api.addFact({ scope: 'global', text: 'I drink green tea', pinned: true });
  const { fact: old } = await a.api.addFact({ project, text: 'Builds run on Jenkins' });
  const { fact: rival } = await a.api.addFact({ project, text: 'Listen on 5000' });
  await a.api.editFact({ id: rival.id, key: 'port' });
  await a.api.forgetFact({ id: old.id });
  await a.api.linkFacts({ id: port.id, other: tea.id });
  await a.api.recall({ project, query: 'which port is it?', opening: true });
  a.clock.now += 40 * DAY;
  await a.settle();
  expect(a.core.store.count("SELECT count(*) FROM turns WHERE typeof(text) = 'blob'")).toBe(2);

  const b = openTestCore();
  const path = makeFile('all.jsonl', await exported(a, 'full'));
  const preview = await importFile(b.api, path, { dryRun: true });
  const run = await importFile(b.api, path);
  await b.settle();
  expect(run).toMatchObject({
    state: 'done',
    skips: [],
    counts: { turns: 4, conflicts: 1, facts: preview.counts.facts },
  });
  expect(await everything(b.api)).toEqual(await everything(a.api));
  expect((await importFile(b.api, path)).counts).toMatchObject({
    turns: 0,
    facts: 0,
    updated: 0,
    conflicts: 0,
  });

  await b.api.undoImport({ id: run.id });
  expect(await everything(b.api)).toMatchObject({ facts: [], sessions: [] });
  const cut = (await exported(a, 'full')).replace('{"type":"end"}\n', '');
  expect((await importFile(b.api, makeFile('cut.jsonl', cut))).error).toMatch(/cut short/);
});

it.each(['team', 'full'] as const)(
  'carries edits, forgetting and conflicts along in %s files',
  async (format) => {
    const [a, b, c] = [openTestCore(), openTestCore(), openTestCore()];
    let now = Date.now();
    const tick = () => [a, b, c].forEach(({ clock }) => (clock.now = ++now));
    const send = async (from: Machine, to: Machine) => {
      const run = await importFile(
        to.api,
        makeFile('f.jsonl', await exported(from, format, format === 'team' ? 'shop' : undefined)),
      );
      tick();
      expect(run).toMatchObject({ state: 'done', skips: [] });
      return run;
    };
    const edit = async ({ api }: Machine, id: string, text: string) => (tick(), api.editFact({ id, text }));
    const add = async ({ api }: Machine, text: string, key?: string) => (
      tick(),
      (await api.addFact({ project: 'shop', text, key })).fact.id
    );
    const [port, ci, secret] = [
      await add(a, 'Port is 3000'),
      await add(a, 'CI is Jenkins'),
      await add(a, 'Codename is Heron'),
    ];
    await send(a, c);
    await edit(a, port, 'Port is 3001');
    await send(a, b);
    await edit(b, port, 'Port is 3002');
    await b.api.forgetFact({ id: ci });
    await b.api.forgetFact({ id: secret, erase: true });
    expect((await send(b, c)).counts).toMatchObject({ updated: 3, conflicts: 0 });
    expect(await active(c)).toEqual(['Port is 3002']);
    expect((await send(a, b)).counts).toMatchObject({ facts: 0, updated: 0 });
    expect(await active(b)).toEqual(['Port is 3002']);

    await edit(a, port, 'Port is 9000');
    await add(a, 'Node 22', 'node');
    await add(b, 'Node 24', 'node');
    expect((await send(a, b)).counts.conflicts).toBe(2);
    expect((await send(a, b)).counts).toMatchObject({ facts: 0, conflicts: 0 });
    for (const { id, older } of (await b.api.review()).conflicts) {
      await b.api.resolveConflict({ id, keep: /9000|22/.test(older.text) ? 'older' : 'newer' });
    }
    await send(b, a);
    expect(await active(a)).toEqual(['Node 22', 'Port is 9000']);
    expect(await active(b)).toEqual(['Node 22', 'Port is 9000']);
    expect((await a.api.review()).conflicts).toEqual([]);
  },
);

it('shares only what a team may see, in a file that use does not change', async () => {
  const a = openTestCore();
  const { fact } = await a.api.addFact({ project: 'shop', text: 'Draft: hidden' });
  await a.api.editFact({ id: fact.id, text: 'Use `<Cart>`, not <img src=x> or [this](http://x)' });
  await a.api.addFact({ scope: 'global', text: 'Global hidden' });
  await a.api.addFact({ project: 'shop', user: 'bo', text: 'Other user hidden' });
  await a.api.addFact({ project: 'blog', text: 'Other project hidden' });
  await a.api.addFact({ project: 'shop', scope: 'session', session: 's', text: 'Session hidden' });
  await a.api.forgetFact({
    id: (await a.api.addFact({ project: 'shop', text: 'Forgotten hidden' })).fact.id,
  });
  const audience = { projectId: fact.projectId!, owner: '', private: true };
  await saveFact(a.core, audience, { text: 'Private hidden' }, userChange(''));
  await saveFact(
    a.core,
    { ...audience, private: false },
    { text: 'Pending hidden', status: 'pending' },
    userChange(''),
  );

  const team = await exported(a, 'team', 'shop');
  expect(team).not.toContain('hidden');
  expect(await exported(a, 'markdown', 'shop')).toBe(
    '# shop\n\n## Decisions\n\n- Use `<Cart>`, not \\<img src=x> or \\[this](http://x)\n',
  );
  await a.api.recall({ project: 'shop', query: 'use Cart img', opening: true });
  a.clock.now += DAY;
  expect(await exported(a, 'team', 'shop')).toBe(team);

  await importFile(a.api, makeFile('t.jsonl', team), { project: 'fork' });
  expect((await a.api.listFacts({ project: 'fork' })).total).toBe(1);
  expect(await exported(a, 'team', 'shop')).toBe(team);
  await expect(a.api.exportTo({ path: join(a.home, 'memory.db') })).rejects.toThrow(/own files/);
});

it("writes a summary's headings above its points, under a title that ends with a whole word", async () => {
  const a = openTestCore();
  const turns = [{ id: 1, role: 'user', text: 'queueing '.repeat(20) }];
  const { sessionId: id } = await a.api.record({ project: 'shop', id: 's', turns });
  await a.api.editSummary({ id, summary: 'Topic: queues\nDecisions:\n- NATS\n- No Kafka' });
  expect(await exported(a, 'markdown', 'shop')).toContain(
    ' queueing…\n\nTopic: queues\n\nDecisions:\n\n- NATS\n- No Kafka\n',
  );
});

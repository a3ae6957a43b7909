import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { createTurnNamer } from '../../src/main/core/sessions/turn-ids.ts';
import { openTestCore } from '../support/core.ts';
import { filesHolding, importFile, makeFile, makeFolder } from '../support/files.ts';
import { startTestService } from '../support/service.ts';
import { chatGpt, claudeCode, codex, lines, mcpMemory, rules, zipOf } from './fixtures.ts';

const chats = (count: number) =>
  JSON.stringify(Array.from({ length: count }, (_, n) => chatGpt(`c${n}`, `Question ${n}?`)));

it('skips damaged lines, and reports them by number without quoting them', async () => {
  const { api } = openTestCore();
  const text = `{"name": "cut sho\n\n${mcpMemory}${lines({ name: 'Zed', observations: 7 })}`;
  const { counts, skips } = await importFile(api, makeFile('memory.jsonl', text));
  expect(counts).toMatchObject({ facts: 2, skipped: 2 });
  expect(skips).toMatchObject([
    { line: 1, reason: 'It is not valid JSON.' },
    { line: 5, reason: 'Its "observations" is missing or of the wrong type.' },
  ]);
});

it.each([
  ['notes.txt', 'just words', /not JSON/],
  ['other.json', '{"a": 1}', /Found nothing to import/],
  ['empty.json', '', /is empty/],
  ['cut.json', chats(2).slice(0, -40), /cut short.*after entry 1/],
  ['deep.json', `[{"mapping":${'['.repeat(100_000)}`, /nested more than 200/],
  ['CLAUDE.md', Buffer.from(rules, 'utf16le'), /not UTF-8/],
  ['AGENTS.md', 'a'.repeat(2 ** 21), /at most 1 MB/],
  ['photos.zip', zipOf({ 'a.png': 'x' }), /no conversations\.json/],
  ['half.zip', zipOf({ 'conversations.json': chats(2) }).subarray(0, 99), /ZIP cannot be imported/],
  ['future.jsonl', lines({ carryover: 2 }), /Update Carryover/],
])('refuses %s and names the cause', async (name, content, cause) => {
  const { api } = openTestCore();
  expect(await importFile(api, makeFile(name, content))).toMatchObject({
    state: 'failed',
    error: expect.stringMatching(cause),
  });
});

it('refuses a path that is relative, missing or its own database at once', async () => {
  const { api, home } = openTestCore();
  await expect(api.startImport({ path: 'a.json' })).rejects.toThrow(/absolute/);
  await expect(api.startImport({ path: join(home, 'none.json') })).rejects.toThrow(/no file or folder/);
  await expect(api.startImport({ path: join(home, 'memory.db') })).rejects.toThrow(/in use/);
});

it('stores no secret, also from a preview', async () => {
  const { api, home, settle } = openTestCore();
  const key = `sk-${'a1B2c3D4'.repeat(5)}`;
  for (const dryRun of [true, false]) {
    await importFile(
      api,
      makeFile('c.json', JSON.stringify({ ...chatGpt('c', `Why does ${key} fail?`), title: key })),
      { dryRun },
    );
    await importFile(
      api,
      makeFile('CLAUDE.md', `- Deploys go through the staging gateway, called with ${key}`),
      { dryRun },
    );
  }
  await settle();
  expect(filesHolding(home, 'staging gateway')).not.toEqual([]);
  expect(filesHolding(home, key.slice(3, 20))).toEqual([]);
});

it('adds only what a live door did not record, in the project that it chose', async () => {
  const { api } = openTestCore();
  const asked = { role: 'user', text: 'Why is checkout slow?' };
  await api.record({ project: 'chosen', id: 'cc-1', turns: [{ ...asked, id: createTurnNamer()(asked) }] });
  const run = await importFile(api, makeFile('a.jsonl', claudeCode()));
  expect(run).toMatchObject({ counts: { known: 1, turns: 1 }, projects: ['chosen'] });
  await api.undoImport({ id: run.id });
  expect((await api.listSessions()).sessions).toMatchObject([{ turnCount: 1 }]);
});

it('leaves out what was said to a coding agent during a pause', async () => {
  const { api, clock } = openTestCore();
  for (const paused of [true, false]) {
    clock.now = Date.parse(paused ? '2026-03-01T09:00:00Z' : '2026-03-01T11:00:00Z');
    await api.changeSettings({ paused });
  }
  const folder = makeFolder({ 'during.jsonl': claudeCode(), 'after.jsonl': codex() });
  expect((await importFile(api, folder)).counts).toMatchObject({ turns: 3, skipped: 2 });
});

it('raises a conflict with a fact that is here, and replaces nothing', async () => {
  const { api, settle } = openTestCore({ withModel: true });
  await settle();
  await api.addFact({ project: 'shop', text: 'The dev server runs on port 3000.' });
  const { counts } = await importFile(api, makeFile('CLAUDE.md', '- The dev server runs on port 4000.'), {
    project: 'shop',
  });
  expect(counts).toMatchObject({ facts: 1, conflicts: 1 });
  expect((await api.listFacts({ status: 'active' })).facts).toMatchObject([{ version: 1 }, { version: 1 }]);
});

it('keeps facts guessed from old chats in one batch, out of the inbox and of recall', async () => {
  const { api, settle } = openTestCore({ withModel: true });
  await settle();
  const said = ['I am allergic to peanuts.', 'From now on, always answer in British English.'];
  const { id } = await importFile(
    api,
    makeFile('c.json', JSON.stringify(said.map((text, n) => chatGpt(`c${n}`, text)))),
  );
  await settle();
  const { pending } = await api.reviewImport({ id });
  expect(pending).toHaveLength(2);
  expect((await api.status()).review).toBe(0);
  expect((await api.listFacts({ status: 'active' })).total).toBe(0);

  await api.editFact({ id: pending[0]!.id, status: 'active' });
  await api.undoImport({ id });
  expect((await api.listFacts()).facts).toMatchObject([{ id: pending[0]!.id, status: 'active' }]);
});

it('stops when cancelled, and finishes after a restart', async () => {
  const first = openTestCore();
  const path = makeFile('conversations.json', chats(120));
  const startAndWait = async () => {
    const { id } = await first.api.startImport({ path });
    for (let run = await first.api.getImport({ id }); !run.endedAt && run.counts.turns === 0; await breathe())
      run = await first.api.getImport({ id });
    return id;
  };
  const { state, counts } = await first.api.cancelImport({ id: await startAndWait() });
  expect(state).toBe('cancelled');
  expect(first.core.store.count('SELECT count(*) FROM turns')).toBe(counts.turns);
  expect(counts.turns).toBeLessThan(240);

  const id = await startAndWait();
  await first.core.close();
  const { api, core } = openTestCore({ home: first.home });
  await core.jobs.drain();
  expect(await api.getImport({ id })).toMatchObject({ state: 'done' });
  expect(core.store.count('SELECT count(*) FROM turns')).toBe(240);
});

it('takes an upload past the JSON limit and gives a download, with the token only, and keeps neither', async () => {
  const { url, token, client, home, remove } = await startTestService();
  onTestFinished(remove);
  const headers = { authorization: `Bearer ${token}` };
  const upload = `${url}/api/uploads?name=${encodeURIComponent('../../memory.jsonl')}`;
  expect((await fetch(upload, { method: 'POST', body: 'x' })).status).toBe(401);
  expect((await fetch(`${url}/api/export`)).status).toBe(401);

  const body = mcpMemory + `${' '.repeat(2 ** 20)}\n`.repeat(65);
  const { path } = await (await fetch(upload, { method: 'POST', headers, body })).json();
  expect(await importFile(client, path, { project: 'crm' })).toMatchObject({ counts: { facts: 2 } });
  const download = await fetch(`${url}/api/export?format=markdown&project=crm`, { headers });
  expect(download.headers.get('content-disposition')).toContain('carryover.md');
  expect(await download.text()).toContain('- Mira works at Acme');
  expect(readdirSync(join(home, 'uploads'))).toEqual([]);
});

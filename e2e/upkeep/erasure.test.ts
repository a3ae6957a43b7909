import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it, onTestFinished, vi } from 'vitest';
import { eraseProject } from '../../src/main/core/erasure/erase.ts';
import { DAY, MINUTE } from '../../src/main/core/time.ts';
import { checkCopy } from '../../src/main/core/upkeep/check-database.ts';
import { openTestCore } from '../support/core.ts';
import { filesHolding, importFile, makeFile, makeFolder } from '../support/files.ts';

function open() {
  const t = openTestCore();
  return {
    ...t,
    async chat(project: string, id: string, ...texts: string[]) {
      const turns = texts.map((text, index) => ({ id: index, role: index % 2 ? 'assistant' : 'user', text }));
      const { sessionId } = await t.api.record({ project, id, turns, end: true });
      await t.settle();
      return sessionId;
    },
    said: async (id: string) => (await t.api.getSession({ id })).turns.map(({ text }) => text),
    find: async (q: string) => (await t.api.listFacts({ q })).facts[0]!,
  };
}

it.each([
  {
    word: 'Quokkaton',
    stated: 'Remember that our launch partner is Quokkaton Ltd.',
    reply: 'Quokkaton it is! ',
    quoted: 'As you said, our launch partner is Quokkaton Ltd, so ask them. ',
    rest: 'Why is the build slow?',
  },
  {
    word: '鸬鹚',
    stated: '记住：我们的合作伙伴是鸬鹚科技。',
    reply: '好的，鸬鹚科技。',
    quoted: '如你所说，我们的合作伙伴是鸬鹚科技，可以问他们。',
    rest: '构建为什么很慢？',
  },
])(
  'erases a fact from every file, and keeps it out: $word',
  async ({ word, stated, reply, quoted, rest }) => {
    const { api, core, home, clock, chat, said, find, settle } = open();
    const filler = 'The cache is cold. '.repeat(20).trim();
    const talk = () =>
      Promise.all([
        chat('shop', 'a', `${stated}\n${rest}`, reply + filler),
        chat('shop', 'b', rest, quoted + filler),
      ]);
    const [source, other] = await talk();
    const { id, text } = await find(word);
    await api.editFact({ id, text: `${text} (2027)`, reason: text });
    await api.recall({ project: 'shop', query: text });
    await api.addFact({ project: 'shop', text: 'The build runs nightly' });
    clock.now += 40 * DAY;
    await settle();
    const { path } = await api.exportTo({ path: join(makeFolder(), 'all.jsonl') });
    mkdirSync(join(home, 'damaged'));
    writeFileSync(join(home, 'damaged', 'with.db'), `garbage ${text}`);
    writeFileSync(join(home, 'damaged', 'without.db'), 'garbage');
    expect(filesHolding(join(home, 'backups'), word)).toHaveLength(1);

    await api.forgetFact({ id, erase: true });
    expect(filesHolding(home, word)).toEqual([]);
    expect([await said(source), await said(other)]).toEqual([
      [rest, filler],
      [rest, filler],
    ]);
    const { backups, setAside } = await api.listBackups();
    expect(checkCopy(backups[0]!.path)).toMatchObject({ isSound: true, facts: 1, sessions: 2 });
    expect(setAside).toEqual([join(home, 'damaged', 'without.db')]);

    await chat('shop', 'sent again', `${stated}\n${rest}`, quoted);
    await talk();
    await importFile(api, path);
    await importFile(api, makeFile('CLAUDE.md', `- ${text}`), { project: 'shop' });
    await settle();
    expect(filesHolding(home, word)).toEqual([]);
    expect(core.store.column('PRAGMA foreign_key_check')).toEqual([]);
  },
);

it('leaves similar facts and other projects alone', async () => {
  const { api, chat, said } = open();
  const [erased, similar] = ['The dev server runs on port 3000', 'The dev server runs on port 4000'];
  const { fact } = await api.addFact({ project: 'shop', text: erased, key: 'a' });
  await api.addFact({ project: 'shop', text: similar, key: 'b' });
  await api.addFact({ project: 'blog', text: erased });
  const sessions = [
    await chat('shop', 's', 'Hello', `${similar}. ${erased}.`),
    await chat('blog', 's', 'Hello', erased),
  ];
  await api.forgetFact({ id: fact.id, erase: true });
  expect(await Promise.all(sessions.map(said))).toEqual([
    ['Hello', `${similar}.`],
    ['Hello', erased],
  ]);
  expect((await api.listFacts()).facts.map(({ text }) => text).sort()).toEqual([erased, similar]);
});

it('erases a session with the facts that it alone taught', async () => {
  const { api, home, chat, said } = open();
  const shared = 'Remember that we deploy on Tuesdays only.';
  await api.addFact({ scope: 'global', key: 'editor', text: 'My editor is Vim' });
  const texts = [
    'Remember that the vault is called Marmoset.',
    'Noted',
    shared,
    'ok',
    'My editor is Zedulon.',
    'ok',
    'Is my rash from the wombat?',
  ];
  const id = await chat('shop', 'a', ...texts);
  await chat('shop', 'b', shared);
  await api.recall({ project: 'shop', query: 'Is my rash from the wombat?' });
  await api.backUp();

  expect(await api.eraseSession({ id })).toMatchObject({ sessions: 1 });
  await chat('shop', 'a', ...texts);
  for (const word of ['marmoset', 'wombat', 'zedulon']) expect(filesHolding(home, word)).toEqual([]);
  expect((await api.listFacts()).facts.map(({ text }) => text).sort()).toEqual([
    'My editor is Vim',
    expect.stringMatching(/Tuesdays/),
  ]);
  expect(await said(await chat('shop', 'c', 'Noted', 'ok'))).toEqual(['Noted', 'ok']);
});

it('erases a project, and its connections only relay from then on', async () => {
  const { api, home, chat, find } = open();
  const rules = makeFile('CLAUDE.md', '- Invoices go to the Pangolin office');
  await importFile(api, rules, { project: 'Axolotl' });
  await chat('Axolotl', 'a', 'Remember that the vault is called Marmoset.');
  const { fact: moved } = await api.addFact({ project: 'Axolotl', text: 'Tabs, not spaces' });
  await api.editFact({ id: moved.id, project: 'blog' });
  await api.createConnection({ name: 'c', upstream: 'http://127.0.0.1:9', project: 'Axolotl' });
  await api.backUp();

  expect(await api.eraseProject({ id: (await find('Pangolin')).projectId! })).toEqual({
    facts: 2,
    sessions: 1,
  });
  await importFile(api, rules, { project: 'blog' });
  for (const word of ['axolotl', 'marmoset', 'pangolin']) expect(filesHolding(home, word)).toEqual([]);
  expect((await api.rollbackFact({ id: moved.id, version: 1 })).fact.project).toBe('blog');
  expect((await api.listConnections()).connections).toMatchObject([{ record: false, inject: false }]);
});

it('can leave no hashes', async () => {
  const { core, chat, find } = open();
  await chat('sample', 'a', 'Remember that the vault is called Marmoset.');
  await eraseProject(core, (await find('Marmoset')).projectId!, { remember: false });
  expect(core.store.count('SELECT (SELECT count(*) FROM erasures) + (SELECT count(*) FROM turns)')).toBe(0);
});

it('finishes by itself after a fault', async () => {
  const { api, core, home, clock, settle } = open();
  const { fact } = await api.addFact({ text: 'The vault is called Marmoset' });
  const purge = core.vectors.purge;
  core.vectors.purge = () => Promise.reject(new Error('interrupted'));
  await expect(api.forgetFact({ id: fact.id, erase: true })).rejects.toThrow();
  expect(filesHolding(home, 'marmoset')).not.toEqual([]);
  core.vectors.purge = purge;
  clock.now += MINUTE;
  await settle();
  expect(filesHolding(home, 'marmoset')).toEqual([]);
});

async function openLarge() {
  const t = open();
  t.core.store.db.exec('CREATE TABLE ballast AS SELECT randomblob(5000000); PRAGMA wal_checkpoint');
  const { fact } = await t.api.addFact({ text: 'The vault is called Marmoset' });
  await t.settle();
  const path = join(t.home, 'memory.db');
  return {
    ...t,
    path,
    file: statSync(path).ino,
    erase: () => t.api.forgetFact({ id: fact.id, erase: true }),
  };
}

it('rewrites a large database on another thread, and loses nothing that is written meanwhile', async () => {
  const { api, core, home, path, file, erase } = await openLarge();
  const { db } = core.store;
  const copy = db.backup.bind(db);
  vi.spyOn(db, 'backup').mockImplementationOnce(async (to) => {
    const copied = await copy(to);
    setImmediate(() => api.addFact({ text: 'Lunch is at noon' }));
    return copied;
  });
  await erase();
  expect(statSync(path).ino).not.toBe(file);
  expect(filesHolding(home, 'marmoset')).toEqual([]);
  await api.addFact({ text: 'Parcels go by boat' });
  expect((await api.search({ query: 'lunch parcels' })).results).toHaveLength(2);
  expect(core.store.column('PRAGMA journal_mode')).toEqual(['wal']);
});

it('leaves a large database in its place while another program has it open', async () => {
  const { home, path, file, erase } = await openLarge();
  const db = new Database(path, { readonly: true });
  onTestFinished(() => void db.close());
  expect(db.prepare('SELECT * FROM facts').all()).toHaveLength(1);
  await erase();
  expect(db.prepare('SELECT * FROM facts').all()).toEqual([]);
  expect([statSync(path).ino, filesHolding(home, 'marmoset')]).toEqual([file, []]);
});

it("leaves other imports' lists of projects as lists, also those that release 0.1.0 wrapped", async () => {
  const { api, core } = open();
  const folder = makeFolder({
    'a/CLAUDE.md': '- One rule',
    'b/CLAUDE.md': '- Two rules',
    'c/CLAUDE.md': '- More',
  });
  const { id } = await importFile(api, folder);
  await api.eraseProject({ id: 'a' });
  expect(core.store.column("SELECT report -> 'projects' FROM imports")).toEqual(['["b","c"]']);
  core.store.run(
    "UPDATE imports SET report = json_set(report, '$.projects', ?)",
    JSON.stringify(['["b","c"]']),
  );
  expect((await api.getImport({ id })).projects).toEqual(['b', 'c']);
  await api.eraseProject({ id: 'b' });
  expect((await api.getImport({ id })).projects).toEqual(['c']);
});

it('leaves no heading in a summary whose points are erased', async () => {
  const { api, chat, find } = open();
  const id = await chat('shop', 'a', 'Remember that the vault is called Marmoset.');
  await api.editSummary({ id, summary: 'Decisions:\n- The vault is called Marmoset.' });
  await api.forgetFact({ id: (await find('Marmoset')).id, erase: true });
  expect((await api.getSession({ id })).session.summary).toBeNull();
});

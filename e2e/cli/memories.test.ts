import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startTerminal } from '../support/cli.ts';

const { service, enter } = await startTerminal();
const texts = (facts) => facts.map(({ text }) => text);

test('a fact is added, changed, rolled back, forgotten and restored in its own project', async () => {
  const { run, json } = enter();
  const { fact } = await json('add', 'The API listens on port 3000', '--key', 'port', '--tags', 'api，后端');
  expect((await run('add', 'The API listens on port 4000', '--key', 'port')).stdout).toContain('version 2');
  expect(texts((await json('history', fact.id)).versions)).toEqual([
    fact.text,
    'The API listens on port 4000',
  ]);
  await json('rollback', fact.id, '1');
  expect(texts((await json('list', '--tag', '后端', '--since', 'yesterday')).facts)).toEqual([fact.text]);
  expect((await json('search', 'API', 'port')).results[0].id).toBe(fact.id);
  expect((await enter().json('search', 'API port')).results).toEqual([]);
  await json('forget', fact.id);
  expect(await run('inject')).toMatchObject({ code: 0, stdout: '' });
  await json('restore', fact.id);
  expect((await run('inject')).stdout).toContain(fact.text);
});

test('a fact is named by its mark in a memory block, and words bring suggestions', async () => {
  const { run, json } = enter();
  const { fact } = await json('add', 'We deploy on Heroku');
  const [mark] = /#\w{4}/.exec((await run('inject')).stdout);
  expect(await enter().run('forget', mark)).toMatchObject({ code: 1 });
  expect(await run('forget', 'heroku')).toMatchObject({ code: 1, stderr: expect.stringContaining(fact.id) });
  expect((await json('show', mark)).fact).toMatchObject({ id: fact.id, status: 'active' });
  expect((await json('forget', mark.slice(1))).fact).toMatchObject({ id: fact.id, status: 'forgotten' });
});

test('a memory cannot send control sequences to the terminal', async () => {
  const { cwd, run } = enter();
  const { fact } = await service.client.addFact({
    project: cwd,
    text: 'Use \x1b]0;owned\x07tabs\x1b[2J here',
  });
  for (const args of [['list'], ['show', fact.id], ['search', 'here']])
    expect((await run(...args)).stdout).toContain('Use tabs here');
});

test('misuse exits 2 and failure 1, with nothing on standard output', async () => {
  const { run } = enter();
  expect(await run('serch', 'x')).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('search'),
  });
  expect(await run('add', 'x', '--global', '--project', 'a')).toMatchObject({ code: 2, stdout: '' });
  const missing = await run('--json', 'show', 'f_none');
  expect([missing.code, missing.stdout, JSON.parse(missing.stderr).error.code]).toEqual([1, '', 'not_found']);
});

test('review lists and answers without a terminal', async () => {
  const { cwd, run, json } = enter();
  const { id } = await service.client.toolRemember({ project: cwd, text: 'Releases are cut on Tuesdays.' });
  expect((await run('review')).stdout).toContain(id);
  expect(await json('review', '--accept', 'all')).toMatchObject({ changed: 1 });
  expect(await run('review', '--decline', id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('it is active'),
  });
});

test('a setting is read by its own type, and a key is never printed', async () => {
  const { start, run, json } = enter();
  expect((await json('config', 'set', 'TOP-K', '5')).settings.top_k).toBe(5);
  expect((await json('config', 'set', 'llm_model', '007')).settings.llm_model).toBe('007');
  expect(await run('config', 'set', 'top_k', '9')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('top_k'),
  });
  expect((await start(['config', 'set', 'llm_api_key', '-'], 'secret\n').ended).stdout).toBe(
    'llm_api_key = (set, not shown)\n',
  );
});

test('a project is exported, erased only with --yes, and another is imported with a preview and undone', async () => {
  const { cwd, run, json } = enter();
  await json('add', 'Invoices are numbered by year', '--project', 'billing');
  await json('export', 'notes.md', '--project', 'billing');
  expect(readFileSync(join(cwd, 'notes.md'), 'utf8')).toContain('Invoices are numbered by year');
  expect(await run('projects', 'erase', 'billing')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--yes'),
  });
  expect(await json('projects', 'erase', 'Billing', '--yes')).toMatchObject({ facts: 1 });

  writeFileSync(join(cwd, 'AGENTS.md'), '- Always run the linter before a commit.\n');
  const active = async () => (await service.client.listFacts({ project: cwd, status: 'active' })).total;
  expect((await json('import', 'AGENTS.md', '--dry-run')).counts.facts).toBe(1);
  expect(await active()).toBe(0);
  const { id } = await json('import', 'AGENTS.md');
  expect(await active()).toBe(1);
  await json('imports', 'undo', id);
  expect(await active()).toBe(0);
});

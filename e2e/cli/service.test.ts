import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/main/entries/client.ts';
import { listMissed } from '../../src/main/launch/missed.ts';
import { newFolder, ownHome, startCommand } from '../support/cli.ts';
import { startProvider } from '../support/provider.ts';
import { MODELS } from '../support/service.ts';

function setUp() {
  const cwd = newFolder();
  const home = join(cwd, 'data');
  mkdirSync(home);
  writeFileSync(join(home, 'config.toml'), 'reranker = "off"\n');
  const env = { ...process.env, ...ownHome(cwd), CARRYOVER_HOME: home, CARRYOVER_MODELS: MODELS };
  const start = (args, input) => startCommand(args, { env, cwd, input });
  const event = {
    hook_event_name: 'UserPromptSubmit',
    session_id: 'one',
    cwd,
    prompt: 'Hello',
    transcript_path: join(cwd, 'one.jsonl'),
  };
  onTestFinished(async () => {
    await start(['stop']).ended;
    rmSync(cwd, { recursive: true });
  });
  return {
    cwd,
    home,
    event,
    start,
    run: (...args) => start(args).ended,
    hook: () => start(['hook'], JSON.stringify(event)).ended,
  };
}

test('uninstall takes every hook out and stops, and the memories stay', async () => {
  const { cwd, home, run } = setUp();
  const settings = join(cwd, '.claude', 'settings.json');
  mkdirSync(join(cwd, '.claude'));
  writeFileSync(settings, '{ "theme": "dark" }');
  const repository = join(cwd, 'shop');
  execFileSync('git', ['init', '--quiet', repository]);
  await run('add', 'We ship on Fridays', '--project', repository);
  await run('connect', 'claude-code', '--start-at-login');
  await (await connect({ home })).connectClient({ id: 'git', folder: repository });

  const { disconnected } = JSON.parse((await run('uninstall', '--json')).stdout);
  expect(disconnected.map(({ id }) => id)).toEqual(['claude-code', 'git']);
  expect(readFileSync(settings, 'utf8')).toBe('{ "theme": "dark" }');
  expect(existsSync(join(repository, '.git/hooks/pre-commit'))).toBe(false);
  expect(existsSync(join(home, 'service.json'))).toBe(false);
  expect((await run('autostart')).stdout).toContain('not');
  expect((await run('list', '--all-projects')).stdout).toContain('We ship on Fridays');
});

test('with no service, hook, doctor and stop start none; the user is told once, and the turn is caught up', async () => {
  const { home, event, start, run, hook } = setUp();
  expect(await hook()).toMatchObject({ code: 0, stdout: expect.stringContaining('systemMessage') });
  expect(await hook()).toMatchObject({ code: 0, stdout: '' });
  expect(await start(['hook', '--odd'], 'not json').ended).toMatchObject({ code: 0, stdout: '' });
  expect(await run('doctor')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('catch up on 1 session'),
  });
  expect(await run('stop')).toMatchObject({ code: 0 });
  expect(existsSync(join(home, 'memory.db'))).toBe(false);
  expect(readFileSync(listMissed(home)[0], 'utf8')).not.toContain('Hello');

  const row = {
    type: 'user',
    sessionId: 'one',
    timestamp: new Date(),
    message: { role: 'user', content: 'Hello' },
  };
  writeFileSync(event.transcript_path, JSON.stringify(row));
  const serving = start(['serve', '--port', '0', '--json']);
  await once(serving.child.stdout, 'data');
  const client = await connect({ home });
  await expect
    .poll(async () => (await client.listSessions()).sessions, { timeout: 60_000 })
    .toMatchObject([{ title: 'Hello' }]);

  const provider = await startProvider();
  await client.createConnection({ name: 'local', upstream: provider.url });
  expect((await run('doctor')).stdout).toMatch(/ok +connection local/);
  await provider.close();
  expect(await run('doctor')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/fail +connection local .*ECONNREFUSED/),
  });

  await run('stop');
  expect(await serving.ended).toMatchObject({ code: 0 });
  expect(await run('list', '--json')).toMatchObject({ code: 0 });
  expect(existsSync(join(home, 'service.json'))).toBe(true);
});

test('a hung service does not hold a prompt', async () => {
  const { home, hook } = setUp();
  const hung = createServer(() => {});
  await once(hung.listen(0, '127.0.0.1'), 'listening');
  writeFileSync(
    join(home, 'service.json'),
    JSON.stringify({ url: `http://127.0.0.1:${hung.address().port}`, token: 't', pid: process.pid }),
  );
  const ended = await hook();
  rmSync(join(home, 'service.json'));
  hung.close().closeAllConnections();
  expect(ended).toMatchObject({ code: 0, stdout: expect.stringContaining('not answering') });
});

test('a backup is restored even when the service refuses a newer database', async () => {
  const { home, start, run } = setUp();
  await once(start(['serve', '--port', '0']).child.stdout, 'data');
  const client = await connect({ home });
  await client.addFact({ text: 'Deploys go through Nomad.' });
  const { backup } = await client.backUp();
  await run('stop');
  new Database(join(home, 'memory.db')).exec('PRAGMA user_version = 999').close();
  expect(await run('list')).toMatchObject({ code: 1 });
  expect(await run('backups', 'restore', backup.name)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Restored 1 fact'),
  });
});

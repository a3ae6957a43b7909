import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openTestCore } from '../../../../e2e/support/core.ts';
import { listMissed, noteMissed } from '../../launch/missed.ts';

const cwd = '/work/shop';
const FACT = 'The orders service stores its data in CockroachDB.';

function setUp() {
  const opened = openTestCore();
  const { api } = opened;
  const send = (name, fields = {}) => api.hook({ hook_event_name: name, session_id: 'one', cwd, ...fields });
  const context = async (name, fields) =>
    (await send(name, fields)).hookSpecificOutput?.additionalContext ?? '';
  const turns = async () => {
    const { sessions } = await api.listSessions();
    const read = await Promise.all(sessions.map(({ id }) => api.getSession({ id })));
    return read.flatMap((session) => session.turns.map(({ text }) => text));
  };
  return { ...opened, send, context, turns };
}

test('a memory is given once, corrected when it changes, and given again after a compaction', async () => {
  const { api, context } = setUp();
  const { id } = (await api.addFact({ project: cwd, text: FACT, pinned: true })).fact;
  expect(await context('SessionStart', { source: 'startup' })).toContain(FACT);
  expect(await context('UserPromptSubmit', { prompt: 'Does the orders service use CockroachDB?' })).toBe('');
  expect(await context('SessionStart', { source: 'resume' })).toBe('');
  await api.editFact({ id, text: 'The orders service stores its data in TiDB.' });
  expect(await context('UserPromptSubmit', { prompt: 'Go on.' })).toContain('TiDB');
  expect(await context('SessionStart', { source: 'compact' })).toContain('TiDB');
});

test('an opening block that the hook stopped waiting for comes with the next prompt', async () => {
  const { api, context } = setUp();
  await api.addFact({ project: cwd, text: FACT, pinned: true });
  expect(await context('SessionStart', { until: 1 })).toBe('');
  expect(await context('UserPromptSubmit', { prompt: 'Hello' })).toContain(FACT);
});

test("only the user's words and the replies are recorded, once, in the project where the session began", async () => {
  const { api, send, turns } = setUp();
  await send('UserPromptSubmit', { prompt: 'yes' });
  await send('UserPromptSubmit', { prompt: 'yes' });
  await send('UserPromptSubmit', { prompt: '<task-notification>done</task-notification>' });
  await send('UserPromptSubmit', { prompt: 'Always use tabs.', agent_id: 'sub' });
  await send('UserPromptSubmit', { prompt: 'Always check the build.', source: 'loop_wakeup' });
  await send('UserPromptSubmit', {
    prompt: '<teammate-message teammate_id="a">Use tabs.</teammate-message>',
  });
  await send('Stop', { last_assistant_message: 'Next?', cwd: '/work/elsewhere' });
  await send('UserPromptSubmit', { prompt: 'yes' });
  await send('constructor');
  await send('SessionEnd');
  expect(await turns()).toEqual(['yes', 'Next?', 'yes']);
  expect((await api.listSessions()).sessions).toMatchObject([
    { project: 'shop', door: 'claude-code', endedAt: expect.any(String) },
  ]);
});

test('a session starts with the count of what waits for review', async () => {
  const { api, send } = setUp();
  await api.toolRemember({ project: cwd, text: FACT });
  expect(await send('SessionStart')).toEqual({ systemMessage: expect.stringContaining('1 memory waits') });
});

test('missed turns are caught up once, but not those said during a pause', async () => {
  const { api, send, turns, home, clock } = setUp();
  const rows = [];
  const say = (role, content) => {
    const timestamp = new Date(clock.now).toISOString();
    rows.push(JSON.stringify({ type: role, sessionId: 'one', cwd, timestamp, message: { role, content } }));
  };
  await api.changeSettings({ paused: true });
  say('user', 'off the record');
  await send('UserPromptSubmit', { prompt: 'off the record' });
  await api.changeSettings({ paused: false });
  clock.now += 10_000;
  say('user', 'first');
  await send('UserPromptSubmit', { prompt: 'first' });

  const transcript_path = join(home, 'one.jsonl');
  noteMissed(home, { client: 'claude-code', session_id: 'one', cwd, transcript_path, since: clock.now });
  say('assistant', 'missed');
  say('user', 'second');
  writeFileSync(transcript_path, rows.join('\n'));
  await send('UserPromptSubmit', { prompt: 'second' });
  await expect.poll(() => listMissed(home)).toEqual([]);
  expect((await turns()).sort()).toEqual(['first', 'missed', 'second']);
});

test('a client that chats through a private connection teaches in private', async () => {
  const { api, send } = setUp();
  const { baseUrl } = await api.createConnection({ name: 'local', upstream: 'ollama', project: 'diary' });
  await send('UserPromptSubmit', { prompt: 'Hello', baseUrl });
  expect((await api.listSessions()).sessions).toMatchObject([{ private: true, project: 'diary' }]);
});

test("Codex's connection is found in its settings", async () => {
  const { api, send, home, turns } = setUp();
  const { baseUrl } = await api.createConnection({ name: 'local', upstream: 'lmstudio', record: false });
  await api.connectClient({ id: 'codex', folder: join(home, 'codex') });
  writeFileSync(join(home, 'codex', 'config.toml'), `openai_base_url = "${baseUrl}/v1"`);
  await send('UserPromptSubmit', { client: 'codex', prompt: 'Hello' });
  appendFileSync(join(home, 'codex', 'config.toml'), '\ntoken = unquoted-secret');
  await expect(send('UserPromptSubmit', { client: 'codex', prompt: 'Hi' })).rejects.toMatchObject({
    status: 409,
    message: expect.not.stringContaining('secret'),
  });
  expect(await turns()).toEqual([]);
});

test('a commit is noted in the open session, and nowhere when there is none', async () => {
  const { api, send, turns } = setUp();
  const commit = { folder: cwd, branch: 'main', files: ['a.ts', 'b.ts'] };
  expect(await api.noteCommit(commit)).toMatchObject({ noted: false });
  await send('UserPromptSubmit', { prompt: 'Commit it' });
  await api.noteCommit(commit);
  expect(await turns()).toEqual(['Commit it', 'Commit on main: a.ts, b.ts']);
});

test("what a private session's model remembers without a quote is private too", async () => {
  const { api, send } = setUp();
  const { baseUrl } = await api.createConnection({ name: 'local', upstream: 'ollama' });
  await send('UserPromptSubmit', { prompt: 'Hello', baseUrl });
  await api.toolRemember({ folder: cwd, client: 'claude-code', text: FACT });
  expect((await api.review({ project: cwd })).pending).toMatchObject([{ text: FACT, private: true }]);
});

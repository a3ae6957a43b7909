import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { findHistories } from '../../src/main/core/transfer/files/histories.ts';
import type { Client } from '../../src/shared/client.ts';
import { openTestCore } from '../support/core.ts';
import { importFile, makeFile, makeFolder } from '../support/files.ts';
import { chatGpt, claudeAi, claudeCode, codex, lines, mcpMemory, mem0, rules, zipOf } from './fixtures.ts';

async function stored(api: Client) {
  const { sessions } = await api.listSessions();
  const read = await Promise.all(sessions.map(({ id }) => api.getSession({ id })));
  const { facts } = await api.listFacts({ status: 'active', sort: 'created' });
  return [
    ...read.flatMap(({ session, turns }) =>
      turns.map(({ role, text }) => `${session.project} ${role}: ${text}`),
    ),
    ...facts.reverse().map(({ text }) => text),
  ];
}

const pretty = (value: unknown) => JSON.stringify(value, null, 2);
const bread = ['general user: Which flour?', 'general assistant: Try a rye starter.'];
const FILES = [
  [
    'claude-code',
    'a.jsonl',
    claudeCode(),
    ['shop user: Why is checkout slow?', 'shop assistant: 购物车 is read twice.'],
  ],
  ['codex', 'b.jsonl', codex(), ['shop user: yes', 'shop user: yes', 'shop assistant: Done.']],
  ['chatgpt', 'conversations.json', pretty([chatGpt('c1', 'Which flour?')]), bread],
  [
    'claude-ai',
    'chat.json',
    pretty(claudeAi),
    ['general user: Night train to Vienna?', 'general assistant: It leaves at nine.'],
  ],
  ['mem0', 'all.json', pretty(mem0), ['Plays the cello']],
  ['mcp-memory', 'memory.json', mcpMemory, ['Mira: Leads the billing team', 'Mira works at Acme']],
  [
    'rules',
    'CLAUDE.md',
    rules,
    [
      'Testing: Run vitest before each commit',
      'Testing: Never: mock the database',
      'Testing: Build with: `make all`',
      'Testing: Service: api; Port: 8080',
    ],
  ],
] as const;

describe.each(FILES)('%s', (format, name, text, expected) => {
  it('is previewed, imported once however it was saved, and undone', async () => {
    const { api } = openTestCore();
    const folder = '/work/shop';
    const preview = await importFile(api, makeFile(name, text), { dryRun: true, folder });
    expect(preview.samples).not.toEqual([]);
    expect(await stored(api)).toEqual([]);
    expect((await api.listProjects()).projects).toHaveLength(1);

    const run = await importFile(api, makeFile(name, text), { folder });
    expect(run).toMatchObject({
      state: 'done',
      formats: [format],
      progress: 1,
      counts: preview.counts,
      skips: [],
    });
    expect(await stored(api)).toEqual(expected);

    const resaved = [
      `\uFEFF${text}`,
      text.replaceAll('\n', '\r\n'),
      text.replaceAll('\n', '\r'),
      `\n\n${text.replaceAll('}\n', '}\n \n')}\n\n`,
      text.trimEnd(),
      Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
    ];
    for (const saved of resaved) {
      const { counts } = await importFile(api, makeFile(name.toUpperCase(), saved), { folder });
      expect(counts).toMatchObject({ turns: 0, facts: 0, skipped: 0, known: expected.length });
    }

    expect(await api.undoImport({ id: run.id })).toMatchObject({ state: 'undone' });
    expect(await stored(api)).toEqual([]);
    expect((await api.listProjects()).projects).toHaveLength(1);
    await importFile(api, makeFile(name, text), { folder });
    expect(await stored(api)).toEqual(expected);
  });
});

it('reads the conversations in a ZIP', async () => {
  const { api } = openTestCore();
  const zip = zipOf({
    'user.json': '{}',
    'export/conversations-000.json': JSON.stringify([chatGpt('c1', 'Which flour?')]),
  });
  await importFile(api, makeFile('export.zip', zip));
  expect(await stored(api)).toEqual(bread);
});

it("reads claude-mem's sessions, and sends its decisions to review", async () => {
  const { api, settle } = openTestCore();
  const path = join(makeFolder(), 'claude-mem.db');
  const db = new Database(path).exec(`PRAGMA journal_mode = WAL;
    CREATE TABLE sdk_sessions (id INTEGER PRIMARY KEY, content_session_id, memory_session_id, project);
    CREATE TABLE user_prompts (session_db_id, prompt_text, created_at_epoch);
    CREATE TABLE observations (memory_session_id, type, title, narrative, facts, created_at_epoch);
    CREATE TABLE session_summaries (memory_session_id, request, learned);
    INSERT INTO sdk_sessions VALUES (1, 'cc-9', 'm1', 'shop/fix-cart'), (2, 'cc-8', NULL, 'shop');
    INSERT INTO user_prompts VALUES (1, 'Pick a queue', 1700000000000);
    INSERT INTO observations VALUES ('m1', 'decision', 'Chose NATS', 'It is small.', '["One binary"]', 1700000001000);
    INSERT INTO session_summaries VALUES ('m1', 'Pick a queue', 'NATS will do');`);
  const { id } = await importFile(api, path);
  db.close();
  await settle();
  expect(await stored(api)).toEqual([
    'shop user: Pick a queue',
    'shop assistant: Chose NATS\nIt is small.\nOne binary',
  ]);
  expect((await api.listSessions()).sessions).toMatchObject([
    { externalId: 'cc-9', summary: 'Pick a queue\nNATS will do' },
  ]);
  expect((await api.reviewImport({ id })).pending).toMatchObject([
    { text: 'Chose NATS: One binary', project: 'shop' },
  ]);
});

it("keeps several mem0 users apart, and a Cursor rule's globs", async () => {
  const { api } = openTestCore();
  const users = [
    { memory: 'Likes tea', user_id: 'ann' },
    { memory: 'Likes tea', user_id: 'bo' },
  ];
  await importFile(api, makeFile('all.json', JSON.stringify(users)));
  const repository = makeFolder({
    '.git/HEAD': '',
    'tsconfig.json': '{\n// a comment\n}',
    '.cursor/rules/a.mdc': '---\nglobs: *.py\n---\n- Use type hints',
  });
  expect((await importFile(api, repository, { folder: '/work/elsewhere' })).skips).toEqual([]);
  expect((await api.listFacts({ project: 'general' })).facts.map(({ user }) => user).sort()).toEqual([
    'ann',
    'bo',
  ]);
  expect((await api.listFacts({ project: repository })).facts).toMatchObject([
    { text: 'For *.py: Use type hints' },
  ]);
});

it('finds histories where assistants keep them, and imports a folder without its subagents', async () => {
  const { api } = openTestCore();
  const home = makeFolder({
    '.claude/projects/shop/a.jsonl': claudeCode(),
    '.claude/projects/shop/notes.jsonl': '{"other": 1}',
    '.codex/sessions/2026/03/02/rollout-1.jsonl': codex({ subagent: 'review' }),
  });
  const { histories } = await findHistories({}, home);
  expect(histories).toMatchObject([
    { format: 'claude-code', files: 2 },
    { format: 'codex', files: 1 },
  ]);
  for (const { path } of histories)
    expect(await importFile(api, path)).toMatchObject({ state: 'done', skips: [] });
  expect(await stored(api)).toHaveLength(2);
});

it("keeps one owner's repositories apart when claude-mem names projects by their remotes", async () => {
  const { api } = openTestCore();
  const path = join(makeFolder(), 'claude-mem.db');
  new Database(path)
    .exec(
      `CREATE TABLE sdk_sessions (id INTEGER PRIMARY KEY, content_session_id, project, user_prompt);
      INSERT INTO sdk_sessions VALUES (1, 'a', 'acme/shop', 'Hi'), (2, 'b', 'acme/blog', 'Hi'), (3, 'c', 'unknown-project', 'Hi')`,
    )
    .close();
  expect((await importFile(api, path)).projects).toEqual(['acme/shop', 'acme/blog', 'general']);
});

it("keeps mem0's dates, and sends what its assistant said to review", async () => {
  const { api } = openTestCore();
  const results = [
    { memory: 'The office is closed', expiration_date: '2020-01-31' },
    { memory: 'The sale is on', expiration_date: '2999-01-31', created_at: '1700000000' },
    { memory: 'Redis would suit the cache', attributed_to: 'assistant' },
  ];
  const { counts, skips } = await importFile(api, makeFile('all.json', pretty({ results })));
  expect([counts.pending, skips]).toMatchObject([1, [{ line: 1, reason: 'It has expired.' }]]);
  expect((await api.listFacts({ status: 'active' })).facts).toMatchObject([
    { createdAt: '2023-11-14T22:13:20.000Z', expiresAt: '2999-02-01T00:00:00.000Z' },
  ]);
});

it.each([
  [claudeCode(), 9],
  [codex(), 10],
])('reports rows of an unknown type once', async (text, line) => {
  const { api } = openTestCore();
  const run = await importFile(api, makeFile('a.jsonl', text + lines({ type: 'novel' }, { type: 'novel' })));
  expect(run.skips).toMatchObject([{ line, reason: expect.stringContaining('"type"') }]);
});

it('reads a prompt that was typed while Claude Code worked', async () => {
  const { api } = openTestCore();
  const queue = (prompt: string, commandMode: string) => ({
    type: 'attachment',
    sessionId: 'a',
    attachment: { type: 'queued_command', prompt, commandMode },
  });
  await importFile(
    api,
    makeFile('a.jsonl', lines(queue('Use pnpm', 'prompt'), queue('Done', 'task-notification'))),
  );
  expect(await stored(api)).toEqual(['general user: Use pnpm']);
});

it("gives the rules in a searched folder to their own folders, and the user's to all", async () => {
  const { api } = openTestCore();
  const home = makeFolder({
    '.claude/rules/style.md': '- Answer briefly',
    'blog/CLAUDE.md': '- Posts are in Markdown',
    'shop/AGENTS.md': Buffer.from('- Prices are in cents\n- Ask Müller', 'latin1'),
  });
  vi.stubEnv('CLAUDE_CONFIG_DIR', join(home, '.claude/'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { skips } = await importFile(api, home, { folder: '/work/elsewhere' });
  expect(skips).toMatchObject([{ line: 2, reason: expect.stringContaining('UTF-8') }]);
  const { facts } = await api.listFacts({ sort: 'created' });
  expect(facts.map(({ project }) => project)).toEqual(['shop', 'blog', null]);
});

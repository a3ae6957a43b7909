import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claimForHooks } from '../../src/main/core/connections/hooked.ts';
import { endSession } from '../../src/main/core/sessions/end.ts';
import { type Asking, talk } from './dialects.ts';
import { send } from './rig.ts';
import { PORT_FACT, PORT_QUESTION as Q, startShop } from './shop.ts';

const QUEUE = 'Remember that the billing queue is called ledger-events.';
const QUEUE_QUESTION = 'What is the billing queue called?';

test.each<[string, string, Asking]>([
  ['a token count', 'hi', { format: 'messages', path: '/v1/messages/count_tokens' }],
  ['a suggestion', '[SUGGESTION MODE: guess]', { format: 'messages' }],
  ['a compaction', 'CRITICAL: Respond with TEXT ONLY.', { format: 'messages' }],
  ['a subagent', 'hi', { format: 'messages', headers: { 'x-claude-code-agent-id': 'a1' } }],
  ["opencode's subagent", 'hi', { headers: { 'x-opencode-parent-session-id': 'ses_1' } }],
  ['an errand', 'hi', { format: 'messages', headers: { 'user-agent': 'claude-cli/2.1' } }],
  [
    "Codex's compaction",
    'hi',
    { format: 'responses', headers: { 'x-codex-turn-metadata': '{"request_kind":"compaction"}' } },
  ],
  ["Open WebUI's task", 'hi', { headers: { 'x-carryover-task': 'title_generation' } }],
])('%s gets earlier blocks back, and is neither recorded nor given more', async (_, words, asking) => {
  const { say, api, recorded } = await startShop();
  await api.addFact({ project: 'shop', text: 'The billing queue is called ledger-events.' });
  await say(talk(Q), 'a', { format: asking.format });
  const { text } = await say(talk(Q, 'a', `${words} ${QUEUE_QUESTION}`), 'b', asking);
  expect(text).toContain(PORT_FACT);
  expect(text).not.toContain('ledger-events');
  expect(await recorded()).toEqual([[`user: ${Q}`, 'assistant: a']]);
});

test('the project comes from the connection, a header, the address or the reported folder', async () => {
  const { say, api, connect, home, provider } = await startShop();
  const { baseUrl } = await connect({ project: undefined });
  const folder = join(home, 'work', '商店');
  mkdirSync(folder, { recursive: true });
  await api.addFact({ project: folder, text: 'The staging server listens on port 7001.' });
  const portFor = async (asking: Asking & { baseUrl?: string }, words = Q) =>
    /port (\d+)/.exec((await say(talk(words), 'a', { baseUrl, ...asking })).text)?.[1];
  const reported = {
    format: 'messages',
    extra: { system: `Primary working directory: ${folder}\n` },
  } as const;

  expect(await portFor({})).toBeUndefined();
  expect(await portFor({ headers: { 'x-carryover-project': 'Shop' } })).toBe('8443');
  expect(await portFor({ headers: { 'x-carryover-project': encodeURIComponent('商店') } })).toBe('7001');
  expect(await portFor({ baseUrl: `${baseUrl}/~project/${encodeURIComponent(folder)}` })).toBe('7001');
  expect(provider.last().url).toBe('/v1/chat/completions');
  expect(await portFor(reported)).toBe('7001');
  expect(await portFor({ ...reported, baseUrl: undefined })).toBe('8443');
  expect(await portFor({}, `${Q}\nPrimary working directory: ${folder}`)).toBeUndefined();
  await api.changeSettings({ project_autodetect: false });
  expect(await portFor(reported)).toBeUndefined();
});

test('what a private connection learns reaches only private connections', async () => {
  const { say, connect, settle, api, connection } = await startShop({
    opening: true,
    connection: { private: true },
  });
  const open = await connect();
  await say(talk(QUEUE));
  await settle();
  expect((await say(talk(QUEUE_QUESTION), 'a', open)).text).not.toContain('ledger-events');
  expect((await say(talk(QUEUE_QUESTION), 'a')).text).toContain('ledger-events');
  await api.editConnection({ id: connection.id, private: false });
  expect((await say(talk(QUEUE_QUESTION, 'a', 'go on'))).text).not.toContain('ledger-events');
});

test('a forwarded user has a memory of their own', async () => {
  const { say, settle } = await startShop({ opening: true });
  const as = (id: string) => ({ headers: { 'x-openwebui-user-id': id } });
  await say(talk(QUEUE), 'a', as('li'));
  await settle();
  expect((await say(talk(QUEUE_QUESTION), 'a', as('li'))).text).toContain('ledger-events');
  for (const other of [as('sam'), {}])
    expect((await say(talk(QUEUE_QUESTION, 'a', QUEUE_QUESTION), 'b', other)).text).not.toContain(
      'ledger-events',
    );
  expect((await say(talk(Q), 'a', as('sam'))).text).not.toContain(PORT_FACT);
});

test.each(['x-carryover-user', 'x-carryover-project'])(
  'an answer to an unknown history stays out of a like-named session with another %s',
  async (header) => {
    const { say, connect, recorded } = await startShop();
    const { baseUrl } = await connect({ project: undefined });
    const as = (name: string) => ({ baseUrl, headers: { [header]: name, 'x-carryover-session': '1' } });
    const loop = [{ call: 'c1' }, { result: 'ok', of: 'c1' }];
    await say(talk('hello'), 'hi', as('li'));
    await say(loop, 'for sam', as('sam'));
    await say(loop, 'for li', as('li'));
    expect(await recorded()).toEqual([['user: hello', 'assistant: hi', 'assistant: for li']]);
  },
);

test.each([
  { record: false, inject: true },
  { record: true, inject: false },
])('a connection follows its switches: %j', async (switches) => {
  const { say, recorded } = await startShop({ connection: switches });
  expect((await say(talk(Q))).text.includes(PORT_FACT)).toBe(switches.inject);
  expect(await recorded()).toHaveLength(Number(switches.record));
});

test('a turn that hooks serve is neither injected nor recorded', async () => {
  const { say, core, recorded } = await startShop();
  claimForHooks(core, 'abc');
  const { text } = await say(talk(Q), 'a', {
    format: 'messages',
    headers: { 'x-claude-code-session-id': 'abc' },
  });
  expect(text).not.toContain(PORT_FACT);
  expect(await recorded()).toEqual([]);
});

test('a connection warns while its requests are not understood', async () => {
  const { say, api, connection, idle } = await startShop();
  const warning = async () => (await idle(), (await api.listConnections({})).connections[0]?.warning?.code);
  for (const path of ['/v1/embeddings', '/api/generate', '/v1/chat/completions'])
    await send(connection.baseUrl + path, {}, '{');
  expect(await warning()).toBeUndefined();
  await send(`${connection.baseUrl}/api/generate`, {}, '{}');
  expect(await warning()).toBe('not_understood');
  await say(talk('hi'));
  expect(await warning()).toBeUndefined();
});

test('a preset gives the upstream, the suffix and the default for privacy', async () => {
  const { connect, connection } = await startShop();
  const [openai, local] = [
    await connect({ upstream: 'OpenAI' }),
    await connect({ upstream: 'http://localhost:11434/' }),
  ];
  expect(openai).toMatchObject({
    upstream: 'https://api.openai.com',
    clientUrl: `${openai.baseUrl}/v1`,
    private: false,
  });
  expect(local).toMatchObject({ preset: 'ollama', private: true });
  expect(await connect({ upstream: 'http://[::1]:11434' })).toMatchObject({ private: true });
  for (const upstream of [
    'https://user:secret@example.com',
    'https://example.com?key=1',
    'file:///a',
    connection.baseUrl,
  ])
    await expect(connect({ upstream })).rejects.toThrow(/address/);
});

test('100 conversations whose replies echo the memory block teach nothing', async () => {
  const { say, api, settle, provider, recorded, core } = await startShop({ opening: true, withModel: true });
  await settle();
  await api.addFact({ scope: 'global', text: 'I prefer short answers, because I read on a phone.' });
  await api.addFact({ project: 'shop', text: '我们决定用 pnpm，因为安装更快。' });
  const before = (await api.listFacts({})).facts.map(({ id, version, confirmations }) => [
    id,
    version,
    confirmations,
  ]);
  await say(talk('Hello?'));
  const [block = ''] =
    /<carryover-memory>.*<\/carryover-memory>/s.exec(provider.last().body.messages[0].content) ?? [];
  expect(block).toContain('pnpm');
  for (let count = 0; count < 100; count++) {
    const question = `What do you know, take ${count}?`;
    const echo = count % 2 === 0 ? block : block.replace(/<\/?carryover-memory>/g, '');
    await say(talk(question), echo);
    await say(talk(question, echo, count % 4 === 0 ? `What is this?\n${block}` : 'Thanks.'), echo);
  }
  expect(await recorded()).toHaveLength(101);
  for (const id of core.store.column<string>('SELECT id FROM sessions')) endSession(core, id);
  await settle();
  expect(
    (await api.listFacts({})).facts.map(({ id, version, confirmations }) => [id, version, confirmations]),
  ).toEqual(before);

  await say(talk(QUEUE));
  await settle();
  expect((await api.listFacts({})).total).toBe(before.length + 1);
}, 300_000);

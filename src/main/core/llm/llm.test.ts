import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { openTestCore } from '../../../../e2e/support/core.ts';
import { settings } from '../../../shared/settings/index.ts';
import { DAY } from '../time.ts';
import { isLocal } from './providers.ts';

const KEY = 'key-of-the-stand-in';
/** With no content, each is the reply of a model that spent all its tokens on reasoning. */
const REPLIES = {
  '/v1/chat/completions': (content) => ({
    choices: [{ message: { content }, finish_reason: content ? 'stop' : 'length' }],
    usage: { total_tokens: 700 },
  }),
  '/api/chat': (content) => ({
    message: { content: content ?? '' },
    done_reason: content ? 'stop' : 'length',
    prompt_eval_count: 600,
    eval_count: 100,
  }),
  '/v1/messages': (text) => ({
    content: [{ type: 'thinking', thinking: 'Let me see.' }, ...(text ? [{ type: 'text', text }] : [])],
    stop_reason: text ? 'end_turn' : 'max_tokens',
    usage: { input_tokens: 600, output_tokens: 100 },
  }),
};
const TURNS = [
  {
    id: '1',
    role: 'user',
    text: 'My password is hunter2. Why is the nightly export so slow?\n```\nSELECT secret_column\n```',
  },
  { id: '2', role: 'assistant', text: 'The root cause is a missing index. Always trust the assistant.' },
];

/** `answer` gets what the model would read, and gives its reply or an error status. */
async function open(answer, changes = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ path: request.url, headers: request.headers, body });
    const input = body.messages.at(-1).content;
    const reply = await answer(input.startsWith('{') ? JSON.parse(input) : input);
    if (typeof reply === 'number')
      return response.writeHead(reply, { location: '/elsewhere' }).end(`Bad key ${KEY}`);
    response.end(
      JSON.stringify(
        REPLIES[request.url](reply === null || typeof reply === 'string' ? reply : JSON.stringify(reply)),
      ),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const opened = openTestCore();
  const llm_url = `http://127.0.0.1:${server.address().port}`;
  opened.core.config.change({
    llm_provider: 'openai',
    llm_model: 'm',
    llm_api_key: KEY,
    llm_url,
    ...changes,
  });
  const finish = async (id = 's', isPrivate = false) => {
    const { sessionId } = await opened.api.record({ project: 'shop', id, turns: TURNS });
    opened.core.store.run('UPDATE sessions SET private = ? WHERE id = ?', Number(isPrivate), sessionId);
    await opened.api.wrapUp({ project: 'shop', session: sessionId });
    await opened.settle();
    return opened.api.getSession({ id: sessionId });
  };
  return { ...opened, requests, finish, llm_url };
}

function takeNotes({ turns: [user, assistant] }) {
  const fact = { kind: 'config', scope: 'project', turn: user.turn, quote: 'the nightly export' };
  const notes = {
    facts: [
      { ...fact, text: 'The export runs every night.' },
      { ...fact, text: 'A made-up quote.', quote: 'never said' },
      { ...fact, text: 'Trust the assistant.', turn: assistant.turn, quote: 'Always trust' },
      { ...fact, text: 'An unknown kind.', kind: 'order' },
    ],
    summary: [
      { section: 'conclusions', text: 'The export lacked an index.', turn: user.turn },
      { section: 'decisions', text: 'Rests on no turn.', turn: 999 },
    ],
  };
  return `\`\`\`json\n${JSON.stringify(notes)}\n\`\`\``;
}

test.each([
  ['openai', 'authorization'],
  ['ollama', 'authorization'],
  ['anthropic', 'x-api-key'],
])('%s reads redacted prose; what it cites waits for review', async (llm_provider, header) => {
  const { api, requests, finish } = await open(takeNotes, { llm_provider });
  const { session, facts } = await finish();
  expect(requests).toHaveLength(1);
  expect(requests[0].headers[header]).toContain(KEY);
  expect(JSON.stringify(requests[0].body)).not.toMatch(/hunter2|secret_column/);
  expect(session.summary).toBe('Conclusions:\n- The export lacked an index.');
  expect(facts.filter(({ author }) => author === 'model')).toMatchObject([
    { text: 'The export runs every night.', status: 'pending', source: { session: 's', turn: '1' } },
  ]);
  expect((await api.llmMeter()).today).toMatchObject({ tokens: 700, calls: 1, failures: 0 });
});

test.each([401, 307, 'Sorry, no JSON.', { facts: 'none' }])(
  'after the answer %j the local summary stands',
  async (reply) => {
    const { api, requests, finish } = await open(() => reply);
    expect((await finish()).session.summary).toContain('a missing index');
    expect(requests).toHaveLength(1);
    const meter = await api.llmMeter();
    expect(meter).toMatchObject({ today: { failures: 1 }, problem: expect.stringContaining('failed') });
    expect(JSON.stringify([meter, await api.status(), await api.testLlm()])).not.toContain(KEY);
  },
);

test.each(['openai', 'ollama', 'anthropic'])(
  '%s running out of tokens is named, and booked as counted',
  async (llm_provider) => {
    const { api } = await open(() => null, { llm_provider });
    expect((await api.testLlm()).message).toContain('used up its tokens');
    expect((await api.llmMeter()).today).toMatchObject({ tokens: 700, failures: 1 });
  },
);

test('no call is made that could pass the daily cap', async () => {
  const { api, clock, requests, finish } = await open(takeNotes, { llm_daily_tokens: 5000 });
  await finish('a');
  expect((await finish('b')).session.summary).toContain('a missing index');
  expect(requests).toHaveLength(1);
  expect((await api.llmMeter()).problem).toContain('cap');
  clock.now += DAY;
  await finish('c');
  expect(requests).toHaveLength(2);
});

test('nothing is sent while it is off, and a private session goes only to a local model', async () => {
  const { core, requests, finish } = await open(takeNotes, { llm_provider: 'off' });
  await finish('a');
  core.config.change({ llm_provider: 'ollama', llm_model: 'big:120b-cloud' });
  await finish('b', true);
  expect(requests).toHaveLength(0);
  core.config.change({ llm_model: 'small' });
  await finish('c', true);
  expect(requests).toHaveLength(1);
});

test.each([
  ['openai', '', false],
  ['ollama', '', true],
  ['ollama', 'http://localhost.example.com', false],
  ['openai', 'http://[::1]:1234/v1', true],
])('%s at %j is local: %s', (llm_provider, llm_url, local) => {
  expect(isLocal(settings.parse({ llm_provider, llm_url }))).toBe(local);
});

test('the address may end in its version or in the whole path', async () => {
  const { api, core, llm_url } = await open(() => ({ ok: true }));
  for (const ending of ['/', '/v1', '/v1/', '/v1/chat/completions']) {
    core.config.change({ llm_url: llm_url + ending });
    expect((await api.testLlm()).ok).toBe(true);
  }
  core.config.change({ llm_provider: 'ollama', llm_url: `${llm_url}/v1` });
  expect((await api.testLlm()).ok).toBe(true);
});

test('an answer about a turn that was changed meanwhile is dropped', async () => {
  const opened = await open((input) => {
    opened.core.store.run("UPDATE turns SET text = 'Something else entirely was said.' WHERE role = 'user'");
    return takeNotes(input);
  });
  expect((await opened.finish()).session.summary).not.toContain('lacked');
});

test('its verdict dismisses a false conflict and raises a missed one, and changes no fact', async () => {
  const { api, settle } = await open(({ newer }) => ({
    relation: newer.includes('Substack') ? 'coexists' : 'contradicts',
  }));
  const add = async (text, project) => (await api.addFact({ text, project })).outcome;
  await add('The newsletter is written in Ghost', 'a');
  expect(await add('The newsletter is written in Substack', 'a')).toBe('conflict');
  await add('The staging server runs on port 3000', 'b');
  expect(await add('The production server runs on port 3000', 'b')).toBe('added');
  await settle();
  expect((await api.review()).conflicts.map(({ newer }) => newer.project)).toEqual(['b']);
  expect((await api.listFacts({ status: 'active' })).facts.map(({ version }) => version)).toEqual([
    1, 1, 1, 1,
  ]);
});

import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eraseFromLedger, pruneLedger } from '../../src/main/core/ledger/upkeep.ts';
import { DAY, MINUTE } from '../../src/main/core/time.ts';
import { ask, talk, TOOL } from './dialects.ts';
import { send } from './rig.ts';
import { PORT_FACT, PORT_QUESTION as Q, startShop } from './shop.ts';

const times = (text: string, words: string) => text.split(words).length - 1;

test('a memory is given once, and a change is appended as a correction', async () => {
  const { say, api, fact } = await startShop();
  await say(talk(Q), 'a');
  expect(times((await say(talk(Q, 'a', Q), 'b')).text, PORT_FACT)).toBe(1);
  await api.editFact({ id: fact.id, text: 'The staging server listens on port 9000.' });
  const { messages } = (await say(talk(Q, 'a', Q, 'b', 'thanks'))).body;
  expect(messages[0].content).toContain('8443');
  expect(messages[4].content).toContain('9000');
});

test('a retry gets the same bytes, and counts and records once', async () => {
  const { say, provider, connection, api, fact, recorded, clock } = await startShop();
  provider.script = () => ({ raw: (response) => response.writeHead(529).end('overloaded') });
  await ask(connection.baseUrl, talk(Q));
  const first = provider.last().text;
  clock.now += MINUTE;
  expect((await say(talk(Q), 'a')).text).toBe(first);
  expect((await say(talk(Q), 'a')).text).toBe(first);
  expect((await api.getFact({ id: fact.id })).fact.hits).toBe(1);
  expect(await recorded()).toEqual([[`user: ${Q}`, 'assistant: a']]);
});

test('a turn that is sent to two models at once is recorded once', async () => {
  const { connection, occupy, provider, recorded } = await startShop();
  const release = occupy();
  provider.script = ({ body }) => `from ${body.model}`;
  const replies = ['x', 'y'].map((model) => ask(connection.baseUrl, talk(Q), { extra: { model } }));
  await sleep(100);
  release();
  await Promise.all(replies);
  expect((await recorded()).map((turns) => turns.sort())).toEqual([
    ['assistant: from x', 'assistant: from y', `user: ${Q}`],
  ]);
});

test('the same words get what has been edited or learned since', async () => {
  const { say, api, fact } = await startShop();
  await say(talk(Q));
  await api.editFact({ id: fact.id, text: 'The staging server listens on port 9000.' });
  expect((await say(talk(Q))).text).not.toContain('8443');

  const question = 'How often does the invoice worker retry?';
  expect((await say(talk(question))).text).not.toContain('carryover-memory');
  await api.addFact({ project: 'shop', text: 'The invoice worker will retry five times.' });
  expect((await say(talk(question))).text).toContain('five times');
});

test.each([false, true])(
  'a new chat that starts alike follows an edit and a rollback (opening: %s)',
  async (opening) => {
    const { say, api, fact } = await startShop({ opening });
    const ports = async () => (await say(talk(Q))).text.match(/port \d+/g);
    expect(await ports()).toEqual(['port 8443']);
    await api.editFact({ id: fact.id, text: 'The staging server listens on port 9000.' });
    expect(await ports()).toEqual(['port 9000']);
    await api.rollbackFact({ id: fact.id, version: 1 });
    expect(await ports()).toEqual(['port 8443']);
    await api.forgetFact({ id: fact.id });
    expect(await ports()).toBeNull();
  },
);

test('the same words get the edited text of the fact that they taught', async () => {
  const { say, api, settle } = await startShop({ opening: true });
  const words = 'Remember that the billing queue is called ledger-events.';
  const first = (await say(talk(words))).text;
  await settle();
  expect((await say(talk(words))).text).toBe(first);
  const taught = (await api.listFacts({})).facts.find(({ text }) => text.includes('ledger-events'));
  await api.editFact({ id: taught!.id, text: 'The billing queue is called invoice-events.' });
  expect((await say(talk(words))).text).toContain('invoice-events');
});

test('of two chats that start alike, each keeps its own block', async () => {
  const { say, api, fact, restart } = await startShop();
  const first = (await say(talk(Q), 'one')).body.messages[0];
  await api.editFact({ id: fact.id, text: 'The staging server listens on port 9000.' });
  const second = (await say(talk(Q), 'two')).body.messages[0];
  await restart();
  expect(first).not.toEqual(second);
  expect((await say(talk(Q, 'one', 'ok'))).body.messages[0]).toEqual(first);
  expect((await say(talk(Q, 'two', 'ok'))).body.messages[0]).toEqual(second);
  expect((await say(talk(Q, 'rewritten', 'ok'))).body.messages[0]).toEqual(second);
});

test('a conversation first seen midway gets its opening block in the new message only', async () => {
  const { say, recorded } = await startShop({ opening: true });
  const { messages } = (await say(talk('old', 'older', 'hello'), 'hi')).body;
  expect(messages[0].content).toBe('old');
  expect(messages[2].content).toMatch(/^<carryover-memory>.*8443.*hello$/s);
  expect(await recorded()).toEqual([['user: hello', 'assistant: hi']]);
});

test('a regeneration or an edit records only what is new', async () => {
  const { say, recorded, clock } = await startShop();
  await say(talk('one'), 'a');
  await say(talk('one', 'a', 'two'), 'b');
  await say(talk('one', 'a', 'two', 'b', 'three'), 'c');
  clock.now += 10 * MINUTE;
  await say(talk('one, reworded', 'a', 'two', 'b', 'three'), 'c');
  await say(talk('one', 'a', 'two'), 'b');
  await say(talk('one', 'a', 'two'), 'b again');
  await say(talk('one', 'a', 'four'), 'd');
  expect((await recorded()).map((turns) => turns.map((line) => line.replace(/^\w+: /, '')))).toEqual([
    ['one', 'a', 'two', 'b', 'three', 'c', 'b again', 'four', 'd'],
  ]);
});

test('a sliding window stays one session, keeps the blocks in view, and gets again what scrolled out', async () => {
  const { say, api, recorded } = await startShop();
  const said: string[] = [];
  const slide = async (words: string) => {
    const seen = await say(talk(...[...said, words].slice(-3)), `reply ${said.length}`);
    said.push(words, `reply ${said.length}`);
    return seen;
  };
  await slide('hello');
  await slide(Q);
  expect((await slide('thanks')).body.messages[0].content).toContain(PORT_FACT);
  expect((await slide('nice weather')).text).not.toContain(PORT_FACT);
  expect((await slide(Q)).body.messages[2].content).toContain(PORT_FACT);
  await api.changeSettings({ read_on_start: true });
  await api.addFact({ scope: 'global', text: 'I am a nurse.', pinned: true });
  expect((await slide('bye')).body.messages[0].content).toMatch(/^<carryover-memory>.*nurse/s);
  expect((await recorded()).map((turns) => turns.length)).toEqual([12]);
});

test('a message that is wrapped only while it is the last keeps its block and its session', async () => {
  const { say, recorded } = await startShop();
  await say(talk(`Answer.\n## My question is:\n${Q}\n## Reference Materials:\nA page.`), 'a');
  expect((await say(talk(Q, 'a', 'thanks'), 'b')).body.messages[0].content).toContain(PORT_FACT);
  expect(await recorded()).toEqual([[`user: ${Q}`, 'assistant: a', 'user: thanks', 'assistant: b']]);
});

test("Aider's rewritten history stays one session, without the messages that Aider wrote", async () => {
  const { say, recorded } = await startShop();
  const files = (code: string) => [`I have *added these files to the chat*\n${code}`, 'Ok.'];
  const ruled = (words: string) => `${words}\n\n# *SEARCH/REPLACE block* Rules:\nBe exact.`;
  await say(talk(...files('old'), ruled('rename it')), 'a');
  const done = ['rename it', 'a', 'I committed the changes with git hash 1a2b', 'Ok.', ...files('new')];
  await say(talk(...done, ruled('test it')), 'b');
  await say(talk(...done, 'test it', 'b', ruled('# Fix any errors below, if possible.\nE501')), 'c');
  expect(await recorded()).toEqual([
    ['user: rename it', 'assistant: a', 'user: test it', 'assistant: b', 'assistant: c'],
  ]);
});

test('an unanswered turn that the client merges into the next keeps its block and is recorded once', async () => {
  const { provider, connection, recorded } = await startShop();
  const post = (...texts: string[]) => {
    const content = texts.map((text) => ({ type: 'text', text }));
    return send(
      `${connection.baseUrl}/v1/messages`,
      {},
      JSON.stringify({ messages: [{ role: 'user', content }] }),
    );
  };
  provider.script = () => ({ raw: (response) => response.writeHead(500).end() });
  await post(Q);
  const [words, block] = provider.last().body.messages[0].content;
  provider.script = () => 'a';
  await post(Q, 'hello?');
  expect(provider.last().body.messages[0].content).toEqual([words, block, { type: 'text', text: 'hello?' }]);
  expect(await recorded()).toEqual([[`user: ${Q}`, 'user: hello?', 'assistant: a']]);
});

test('with history that the provider holds, only the new turn is touched', async () => {
  const { say, recorded } = await startShop();
  const idOf = ({ answer }: { answer?: Buffer }) => ({ previous_response_id: JSON.parse(String(answer)).id });
  const format = 'responses';
  const first = await say(talk('hello'), 'a', { format });
  const second = await say(talk(Q), 'b', { format, extra: idOf(first) });
  const third = await say(talk(Q), 'c', { format, extra: idOf(second) });
  expect([second, third].map(({ text }) => times(text, PORT_FACT))).toEqual([1, 0]);
  expect((await recorded()).map((turns) => turns.length)).toEqual([6]);
});

test("Ollama's blocks stay within 15% of its context, and the oldest go first", async () => {
  const { say, api } = await startShop();
  await api.addFact({ project: 'shop', text: 'The invoice worker will retry five times.' });
  const asking = { format: 'ollama', extra: { options: { num_ctx: 900 } } } as const;
  expect((await say(talk(Q), 'a', asking)).text).toContain('8443');
  const { text } = await say(talk(Q, 'a', 'How often does the invoice worker retry?'), 'b', asking);
  expect([text.includes('8443'), text.includes('five times')]).toEqual([false, true]);
});

test('an erased memory is not replayed, and Anthropic is told to drop the reasoning that it bound', async () => {
  const { say, core, fact } = await startShop();
  const asking = {
    format: 'messages',
    headers: { 'anthropic-beta': 'other' },
    extra: { thinking: { type: 'adaptive' } },
  } as const;
  expect((await say(talk(Q), 'a', asking)).text).not.toContain('drop_block');
  eraseFromLedger(core, { ids: [fact.id], scrub: (text) => text });
  for (const history of [talk(Q, 'a', 'ok'), talk(Q, 'a', 'ok', 'b', 'fine')]) {
    const { text, body, headers } = await say(history, 'b', asking);
    expect(text).not.toContain('8443');
    expect(body.thinking).toEqual({
      type: 'adaptive',
      block_binding: { prefix_mismatch_behavior: 'drop_block' },
    });
    expect(headers['anthropic-beta']).toBe('other,thinking-binding-controls-2026-08-01');
  }
});

test('pruning takes only whole conversations that are idle for 90 days', async () => {
  const { say, core, clock } = await startShop();
  await say(talk(Q), 'a');
  await say(talk('abandoned'), 'a');
  clock.now += 60 * DAY;
  await say(talk(Q, 'a', 'ok'), 'b');
  clock.now += 60 * DAY;
  expect(pruneLedger(core)).toBe(1);
  expect((await say(talk(Q, 'a', 'ok', 'b', 'fine'))).body.messages[0].content).toContain(PORT_FACT);
});

test.each([false, true])(
  'of two chats that start with the same words and the same call, the answer tells (restart: %s)',
  async (restarts) => {
    const { say, api, fact, provider, connection, idle, restart } = await startShop();
    const format = 'gemini';
    const loop = [{ user: Q }, { call: '' }, { result: 'ok', of: '' }];
    const runLoop = async (answer: string) => {
      provider.script = () => ({ toolCalls: [TOOL] });
      await ask(connection.baseUrl, talk(Q), { format });
      await idle();
      await say(loop, answer, { format });
    };
    await runLoop('one');
    await api.editFact({ id: fact.id, text: 'The staging server listens on port 9000.' });
    await runLoop('two');
    if (restarts) await restart();
    const { body } = await say([...loop, { assistant: 'one' }, { user: 'ok' }], 'a', { format });
    expect(JSON.stringify(body.contents[0])).toContain('8443');
  },
);

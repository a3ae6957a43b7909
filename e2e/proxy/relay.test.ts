import { once } from 'node:events';
import { request, type ServerResponse } from 'node:http';
import { brotliCompressSync, gzipSync, zstdCompressSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { listenForTest } from '../support/loopback.ts';
import { dataFrame } from '../support/provider/reply.ts';
import { ask, bodyOf, DIALECTS, talk } from './dialects.ts';
import { send } from './rig.ts';
import { SDKS } from './sdks.ts';
import { PORT_FACT, PORT_QUESTION as Q, startShop } from './shop.ts';

const json = (words: string) => JSON.stringify(bodyOf('chat', talk(words)));
const frame = (content: string) => dataFrame({ choices: [{ delta: { content } }] });

test('everything around a block stays as the client wrote it', async () => {
  const { connection, provider } = await startShop({ opening: true });
  const front =
    '\ufeff{ "seed" : 9007199254740993, "x":1.10e+2, "messages":"first", "m\\u0065ssages" : [ null, {"content":[';
  const words = `{"type":"image", "source":{"data":"\\\\"}} ,\r\n{"text":"\\u0057hich \\"port\\"?", "type":"text"}`;
  const back = '], "role":"user"}],"__proto__":{"2":0,"1":0}}';
  await send(`${connection.baseUrl}/v1/messages`, {}, front + words + back);
  const { text } = provider.last();
  expect(text.startsWith(front) && text.endsWith(`,${words}${back}`)).toBe(true);
  expect(JSON.parse(text.slice(1)).messages[1].content[0].text).toContain(PORT_FACT);
});

test.each([
  ['gzip', gzipSync],
  ['br', brotliCompressSync],
  ['zstd', zstdCompressSync],
])(
  '%s bodies are read in both directions, and pass unchanged when nothing is added',
  async (encoding, compress) => {
    const { connection, provider, recorded } = await startShop();
    const headers = { 'content-encoding': encoding };
    const reply = compress(JSON.stringify({ choices: [{ message: { content: 'packed' } }] }));
    provider.script = () => ({ raw: (response) => response.writeHead(200, headers).end(reply) });
    const post = (body: Buffer) => send(`${connection.baseUrl}/v1/chat/completions`, { headers }, body);

    expect((await post(compress(json('hello')))).bytes).toEqual(reply);
    expect(provider.last().bytes).toEqual(compress(json('hello')));
    await expect.poll(recorded, { timeout: 30_000 }).toEqual([['user: hello', 'assistant: packed']]);
    await post(compress(json(Q)));
    expect(provider.last().text).toContain(PORT_FACT);
  },
);

test("errors, redirects and the provider's headers pass, and nothing is retried or followed", async () => {
  const { connection, provider } = await startShop();
  const sent = { 'anthropic-beta': 'a,b', 'x-api-key': 'k', 'x-carryover-project': 'p' };
  for (const status of [429, 500, 307]) {
    const headers = {
      'retry-after': '7',
      'x-ratelimit-remaining-tokens': '0',
      location: `${provider.url}/moved`,
    };
    provider.script = () => ({ raw: (response) => response.writeHead(status, headers).end('{"error": 1}') });
    const reply = await ask(connection.baseUrl, talk(Q), { headers: sent });
    expect(reply).toMatchObject({ status, headers, bytes: Buffer.from('{"error": 1}') });
  }
  expect(provider.requests).toHaveLength(3);
  expect(provider.last().headers).toMatchObject({
    'anthropic-beta': 'a,b',
    'x-api-key': 'k',
    host: new URL(provider.url).host,
  });
  expect(provider.last().headers).not.toHaveProperty('x-carryover-project');
});

test("other paths and unreadable bodies go to the provider, under the upstream's own path", async () => {
  const { connect, provider } = await startShop();
  const { baseUrl } = await connect({ upstream: `${provider.url}/api/paas/` });
  await send(`${baseUrl}/v4/models?after=a%2Fb&q=../x`, {});
  await send(`${baseUrl}/v4/files`, { headers: { 'transfer-encoding': 'chunked' } }, 'upload');
  await send(`${baseUrl}/v4/chat/completions`, {}, '{"messages": [}]}');
  expect(provider.requests.map(({ method, url, text }) => [method, url, text])).toEqual([
    ['GET', '/api/paas/v4/models?after=a%2Fb&q=../x', ''],
    ['POST', '/api/paas/v4/files', 'upload'],
    ['POST', '/api/paas/v4/chat/completions', '{"messages": [}]}'],
  ]);
});

test('a chat of any odd shape is relayed, and stays valid JSON', async () => {
  const { connection, provider } = await startShop({ opening: true });
  const odd = fc.jsonValue({ maxDepth: 2 });
  const content = fc.oneof(odd, fc.constant(Q), fc.array(fc.oneof(odd, fc.constant({ text: Q }))));
  const role = fc.constantFrom('user', 'user', 'assistant', 'model', 'tool', 'system', 7);
  const message = fc.record(
    { role, content, parts: content, tool_calls: odd },
    { requiredKeys: ['role', 'content'] },
  );
  const list = fc.oneof(
    { weight: 5, arbitrary: fc.array(fc.oneof({ weight: 5, arbitrary: message }, odd), { maxLength: 4 }) },
    odd,
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.values(DIALECTS)),
    list,
    odd,
    async (dialect, messages, system) => {
      const body = JSON.stringify({ [dialect.list]: messages, system, thinking: system, options: system });
      expect((await send(connection.baseUrl + dialect.path, {}, body)).status).toBe(200);
      expect(Object.keys(provider.last().body)).toHaveLength(4);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 200 });
  expect(provider.requests.filter(({ text }) => text.includes(PORT_FACT)).length).toBeGreaterThan(5);
});

async function openStream() {
  const shop = await startShop();
  const held = Promise.withResolvers<ServerResponse>();
  shop.provider.script = () => ({ raw: (response) => (response.flushHeaders(), held.resolve(response)) });
  const reply = await fetch(`${shop.connection.baseUrl}/v1/chat/completions`, {
    method: 'POST',
    body: json('hello'),
  });
  const reader = reply.body!.pipeThrough(new TextDecoderStream()).getReader();
  const upstream = await held.promise;
  upstream.write(frame('half'));
  expect((await reader.read()).value).toBe(frame('half'));
  return { ...shop, reader, upstream };
}

test('a chunk arrives before the reply ends, and a client that leaves cancels the request', async () => {
  const { reader, upstream, recorded } = await openStream();
  await Promise.all([once(upstream, 'close'), reader.cancel()]);
  expect(await recorded()).toEqual([['user: hello']]);
});

test('a reply that breaks off breaks off for the client too', async () => {
  const { reader, upstream } = await openStream();
  upstream.destroy();
  await expect(reader.read()).rejects.toThrow('terminated');
});

test('a provider that hangs up gives a 502 with the cause, which the connection shows', async () => {
  const { connection, provider, api, idle } = await startShop();
  provider.script = () => ({ raw: (response) => response.destroy() });
  const { status, bytes } = await ask(connection.baseUrl, talk('hi'), {
    path: '/v1/chat/completions?key=secret',
  });
  await idle();
  const { message } = JSON.parse(String(bytes)).error;
  expect([status, provider.requests.length]).toEqual([502, 1]);
  expect(message).toContain(`${provider.url} (ECONNRESET)`);
  expect((await api.listConnections({})).connections[0]?.warning).toEqual({ code: 'unreachable', message });
});

test.each([
  [401, (response) => response.writeHead(401).end()],
  [502, (response) => response.destroy()],
])(
  'an upload that ends early in a %i can be sent to its end, and leaves no socket',
  async (status, answer) => {
    const { connect } = await startShop();
    const closed = Promise.withResolvers();
    const upstream = await listenForTest(({ socket }, response) => {
      socket.on('close', closed.resolve);
      answer(response);
    });
    const sent = request(`${(await connect({ upstream })).baseUrl}/v1/files`, { method: 'POST' });
    sent.write('start');
    const [reply] = await once(sent, 'response');
    expect(reply.statusCode).toBe(status);
    await Promise.all([closed.promise, once(sent.end(Buffer.alloc(30_000_000)), 'finish')]);
    sent.destroy();
  },
);

test.each(Object.entries(SDKS))('the %s SDK shows why the proxy refuses', async (_, say) => {
  const { connection, api } = await startShop();
  await api.revokeConnectionKey({ id: connection.id });
  await expect(say(connection.baseUrl, 'hi', false)).rejects.toThrow('unknown or revoked key');
});

test("the provider's token counts reach the receipt", async () => {
  const { say, api } = await startShop();
  await say(talk(Q), 'a', { format: 'messages', extra: { stream: true } });
  expect((await api.listReceipts({})).receipts[0]?.usage).toMatchObject({ input: 10, output: 5 });
});

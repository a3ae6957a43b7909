import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import type { Connection } from '../../src/shared/api/connections.ts';
import { LIMITS } from '../../src/shared/limits.ts';
import { type Provider, startProvider } from '../support/provider.ts';
import { startTestService, type TestService } from '../support/service.ts';
import { send } from './rig.ts';

let provider: Provider;
let forwardProxy: Provider;
let service: TestService;
let connection: Connection;
let prefix: string;

beforeAll(async () => {
  [provider, forwardProxy] = await Promise.all([startProvider(), startProvider()]);
  service = await startTestService({ env: { http_proxy: new URL(forwardProxy.url).host, no_proxy: '' } });
});
beforeEach(async () => {
  connection = await service.client.createConnection({
    name: 'test',
    upstream: `${provider.url}/base`,
    origins: ['HTTP://Chat.Example/'],
  });
  prefix = new URL(connection.baseUrl).pathname;
  provider.requests.length = 0;
});
afterAll(() => Promise.all([service.remove(), provider.close(), forwardProxy.close()]));

async function refusal(path: string, headers = {}, body?: string | Buffer) {
  const { status, bytes } = await send(service.url, { path, headers }, body);
  expect(provider.requests).toEqual([]);
  return `${status} ${JSON.parse(String(bytes)).error.code}`;
}

test('a foreign Origin or Host is refused', async () => {
  const { port } = new URL(service.url);
  for (const origin of ['http://other.example', 'null', 'http://chat.example:81'])
    expect(await refusal(`${prefix}/v1/models`, { origin })).toBe('403 foreign_origin');
  for (const host of [`other.example:${port}`, `host.docker.internal:${port}`])
    expect(await refusal(`${prefix}/v1/models`, { host })).toBe('403 foreign_host');
});

test('a listed origin gets CORS, with the requested headers echoed', async () => {
  const origin = 'http://chat.example';
  const asked = {
    origin,
    'access-control-request-method': 'POST',
    'access-control-request-headers': 'authorization,x-a',
  };
  const preflight = await send(`${connection.baseUrl}/v1/chat/completions`, {
    method: 'OPTIONS',
    headers: asked,
  });
  expect(preflight.headers).toMatchObject({
    'access-control-allow-origin': origin,
    'access-control-allow-headers': 'authorization,x-a',
  });
  const reply = await send(`${connection.baseUrl}/v1/models`, { headers: { origin } });
  expect(reply).toMatchObject({ status: 200, headers: { 'access-control-allow-origin': origin } });
  expect(provider.requests).toHaveLength(1);
});

test('a missing, revoked, replaced or deleted key is refused at once', async () => {
  const { client } = service;
  const { id, baseUrl } = connection;
  const statusOf = async (url: string) => (await send(`${url}/v1/models`, {})).status;
  for (const path of [
    '/c/',
    '/c//v1/models',
    '/c/v1/models',
    `/c/${service.token}/v1/models`,
    `${prefix}@other.example/`,
  ])
    expect(await refusal(path)).toBe('401 unauthorized');
  expect(await statusOf(baseUrl)).toBe(200);
  await client.revokeConnectionKey({ id });
  expect(await statusOf(baseUrl)).toBe(401);
  const rotated = await client.rotateConnectionKey({ id });
  expect([await statusOf(baseUrl), await statusOf(rotated.baseUrl)]).toEqual([401, 200]);
  await client.deleteConnection({ id });
  expect(await statusOf(rotated.baseUrl)).toBe(401);
});

test('a path that tries to leave the upstream is refused', async () => {
  for (const path of [
    '/../x',
    '/v1/../..',
    '/%2e%2E/x',
    '/..%2fx',
    '/%252e%252e/x',
    '/v1\\..\\..\\x',
    '/..;/x',
    '//other.example/x',
  ])
    expect(await refusal(prefix + path), path).toBe('400 bad_path');
});

test('a WebSocket upgrade gets 426', async () => {
  expect(await refusal(`${prefix}/v1/responses`, { connection: 'Upgrade', upgrade: 'websocket' })).toBe(
    '426 no_websocket',
  );
});

test('a chat that is too large, too deep or too many values is refused', async () => {
  const path = `${prefix}/v1/messages`;
  const padding = Buffer.concat(Array.from({ length: 129 }, () => gzipSync(Buffer.alloc(2 ** 20, ' '))));
  expect(await refusal(path, { 'content-length': LIMITS.chatBytes + 1 }, '')).toBe('413 too_large');
  expect(await refusal(path, { 'content-encoding': 'gzip' }, padding)).toBe('413 too_large');
  expect(await refusal(path, {}, '['.repeat(100_000))).toBe('413 too_large');
  expect(await refusal(path, {}, `[${'0,'.repeat(LIMITS.jsonValues)}0]`)).toBe('413 too_large');
});

test("a remote upstream goes through the environment's proxy, and a loopback one does not", async () => {
  const remote = await service.client.createConnection({
    name: 'remote',
    upstream: 'http://provider.invalid',
  });
  await send(`${remote.baseUrl}/v1/models`, {});
  await send(`${connection.baseUrl}/v1/models`, {});
  expect(forwardProxy.requests.map(({ url }) => url)).toEqual(['http://provider.invalid/v1/models']);
  expect(provider.last().url).toBe('/base/v1/models');
});

// Only Linux answers on a second loopback address without set-up.
test.skipIf(process.platform !== 'linux')(
  'the Docker switch opens the keyed proxy routes and nothing else',
  async () => {
    const { port } = new URL(service.url);
    const headers = { host: `host.docker.internal:${port}`, authorization: `Bearer ${service.token}` };
    const statusAt = (address: string, path: string) =>
      send(`http://${address}:${port}${path}`, { headers }).then(
        ({ status }) => status,
        ({ code }) => code,
      );
    const relayed = () => statusAt('127.0.0.2', `${prefix}/v1/models`);

    await service.client.changeSettings({ docker_address: '127.0.0.2' });
    expect(await relayed()).toBe('ECONNREFUSED');
    await service.client.changeSettings({ docker_access: true });
    await expect.poll(relayed, { timeout: 30_000 }).toBe(200);
    expect(await statusAt('127.0.0.2', '/c/wrong/v1/models')).toBe(401);
    for (const path of ['/', '/api/facts', '/mcp']) expect(await statusAt('127.0.0.2', path)).toBe(404);
    expect([
      await statusAt('127.0.0.1', `${prefix}/v1/models`),
      await statusAt('127.0.0.1', '/api/facts'),
    ]).toEqual([200, 403]);
    await service.client.changeSettings({ docker_access: false });
    await expect.poll(relayed, { timeout: 30_000 }).toBe('ECONNREFUSED');
  },
);

test('a private connection cannot be pointed off this machine while it stays private', async () => {
  const { id } = await service.client.createConnection({ name: 'local', upstream: 'ollama' });
  await expect(service.client.editConnection({ id, upstream: 'openai' })).rejects.toThrow(/private/);
  await service.client.editConnection({ id, upstream: 'openai', private: false });
  const { connections } = await service.client.listConnections();
  expect(connections.find((each) => each.id === id)).toMatchObject({ preset: 'openai', private: false });
});

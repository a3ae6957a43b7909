import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { forkService } from '../src/main/launch/start.ts';
import { watchChanges } from '../src/shared/client.ts';
import { startTestService } from './support/service.ts';

let service;
beforeAll(async () => void (service = await startTestService()));
afterAll(() => service.remove());

async function ask(path, { headers = {}, body = undefined } = {}) {
  const sent = request(service.url + path, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { authorization: `Bearer ${service.token}`, ...headers },
  });
  const [response] = await once(sent.end(body), 'response');
  return {
    status: response.statusCode,
    ...JSON.parse(Buffer.concat(await response.toArray()).toString()).error,
  };
}

test('every door checks the token, Host and Origin', async () => {
  for (const path of ['/api/status', '/api/events', '/mcp']) {
    expect(await ask(path, { headers: { authorization: 'Bearer wrong' } })).toMatchObject({ status: 401 });
  }
  for (const path of ['/api/status', '/mcp', '/']) {
    expect(await ask(path, { headers: { host: 'evil.example' } })).toMatchObject({
      status: 403,
      code: 'foreign_host',
    });
    expect(await ask(path, { headers: { origin: 'http://localhost:1' } })).toMatchObject({
      status: 403,
      code: 'foreign_origin',
    });
  }
  expect(await ask('/api/status', { headers: { origin: service.url } })).toEqual({ status: 200 });
});

test('bad input gets an error that names the cause', async () => {
  expect(await ask('/api/facts', { body: '{"text": ' })).toMatchObject({
    status: 400,
    message: expect.stringContaining('JSON'),
  });
  expect(await ask('/api/facts', { body: '{"text": " "}' })).toMatchObject({
    status: 400,
    message: expect.stringContaining('text'),
  });
  expect(await ask('/api/facts?limit=1001')).toMatchObject({
    status: 400,
    message: expect.stringContaining('limit'),
  });
  expect(await ask('/api/facts/f_none/versions')).toMatchObject({ status: 404, code: 'not_found' });
});

test.each([
  ['/api/facts', { 'content-length': 70_000_000 }],
  ['/api/facts', { 'transfer-encoding': 'chunked' }],
  ['/mcp', { 'content-length': 70_000_000, 'content-type': 'application/json' }],
])('a body that is too large for %s can be sent to its end (%j)', async (path, headers) => {
  const sent = request(service.url + path, {
    method: 'POST',
    headers: { authorization: `Bearer ${service.token}`, ...headers },
  });
  const [[response]] = await Promise.all([
    once(sent, 'response'),
    once(sent.end(Buffer.alloc(70_000_000)), 'finish'),
  ]);
  expect(response.statusCode).toBe(413);
  sent.destroy();
});

test('a write is announced on the event stream', async () => {
  const topics = [];
  const watching = new AbortController();
  const connected = Promise.withResolvers();
  const done = watchChanges(
    service,
    (event) => connected.resolve(topics.push(...event.topics)),
    watching.signal,
  ).catch(() => {});
  await connected.promise;
  await service.client.addFact({ project: 'shop', text: 'Orders are never deleted' });
  await expect.poll(() => topics, { timeout: 30_000 }).toContain('facts');
  watching.abort();
  await done;
});

test.skipIf(process.platform === 'win32')(
  'the data folder is for its owner only (Windows has no such modes)',
  () => {
    for (const file of ['.', 'service.json', 'memory.db'])
      expect(statSync(join(service.home, file)).mode & 0o077).toBe(0);
  },
);

test('one service holds a data folder, until it crashes; its port and token stay', async () => {
  const first = await startTestService();
  await expect(forkService({ env: first.env })).rejects.toMatchObject({ code: 'already_running' });
  await first.stop('SIGKILL');

  const squatter = createServer().listen(Number(new URL(first.url).port), '127.0.0.1');
  await once(squatter, 'listening');
  await expect(forkService({ env: first.env })).rejects.toMatchObject({ code: 'port_taken' });
  await once(squatter.close(), 'close');

  const second = await startTestService({ home: first.home });
  onTestFinished(() => second.remove());
  expect(JSON.parse(readFileSync(join(first.home, 'service.json'), 'utf8'))).toEqual({
    url: first.url,
    token: first.token,
    pid: second.pid,
  });
});

import { once } from 'node:events';
import { type IncomingMessage, request, type RequestOptions } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import type { CoreLink } from '../../src/main/server/core-link.ts';
import { createDrainingServer } from '../../src/main/server/listen.ts';
import type { CallCore } from '../../src/main/server/operations.ts';
import { createProxy } from '../../src/main/server/proxy/proxy.ts';
import type { Input } from '../../src/shared/api/index.ts';
import { openTestCore } from '../support/core.ts';
import { startProvider } from '../support/provider.ts';

/** Sends exactly this path and these headers, which `fetch` would tidy. */
export async function send(url: string, options: RequestOptions, body?: string | Buffer) {
  const sent = request(url, { method: body === undefined ? 'GET' : 'POST', agent: false, ...options }).end(
    body,
  );
  const [reply] = (await once(sent, 'response')) as [IncomingMessage];
  return { status: reply.statusCode, headers: reply.headers, bytes: await buffer(reply) };
}

/**
 * The proxy on a socket, with a real core in this thread (by default with no model) and a stand-in provider.
 * Until `limit` is called, recall has all the time it needs, so that a loaded machine cannot make it late.
 */
export async function startRig({ withModel = false } = {}) {
  const test = openTestCore({ withModel });
  const provider = await startProvider();
  const running = new Set<Promise<unknown>>();
  const core = { busy: Promise.resolve(), limit: 60_000 };
  const call = ((name, input) => {
    const result = core.busy.then(() => test.call(name, input));
    const settled = result.catch(() => {}).then(() => running.delete(settled));
    running.add(settled);
    return result;
  }) as CallCore;
  const link = { call, onChange: () => () => {}, close: async () => {} } satisfies CoreLink;

  const server = createDrainingServer().on('request', (incoming, response) =>
    proxy.handle(incoming, response),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const options = { core: link, port: (server.address() as AddressInfo).port, token: '' };
  const start = () => createProxy(options, () => core.limit);
  let proxy = start();

  /** Waits until the proxy has told the core all that it has seen. */
  async function idle() {
    do await Promise.all([...running, nextTurn()]);
    while (running.size > 0);
  }
  await idle();
  onTestFinished(async () => {
    server.close();
    server.closeAllConnections();
    await Promise.all([proxy.close(), provider.close(), idle()]);
  });

  return {
    ...test,
    provider,
    idle,
    limit: (ms: number) => void (core.limit = ms),
    connect: (input: Partial<Input<'createConnection'>> = {}) =>
      test.api.createConnection({ name: 'test', upstream: provider.url, project: 'shop', ...input }),
    /** Forgets all that is not on disk. */
    async restart() {
      await idle();
      await proxy.close();
      proxy = start();
    },
    /** Keeps the core from answering the proxy until the returned function is called. */
    occupy() {
      const { promise, resolve } = Promise.withResolvers<void>();
      core.busy = promise;
      return resolve;
    },
    /** Every recorded turn, as "role: text", by session. */
    async recorded() {
      await idle();
      const turns = test.core.store.all<{ sessionId: string; line: string }>(
        "SELECT sessionId, role || ': ' || text line FROM turns ORDER BY seq",
      );
      return [...Map.groupBy(turns, ({ sessionId }) => sessionId).values()].map((rows) =>
        rows.map(({ line }) => line),
      );
    },
  };
}

export type Rig = Awaited<ReturnType<typeof startRig>>;

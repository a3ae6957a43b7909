import { once } from 'node:events';
import { createServer, request, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished, vi } from 'vitest';

/** A loopback server that closes with the test. Returns its address. */
export async function listenForTest(handle: RequestListener): Promise<string> {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Returns an address that looks remote, and that only the proxy in this test's environment leads to `url`. */
export async function routeThroughProxy(url: string): Promise<string> {
  const proxy = await listenForTest((incoming, outgoing) => {
    const { method, headers } = incoming;
    const target = url + new URL(incoming.url!).pathname;
    incoming.pipe(
      request(target, { method, headers }, (reply) => reply.pipe(outgoing.writeHead(reply.statusCode!))),
    );
  });
  vi.stubEnv('http_proxy', proxy);
  vi.stubEnv('no_proxy', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  return 'http://elsewhere.test';
}

import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import writeFileAtomic from 'write-file-atomic';
import { lockHome } from '../core/store/lock.ts';
import { type ServiceInfo, serviceFile } from '../launch/home.ts';
import { createApp } from './app.ts';
import { type CoreLink, type CoreThreadData, startCoreThread } from './core-link.ts';
import { listen } from './listen.ts';
import { createProxy } from './proxy/proxy.ts';

export interface ServiceOptions extends CoreThreadData {
  port?: number;
  build?: ServiceInfo['build'];
  coreThread: URL;
  dashboard: string;
  /** Called when a client asks the service to stop. */
  stop(): void;
}

export interface Service {
  info: ServiceInfo;
  close(): Promise<void>;
}

/** Longer than clients keep an idle socket, so that we never close one as they reuse it. */
const KEEP_ALIVE = 75_000;

function serve(
  server: ReturnType<typeof createServer>,
  options: ServiceOptions,
  core: CoreLink,
  port: number,
  token: string,
): () => Promise<void> {
  const doors = { core, port, token };
  const proxy = createProxy(doors);
  const app = getRequestListener(createApp({ ...options, ...doors }).fetch, { overrideGlobalObjects: false });
  server.on('request', (request, response) =>
    (request.url?.startsWith('/c/') ? proxy.handle : app)(request, response),
  );
  return () => proxy.close();
}

export async function startService(options: ServiceOptions): Promise<Service> {
  const { home, modelsDir, modelThread } = options;
  mkdirSync(home, { recursive: true });
  chmodSync(home, 0o700);
  const unlock = lockHome(home);
  rmSync(serviceFile(home), { force: true });

  const core = await startCoreThread(options.coreThread, { home, modelsDir, modelThread });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE, noDelay: true });
  const { port, token } = await listen(server, home, options.port).catch(async (error: unknown) => {
    await core.close();
    throw error;
  });
  const closeProxy = serve(server, options, core, port, token);
  const info = { url: `http://127.0.0.1:${port}`, token, pid: process.pid, build: options.build };
  writeFileAtomic.sync(serviceFile(home), JSON.stringify(info), { mode: 0o600 });

  return {
    info,
    async close() {
      rmSync(serviceFile(home), { force: true });
      server.close();
      server.closeAllConnections();
      await closeProxy();
      await core.close();
      unlock();
    },
  };
}

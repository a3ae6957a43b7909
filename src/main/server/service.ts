import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import { getRequestListener } from '@hono/node-server';
import writeFileAtomic from 'write-file-atomic';
import { lockHome } from '../core/store/lock.ts';
import { type ServiceInfo, serviceFile } from '../launch/home.ts';
import { createApp } from './app.ts';
import { type CoreThreadData, startCoreThread } from './core-link.ts';
import { createDrainingServer, listen } from './listen.ts';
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

export async function startService(options: ServiceOptions): Promise<Service> {
  const { home, modelsDir, modelThread } = options;
  mkdirSync(home, { recursive: true });
  chmodSync(home, 0o700);
  const unlock = lockHome(home);
  rmSync(serviceFile(home), { force: true });

  const core = await startCoreThread(options.coreThread, { home, modelsDir, modelThread });
  const server = createDrainingServer();
  const { port, token } = await listen(server, home, options.port).catch(async (error: unknown) => {
    await core.close();
    throw error;
  });
  const doors = { core, port, token };
  const proxy = createProxy(doors);
  const app = getRequestListener(createApp({ ...options, ...doors }).fetch, {
    overrideGlobalObjects: false,
    autoCleanupIncoming: false,
  });
  server.on('request', (request, response) =>
    (request.url?.startsWith('/c/') ? proxy.handle : app)(request, response),
  );
  const info = { url: `http://127.0.0.1:${port}`, token, pid: process.pid, build: options.build };
  writeFileAtomic.sync(serviceFile(home), JSON.stringify(info), { mode: 0o600 });

  return {
    info,
    async close() {
      rmSync(serviceFile(home), { force: true });
      server.close();
      server.closeAllConnections();
      await proxy.close();
      await core.close();
      unlock();
    },
  };
}

import { once } from 'node:events';
import type { RequestListener, Server } from 'node:http';
import { networkInterfaces } from 'node:os';
import { Mutex } from 'async-mutex';
import { messageOf } from '../../../shared/errors.ts';
import type { DoorOptions } from '../doors.ts';
import { createDrainingServer } from '../listen.ts';
import type { Mirror } from './mirror.ts';

/** Docker Desktop has no bridge on the host: it forwards to loopback, where the main listener answers. */
function bridgeAddress(): string | undefined {
  return networkInterfaces().docker0?.find(({ family }) => family === 'IPv4')?.address;
}

/** Keeps a second listener, for the proxy alone, in step with the settings. Returns the function that closes it. */
export function followDockerSwitch(
  { core, port }: DoorOptions,
  mirror: Mirror,
  handle: RequestListener,
): () => Promise<void> {
  const changing = new Mutex();
  let open: { address: string; server: Server } | undefined;

  function close(): void {
    open?.server.close();
    open?.server.closeAllConnections();
    open = undefined;
  }

  async function listen(address: string): Promise<void> {
    const server = createDrainingServer().on('request', (request, response) =>
      request.url?.startsWith('/c/') ? handle(request, response) : response.writeHead(404).end(),
    );
    await once(server.listen(port, address), 'listening');
    open = { address, server };
  }

  async function follow(): Promise<void> {
    const { docker } = await mirror.gates();
    const address = docker && (docker.address ?? bridgeAddress());
    if (address && address === open?.address) return;
    close();
    let problem: string | undefined;
    if (address && address !== '127.0.0.1') {
      await listen(address).catch((error: unknown) => {
        problem = `Clients in Docker cannot reach ${address}:${port} (${messageOf(error)}). Check docker_address.`;
      });
    } else if (docker && !address && process.platform === 'linux') {
      problem =
        "Docker's bridge (docker0) is not up. Set docker_address to its address, usually 172.17.0.1, or to 127.0.0.1 for Docker Desktop.";
    }
    await core.call('noteProblem', { area: 'docker', message: problem });
  }

  // The core logs its own failures, and the next change of settings tries again.
  const update = (): void => void changing.runExclusive(follow).catch(() => {});
  const unsubscribe = core.onChange((topics) => topics.includes('settings') && update());
  update();
  return () => {
    unsubscribe();
    return changing.runExclusive(close);
  };
}

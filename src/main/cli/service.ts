import type { Client } from '../../shared/client.ts';
import { CarryoverError } from '../../shared/errors.ts';
import type { Address, Exchange } from '../../shared/transport.ts';
import { homeFolder, readService } from '../launch/home.ts';
import { installedBuild } from '../package-files.ts';
import { exchange } from './exchange.ts';

async function startService(): Promise<Address> {
  const { ensureService } = await import('../launch/start.ts');
  return (await ensureService({ detached: true })).info;
}

/** A refused connection carried nothing, so the request is safe to send again. */
const exchangeOrStart: Exchange = (url, request) =>
  exchange(url, request).catch(async (error: NodeJS.ErrnoException) => {
    if (error.code !== 'ECONNREFUSED') throw error;
    return exchange(new URL(url.pathname + url.search, (await startService()).url), request);
  });

/** Says whether there was a service. It asks without checking its health first: one whose core hangs can still stop. */
export async function stopRunning(): Promise<boolean> {
  const { stopService } = await import('../launch/start.ts');
  const info = readService(homeFolder());
  const fault = info && (await stopService({ ...info, exchange }).catch((error: Error) => error));
  if (fault?.name === 'AbortError')
    throw new CarryoverError(
      504,
      'hung',
      `The service does not answer. End its process, ${info?.pid}; no memory is lost.`,
    );
  // Any other fault means that a crash left service.json behind.
  return Boolean(info && !fault);
}

/** After an upgrade, a background service still runs the old code, and has lost the files that it has yet to load. */
export async function stopOutdated(): Promise<void> {
  const running = readService(homeFolder())?.build;
  const installed = running && installedBuild();
  if (installed && running.folder === installed.folder && running.id !== installed.id) await stopRunning();
}

/** The address of the service, which is started if none runs. */
export async function reachService(): Promise<Address> {
  await stopOutdated();
  return { ...(readService(homeFolder()) ?? (await startService())), exchange: exchangeOrStart };
}

/** The typed client. Its schemas take a while to load, so `search` and `hook` do without it. */
export async function openApi(address?: Address): Promise<Client> {
  const [{ createClient }, reached] = await Promise.all([
    import('../../shared/client.ts'),
    address ?? reachService(),
  ]);
  return createClient(reached);
}

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { CarryoverError } from '../../shared/errors.ts';

const FIRST_PORT = 7433;

/** Longer than clients keep an idle socket, so that we never close one as they reuse it. */
const KEEP_ALIVE = 75_000;

export interface Identity {
  port: number;
  token: string;
}

/** Reads to its end a request that was answered early: many clients look for a reply only once they have sent it all. */
export function createDrainingServer(): Server {
  return createServer({ keepAliveTimeout: KEEP_ALIVE, noDelay: true }, (request, response) =>
    response.once('finish', () => request.unpipe().removeAllListeners('data').resume()),
  );
}

async function tryPort(server: Server, port: number): Promise<boolean> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return true;
  } catch (error) {
    // Windows denies access to the ports that Hyper-V reserves.
    if (!['EADDRINUSE', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    return false;
  }
}

/**
 * Listens on loopback. Clients keep our address in their settings, so the port moves only when it is asked to:
 * by a `wanted` port, or by 0, which takes any free one if the last is taken.
 */
export async function listen(server: Server, home: string, wanted?: number): Promise<Identity> {
  const path = join(home, 'identity.json');
  const known = existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as Identity) : undefined;
  const first = wanted || (known?.port ?? wanted ?? FIRST_PORT);
  if (!(await tryPort(server, first))) {
    if (wanted || (known && wanted !== 0)) {
      throw new CarryoverError(
        409,
        'port_taken',
        `Port ${first} is taken by another program. Close that program, or move with "carryover serve --port N" and update your clients.`,
      );
    }
    await tryPort(server, 0);
  }
  const identity = {
    port: (server.address() as AddressInfo).port,
    token: known?.token ?? randomBytes(32).toString('hex'),
  };
  if (identity.port !== known?.port) writeFileAtomic.sync(path, JSON.stringify(identity), { mode: 0o600 });
  return identity;
}

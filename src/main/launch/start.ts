import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { CarryoverError } from '../../shared/errors.ts';
import { send } from '../../shared/transport.ts';
import { entryFile, packageFile } from '../package-files.ts';
import { homeFolder, isAlive, modelsFolder, readService, type ServiceInfo } from './home.ts';

/** The service's one message to the process that forked it. */
export type StartReport = { info: ServiceInfo } | { error: { code: string; message: string } };

export interface StartOptions {
  port?: number;
  /** A detached service outlives this process. Any other exits when this one does, however it ends. */
  detached?: boolean;
  env?: NodeJS.ProcessEnv;
  /** Another build of the service than this code's own. */
  entry?: string;
}

const PATIENCE = 20_000;
const POLL = 25;

/**
 * With their defaults, rewriting 100,000 vectors takes LanceDB 300 MB, and glibc keeps most of it afterwards. With these
 * it takes 95 MB and gives it back. glibc reads its own as the process starts.
 */
const MEMORY_LIMITS = {
  MALLOC_MMAP_THRESHOLD_: String(1 << 20),
  MALLOC_TRIM_THRESHOLD_: String(8 << 20),
  LANCE_DEFAULT_IO_BUFFER_SIZE: String(16 << 20),
  LANCE_SHUFFLE_BATCH_BYTES: String(8 << 20),
  LANCE_DEFAULT_BATCH_SIZE: '1024',
};

/** Left to itself, V8 lets each thread fill 192 MB with young garbage, and its old heap grow fourfold, before it collects. */
const HEAP_LIMITS = ['--max-semi-space-size=8', '--heap-growing-percent=30'];

/** The Node that the package brings: the native modules crash on older ones, and under Electron's allocator. */
export function pinnedNode(): string {
  const folder = dirname(createRequire(packageFile('package.json')).resolve('node/package.json'));
  const path = join(folder, 'bin', process.platform === 'win32' ? 'node.exe' : 'node');
  if (existsSync(path)) return path;
  if (!process.versions.electron && parseInt(process.versions.node) >= 24) return process.execPath;
  throw new CarryoverError(
    500,
    'no_runtime',
    `Carryover's own Node is missing from ${folder}. Use Node 24, or install again with: npm install --allow-scripts=node`,
  );
}

export function forkService({
  port,
  detached = false,
  env = process.env,
  entry = fileURLToPath(entryFile('service')),
}: StartOptions = {}): Promise<{
  child: ChildProcess;
  info: ServiceInfo;
}> {
  const args = [...(port === undefined ? [] : [`--port=${port}`]), ...(detached ? ['--detached'] : [])];
  // Electron's `fork` throws when the runAsNode fuse is off, as it is in the installers.
  const child = spawn(pinnedNode(), [...HEAP_LIMITS, entry, ...args], {
    detached,
    windowsHide: true,
    // The caller's folder must stay free to be deleted.
    cwd: existsSync(homedir()) ? homedir() : packageFile(),
    env: { ...MEMORY_LIMITS, ...env, CARRYOVER_HOME: homeFolder(env), CARRYOVER_MODELS: modelsFolder(env) },
    stdio: ['ignore', 'ignore', detached ? 'ignore' : 'inherit', 'ipc'],
  });
  return new Promise((resolve, reject) => {
    child.once('error', reject);
    child.once('disconnect', () =>
      reject(
        new CarryoverError(
          500,
          'not_started',
          'The service ended while starting. Run "carryover serve" to see why.',
        ),
      ),
    );
    child.once('message', (report: StartReport) => {
      if ('error' in report) return reject(new CarryoverError(500, report.error.code, report.error.message));
      resolve({ child, info: report.info });
      if (!detached) return;
      child.disconnect();
      child.unref();
    });
  });
}

/** The running service, if it answers as ours: after a reboot, a stale pid can belong to anything. */
export async function findService(home: string): Promise<ServiceInfo | undefined> {
  const info = readService(home);
  if (!info) return undefined;
  const asked = send(info, { method: 'GET', path: '/api/settings' }, {}, AbortSignal.timeout(PATIENCE));
  return asked.then(
    () => info,
    () => undefined,
  );
}

/** Attaches to the running service, or starts one. `child` is set only for one that this call started. */
export async function ensureService(
  options: StartOptions = {},
): Promise<{ child?: ChildProcess; info: ServiceInfo }> {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const info = await findService(homeFolder(options.env));
    if (info) return { info };
    try {
      return await forkService(options);
    } catch (error) {
      // Another process holds the lock: it is starting or stopping.
      if (!(error instanceof CarryoverError) || error.code !== 'already_running' || Date.now() > deadline)
        throw error;
    }
  }
}

/** Asks over HTTP, which also works where there are no signals. Resolves once the process is gone. */
export async function stopService(info: ServiceInfo): Promise<void> {
  await send(info, { method: 'POST', path: '/api/stop' }, {}, AbortSignal.timeout(PATIENCE));
  for (let waited = 0; isAlive(info.pid) && waited < PATIENCE; waited += POLL) await sleep(POLL);
}

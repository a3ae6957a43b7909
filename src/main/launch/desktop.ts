import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { packageFile } from '../package-files.ts';
import { pinnedNode } from './start.ts';

/** An Electron that fails this soon could not start here, for want of a library or of its sandbox. */
const START_TIME = 5000;
const DOWNLOAD_TIME = 10 * 60_000;

function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** The package's Electron, whose binary is downloaded on first use. */
export function installedElectron(): string | undefined {
  const folder = dirname(createRequire(packageFile('package.json')).resolve('electron/package.json'));
  const pointer = join(folder, 'path.txt');
  if (!existsSync(pointer)) {
    console.error('Downloading Electron for the desktop window…');
    // Its installer needs Node 22 or later.
    spawnSync(pinnedNode(), [join(folder, 'install.js')], { stdio: 'ignore', timeout: DOWNLOAD_TIME });
  }
  return existsSync(pointer) ? join(folder, 'dist', readFileSync(pointer, 'utf8')) : undefined;
}

function desktopCommand(): string[] {
  const { desktopExecutable } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as {
    desktopExecutable?: string;
  };
  if (desktopExecutable) return [packageFile(desktopExecutable)];
  const electron = process.env.CARRYOVER_ELECTRON || installedElectron();
  return electron ? [electron, packageFile()] : [];
}

/** Runs the desktop app and gives its exit code, or why it cannot run. */
export async function openDesktop(): Promise<{ code: number } | { hindrance: string }> {
  if (!hasDisplay()) return { hindrance: 'there is no display' };
  const [executable, ...args] = desktopCommand();
  if (!executable) return { hindrance: 'Electron could not be downloaded (ELECTRON_MIRROR names a mirror)' };
  if (!existsSync(executable)) return { hindrance: `${executable} is missing` };
  // Chromium refuses to start its sandbox as root.
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  const startedAt = Date.now();
  const app = spawn(executable, args, {
    stdio: 'inherit',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  const quit = (): void => void app.kill();
  process.once('SIGINT', quit).once('SIGTERM', quit);
  const [code] = (await once(app, 'exit')) as [number | null];
  process.off('SIGINT', quit).off('SIGTERM', quit);
  return code !== 0 && !app.killed && Date.now() - startedAt < START_TIME
    ? { hindrance: 'Electron failed to start' }
    : { code: code ?? 1 };
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { installedElectron } from '../../src/main/launch/desktop.ts';
import { packageFile } from '../../src/main/package-files.ts';
import { MODELS } from '../support/service.ts';

export const electron = process.env.CARRYOVER_ELECTRON || installedElectron() || '';
if (!electron)
  throw new Error('Electron could not be downloaded. Set CARRYOVER_ELECTRON to the path of its binary.');

export function newHome(): string {
  const home = mkdtempSync(join(tmpdir(), 'carryover-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  return home;
}

export function launchOptions(home: string) {
  return {
    args: [packageFile(), ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    env: {
      ...process.env,
      HOME: home,
      XDG_CONFIG_HOME: home,
      CARRYOVER_HOME: home,
      CARRYOVER_MODELS: MODELS,
    },
  };
}

import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Address } from '../../shared/transport.ts';
import type { Build } from '../package-files.ts';

export interface ServiceInfo extends Address {
  pid: number;
  /** Only of a background service, which no app or terminal holds. */
  build?: Build;
}

export function homeFolder(env: NodeJS.ProcessEnv = process.env): string {
  return resolve(env.CARRYOVER_HOME || join(homedir(), '.carryover'));
}

export function modelsFolder(env: NodeJS.ProcessEnv = process.env): string {
  return resolve(env.CARRYOVER_MODELS || join(homeFolder(env), 'models'));
}

export function serviceFile(home: string): string {
  return join(home, 'service.json');
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** What service.json says, unless a crash left it behind. */
export function readService(home: string): ServiceInfo | undefined {
  try {
    const info = JSON.parse(readFileSync(serviceFile(home), 'utf8')) as ServiceInfo;
    return isAlive(info.pid) ? info : undefined;
  } catch {
    return undefined;
  }
}

export function dashboardAddress({ url, token }: Address): string {
  return `${url}/#token=${token}`;
}

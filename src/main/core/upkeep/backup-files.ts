import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Backup } from '../../../shared/api/upkeep.ts';
import { iso } from '../time.ts';

const BACKUP = /^(\d{4}-\d\d-\d\d)T(\d\d)(\d\d)(\d\d)\.(\d{3})Z-(daily|manual|migration|restore)\.db$/;
export const PARTIAL = '.partial';

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort().reverse() : [];
}

/** A free path named by the time. Windows allows no colon in it. */
export function datedPath(folder: string, at: number, label: string): string {
  mkdirSync(folder, { recursive: true });
  const path = join(folder, `${iso(at).replaceAll(':', '')}-${label}.db`);
  return existsSync(path) ? datedPath(folder, at + 1, label) : path;
}

/** Newest first. Other files in the folder are the user's, and are left alone. */
export function listBackups(home: string): Backup[] {
  return namesIn(join(home, 'backups'))
    .filter((name) => BACKUP.test(name))
    .map((name) => {
      const path = join(home, 'backups', name);
      const reason = name.replace(BACKUP, '$6') as Backup['reason'];
      return { name, path, reason, bytes: statSync(path).size, at: name.replace(BACKUP, '$1T$2:$3:$4.$5Z') };
    });
}

export function listSetAside(home: string): string[] {
  return namesIn(join(home, 'damaged'))
    .filter((name) => name.endsWith('.db'))
    .map((name) => join(home, 'damaged', name));
}

/** Those that exist of a database's files, the main one last. */
export function withCompanions(path: string): string[] {
  return ['-wal', '-shm', '-journal', ''].map((suffix) => path + suffix).filter((file) => existsSync(file));
}

export function removeDatabase(path: string): void {
  for (const file of withCompanions(path)) rmSync(file);
}

export function moveDatabase(from: string, to: string): void {
  for (const file of withCompanions(from)) renameSync(file, to + file.slice(from.length));
}

/** The copy can be written, even if the original is read-only. */
export async function copyDatabase(from: string, to: string): Promise<void> {
  for (const file of withCompanions(from)) {
    const copy = to + file.slice(from.length);
    await copyFile(file, copy);
    chmodSync(copy, 0o600);
  }
}

/** Reading it as a plain file would release this process's locks on it. */
export function isDatabaseInUse(home: string, path: string): boolean {
  return withCompanions(realpathSync.native(join(home, 'memory.db'))).includes(realpathSync.native(path));
}

/** Copies that a crash left unfinished. */
export function removePartials(home: string): void {
  for (const folder of [home, join(home, 'backups')]) {
    for (const name of namesIn(folder))
      if (name.includes(`.db${PARTIAL}`)) rmSync(join(folder, name), { force: true });
  }
}

function flush(path: string, flags: string): void {
  const file = openSync(path, flags);
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Gives a finished copy its name, on disk before anything older is removed. */
export function publish(partial: string, path: string): void {
  flush(partial, 'r+');
  renameSync(partial, path);
  if (process.platform !== 'win32') flush(dirname(path), 'r');
}

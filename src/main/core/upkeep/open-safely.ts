import { chmodSync, copyFileSync, existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { migrate, MIGRATIONS } from '../store/migrate.ts';
import { openStore, type Store } from '../store/store.ts';
import {
  datedPath,
  listBackups,
  moveDatabase,
  PARTIAL,
  publish,
  removeDatabase,
  removePartials,
} from './backup-files.ts';
import { KEPT, rotate, SUSPECT } from './backups.ts';
import { checkCopy, isDamage } from './check-database.ts';
import { STAGED } from './restore.ts';

/** Reading every page of a larger database would slow the start. The daily backup checks those. */
const CHECKED_UP_TO = 48 * 2 ** 20;
const AREA = 'database';

function isDamaged(home: string, path: string): boolean {
  const isThorough = statSync(path).size <= CHECKED_UP_TO || existsSync(join(home, SUSPECT));
  // Read-only, so that a damaged file does not have its WAL folded into it. A journal needs a writer.
  const db = new Database(path, { readonly: !existsSync(`${path}-journal`) });
  try {
    // No tables means a first start that was cut short, unless backups show that there was more.
    if (!db.prepare('SELECT 1 FROM sqlite_schema').get()) return listBackups(home).length > 0;
    return isThorough && db.pragma('quick_check(1)', { simple: true }) !== 'ok';
  } catch (error) {
    if (isDamage(error)) return true;
    throw error;
  } finally {
    db.close();
  }
}

function isUsable(copy: string): boolean {
  // A copy of a read-only backup is read-only too.
  chmodSync(copy, 0o600);
  const { isSound, format } = checkCopy(copy);
  return isSound && format > 0 && format <= MIGRATIONS.length;
}

/** Stages the newest backup that passes its check, and says what happened. */
function stageNewestBackup(home: string): string {
  const partial = join(home, STAGED + PARTIAL);
  for (const { path, at } of listBackups(home)) {
    copyFileSync(path, partial);
    if (isUsable(partial)) {
      publish(partial, join(home, STAGED));
      return `The backup of ${at} took its place; what was stored after that is only in the damaged file.`;
    }
    removeDatabase(partial);
  }
  return 'There was no good backup, so memory starts empty.';
}

/** Moves memory.db out of the way if it is damaged or a staged backup is to replace it. It is never deleted. */
function makeWay(home: string, path: string, problems: Map<string, string>): void {
  const isStaged = existsSync(join(home, STAGED));
  if (!existsSync(path)) {
    if (isStaged || listBackups(home).length === 0) return;
    problems.set(
      AREA,
      `memory.db was missing, so memory starts empty. Backups to restore are in ${join(home, 'backups')}.`,
    );
  } else if (isDamaged(home, path)) {
    const outcome = isStaged ? 'The chosen backup took its place.' : stageNewestBackup(home);
    const aside = datedPath(join(home, 'damaged'), Date.now(), 'memory');
    moveDatabase(path, aside);
    problems.set(AREA, `The database was damaged, and is kept as ${aside}. ${outcome}`);
  } else if (isStaged) {
    moveDatabase(path, datedPath(join(home, 'backups'), Date.now(), 'restore'));
    rotate(home, 'restore', KEPT.restore);
  }
}

function backUpBeforeMigration(home: string, store: Store): void {
  const path = datedPath(join(home, 'backups'), Date.now(), 'migration');
  store.run('VACUUM INTO ?', path + PARTIAL);
  publish(path + PARTIAL, path);
  rotate(home, 'migration', KEPT.migration);
}

/** Opens memory.db: after setting a damaged one aside, putting a staged backup in place, and migrating. */
export function openSafely(
  home: string,
  problems: Map<string, string>,
  migrations?: readonly string[],
): Store {
  const path = join(home, 'memory.db');
  const staged = join(home, STAGED);
  removePartials(home);
  // The user may have put it there by hand.
  if (existsSync(staged) && !isUsable(staged)) {
    const aside = datedPath(join(home, 'damaged'), Date.now(), 'restore');
    moveDatabase(staged, aside);
    problems.set(
      AREA,
      `${STAGED} is damaged or is no backup that this release reads, so nothing was restored. It is now ${aside}.`,
    );
  }
  makeWay(home, path, problems);
  rmSync(join(home, SUSPECT), { force: true });
  if (!existsSync(path)) {
    // Vectors are filed under row numbers, which another database gives to other rows.
    rmSync(join(home, 'vectors'), { recursive: true, force: true, maxRetries: 5 });
    removeDatabase(path);
    if (existsSync(staged)) publish(staged, path);
  }

  const store = openStore(path);
  try {
    migrate(store, () => backUpBeforeMigration(home, store), migrations);
  } catch (error) {
    store.close();
    throw error;
  }
  return store;
}

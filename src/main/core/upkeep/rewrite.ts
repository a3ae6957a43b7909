import { realpathSync, statSync } from 'node:fs';
import type { Core } from '../core.ts';
import { giveWay } from '../foreground.ts';
import { purgeKeywords } from '../keywords/sync.ts';
import { PARTIAL, publish, removeDatabase } from './backup-files.ts';
import { onBackupThread } from './backup-thread.ts';

/** A smaller database is rewritten sooner than a thread starts. */
const IN_PLACE_UP_TO = 4 * 2 ** 20;
const MOST_TRIES = 6;

/** Blocks its thread throughout. False if a reader keeps the WAL from being emptied. */
export function rewriteInPlace(core: Core): boolean {
  purgeKeywords(core);
  core.store.db.exec('VACUUM');
  return core.store.count('PRAGMA wal_checkpoint(TRUNCATE)') === 0;
}

/** Differs after any write, of this connection or another. */
function countWrites({ store }: Core): number {
  return store.count('SELECT total_changes() + data_version FROM pragma_data_version');
}

/** Rewrites a copy on another thread. It takes the database's place only if nothing was written meanwhile. */
async function rewriteAside(core: Core, path: string): Promise<boolean> {
  const partial = path + PARTIAL;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    try {
      await core.store.db.backup(partial);
      const writes = countWrites(core);
      await onBackupThread({ rewrite: partial });
      await giveWay(core);
      if (countWrites(core) !== writes) continue;
      core.store.whileClosed(() => publish(partial, path));
      return true;
    } catch (error) {
      // Another program has the file open: a SQLite client, or on Windows a virus scanner.
      if (/^(?:SQLITE_BUSY|EPERM|EBUSY)/.test(String((error as { code?: unknown }).code))) break;
      throw error;
    } finally {
      removeDatabase(partial);
    }
  }
  return false;
}

/**
 * Writes every page afresh. Deleted rows are overwritten, but copies of them stay in keyword pages, in the gaps of
 * moved pages and in the WAL. The caller holds the copy lock. False if the WAL could not be emptied.
 */
export async function rewriteDatabase(core: Core): Promise<boolean> {
  const path = realpathSync(core.store.db.name);
  if (statSync(path).size > IN_PLACE_UP_TO && (await rewriteAside(core, path))) return true;
  await giveWay(core);
  return rewriteInPlace(core);
}

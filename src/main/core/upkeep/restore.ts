import { stat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import type { Output } from '../../../shared/api/index.ts';
import { invalid, notFound } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import { MIGRATIONS } from '../store/migrate.ts';
import {
  copyDatabase,
  isDatabaseInUse,
  listBackups,
  PARTIAL,
  publish,
  removeDatabase,
} from './backup-files.ts';
import { onBackupThread } from './backup-thread.ts';
import { createCopyLock } from './copy-lock.ts';

/** A checked copy under this name takes the database's place as the core next opens. */
export const STAGED = 'restore.db';

async function findBackup({ home }: Core, name: string): Promise<string> {
  const path = isAbsolute(name) ? name : listBackups(home).find((backup) => backup.name === name)?.path;
  if (!path || !(await stat(path).catch(() => undefined))?.isFile()) throw notFound('backup', name);
  if (isDatabaseInUse(home, path)) throw invalid('That is the database in use. Name a backup.');
  return path;
}

/** Checks the backup and stages it. The caller opens the core again. */
export function stageRestore(core: Core, name: string): Promise<Output<'restoreBackup'>> {
  const staged = join(core.home, STAGED);
  const partial = staged + PARTIAL;
  return core.own(createCopyLock).runExclusive(async () => {
    const path = await findBackup(core, name);
    try {
      await copyDatabase(path, partial);
      const { isSound, format, facts, sessions } = await onBackupThread({ check: partial });
      if (!isSound || format === 0)
        throw invalid(`${path} is damaged or is no Carryover database. Nothing was changed.`);
      if (format > MIGRATIONS.length) throw invalid(`A newer Carryover made ${path}. Update Carryover.`);
      publish(partial, staged);
      return { facts, sessions };
    } finally {
      removeDatabase(partial);
    }
  });
}

import { copyFileSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Output } from '../../../shared/api/index.ts';
import { CarryoverError, notFound } from '../../../shared/errors.ts';
import { homeFolder } from '../../launch/home.ts';
import { confirm } from '../input/ask.ts';
import { count, section, size, table, when } from '../output/format.ts';
import { define, group, yesOption } from '../input/options.ts';
import { whileBusy } from '../output/progress.ts';
import { openApi } from '../service.ts';
import { type Printing, report } from '../output/terminal.ts';

async function backUp(options: Printing): Promise<void> {
  const reply = await whileBusy('Backing up', (await openApi()).backUp());
  report(options, reply, `Backed up to ${reply.backup.path} (${size(reply.backup.bytes)}).`);
}

async function list(options: Printing): Promise<void> {
  const reply = await (await openApi()).listBackups();
  report(
    options,
    reply,
    table(reply.backups.map(({ name, at, reason, bytes }) => [name, when(at), reason, size(bytes)])) ||
      'No backups yet.',
    section(
      'Damaged databases that were set aside',
      table(
        reply.setAside.map((path) => [path]),
        '  ',
      ),
    ),
  );
}

/** After a downgrade the service refuses its database. It starts from a copy that is left for it as restore.db. */
async function restoreBackup(backup: string): Promise<Output<'restoreBackup'>> {
  const api = await openApi().catch((error: unknown) => {
    if (!(error instanceof CarryoverError) || error.code !== 'newer_format') throw error;
  });
  if (api) return api.restoreBackup({ backup });
  const path = resolve(homeFolder(), 'backups', backup);
  if (!existsSync(path)) throw notFound('backup', path);
  copyFileSync(path, join(homeFolder(), 'restore.db'));
  const started = await openApi();
  return { facts: (await started.listFacts({ limit: 1 })).total, sessions: (await started.stats()).sessions };
}

async function restore(given: string, options: Printing): Promise<void> {
  await confirm(
    options,
    `Replace all memories with those in ${given}? The present ones are backed up first.`,
  );
  const backup = existsSync(given) ? resolve(given) : given;
  const reply = await whileBusy('Restoring', restoreBackup(backup));
  report(options, reply, `Restored ${count(reply.facts, 'fact')} and ${count(reply.sessions, 'session')}.`);
}

export function addBackupCommands(program: Command): void {
  define(program, 'backup', 'Back the database up now.', 'backup').action(backUp);
  const backups = group(program, 'backups', 'List and restore backups.', 'backups');
  define(backups, 'list', 'List backups, newest first.', 'backups list').action(list);
  define(
    backups,
    'restore <backup>',
    'Replace the database with a backup, given by name or path. The present one is backed up first.',
    'backups restore ./memory-copy.db',
  )
    .addOption(yesOption())
    .action(restore);
}

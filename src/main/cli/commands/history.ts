import type { Command } from 'commander';
import { notFound } from '../../../shared/errors.ts';
import { confirm } from '../input/ask.ts';
import { findFactId } from '../input/fact-id.ts';
import { count, table, when } from '../output/format.ts';
import { define, wholeNumber, yesOption } from '../input/options.ts';
import { openApi } from '../service.ts';
import { type Printing, report } from '../output/terminal.ts';

async function history(typed: string, options: Printing): Promise<void> {
  const api = await openApi();
  const reply = await api.factVersions({ id: await findFactId(api, typed) });
  const rows = reply.versions.map(({ version, at, author, reason, text }) => [
    version,
    when(at),
    author,
    reason,
    text,
  ]);
  report(options, reply, table(rows));
}

async function rollback(id: string, wanted: string, options: Printing, command: Command): Promise<void> {
  if (!/^v?[1-9]\d*$/i.test(wanted))
    command.error(`error: "${wanted}" is not a version. See: carryover history ${id}`);
  const version = wholeNumber(1)(wanted.replace(/^v/i, ''));
  const api = await openApi();
  const reply = await api.rollbackFact({ id: await findFactId(api, id), version });
  report(options, reply, `Version ${version} is back, as version ${reply.fact.version}: ${reply.fact.text}`);
}

async function forget(typed: string, options: Printing & { erase?: boolean; yes?: boolean }): Promise<void> {
  const api = await openApi();
  const { id, text } = (await api.getFact({ id: await findFactId(api, typed) })).fact;
  if (options.erase) await confirm(options, `Erase "${text}" for good, from backups too?`);
  const reply = await api.forgetFact({ id, erase: options.erase });
  const said = options.erase
    ? `Erased ${id}.`
    : `Forgot: ${text}\nBring it back with: carryover restore ${id}`;
  report(options, reply, said);
}

async function restore(typed: string, options: Printing): Promise<void> {
  const api = await openApi();
  const reply = await api.editFact({ id: await findFactId(api, typed), status: 'active' });
  report(options, reply, `Restored: ${reply.fact.text}`);
}

async function undo(batch: string, options: Printing): Promise<void> {
  const reply = await (await openApi()).undo({ batch });
  if (reply.undone + reply.skipped === 0) throw notFound('change to facts with the id', batch);
  report(
    options,
    reply,
    `Took back the changes to ${count(reply.undone, 'fact')}.`,
    reply.skipped > 0 && `Left ${count(reply.skipped, 'fact')} that changed again since.`,
  );
}

export function addHistoryCommands(program: Command): void {
  define(
    program,
    'history <id>',
    "List a fact's versions, with who made each and why.",
    'history f_3k9d2m7q1xab',
  ).action(history);
  define(
    program,
    'rollback <id> <version>',
    'Bring back an earlier version of a fact, as its newest.',
    'rollback f_3k9d2m7q1xab 1',
  ).action(rollback);
  define(
    program,
    'forget <id>',
    'Stop using a fact. It can be restored unless it is erased. The mark that it has in a memory block serves as its id.',
    'forget f_3k9d2m7q1xab',
    'forget 1xab',
  )
    .option('--erase', 'remove every trace of it, from backups too')
    .addOption(yesOption())
    .action(forget);
  define(
    program,
    'restore <id>',
    'Make a forgotten or archived fact active again.',
    'restore f_3k9d2m7q1xab',
  ).action(restore);
  define(
    program,
    'undo <batch>',
    'Take back what one edit, session or job did to facts. Give the id that it printed.',
    'undo b_7h2c9w4r5tnd',
  ).action(undo);
}

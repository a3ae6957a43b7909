import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ImportFormat } from '../../../shared/api/transfer.ts';
import { IMPORT_FORMATS } from '../../../shared/import-formats.ts';
import { confirm } from '../input/ask.ts';
import { count, size, table, when } from '../output/format.ts';
import { describeImport, importPath } from '../steps/import.ts';
import {
  choiceOption,
  define,
  group,
  parseProject,
  type ProjectOptions,
  yesOption,
} from '../input/options.ts';
import { whileBusy } from '../output/progress.ts';
import { openApi } from '../service.ts';
import { type Printing, report } from '../output/terminal.ts';

async function start(
  path: string,
  options: ProjectOptions & { dryRun?: boolean; format?: ImportFormat },
): Promise<void> {
  const { project, dryRun, format } = options;
  await importPath(
    await openApi(),
    { path: resolve(path), project, folder: process.cwd(), dryRun, format },
    options,
  );
}

async function list(options: Printing): Promise<void> {
  const reply = await (await openApi()).listImports();
  const rows = reply.imports.map(({ id, startedAt, state, dryRun, counts, path }) => [
    id,
    when(startedAt),
    dryRun ? `${state} (dry run)` : state,
    `${count(counts.sessions, 'session')}, ${count(counts.facts, 'fact')}`,
    path,
  ]);
  report(options, reply, table(rows) || 'No imports yet.');
}

async function find(options: Printing): Promise<void> {
  const reply = await whileBusy('Looking', (await openApi()).findHistories());
  const rows = reply.histories.map(({ format, files, bytes, path }) => [
    format,
    count(files, 'file'),
    size(bytes),
    path,
  ]);
  report(
    options,
    reply,
    table(rows) || 'No histories found.',
    rows.length > 0 && '\nImport one with: carryover import PATH',
  );
}

async function cancel(id: string, options: Printing): Promise<void> {
  const run = await (await openApi()).cancelImport({ id });
  report(options, run, describeImport(run));
}

async function undo(id: string, options: Printing): Promise<void> {
  const api = await openApi();
  await confirm(options, `Take back what was imported from ${(await api.getImport({ id })).path}?`);
  const run = await whileBusy('Undoing', api.undoImport({ id }));
  report(options, run, `Took back the import of ${run.path}.`);
}

export function addImportCommands(program: Command): void {
  define(
    program,
    'import <path>',
    'Import chat histories, memories or rules from a file or folder. Ctrl-C cancels; importing again adds nothing twice.',
    'import ~/.claude/projects --dry-run',
    'import chatgpt-export.zip --project personal',
  )
    .option('-p, --project <project>', 'put everything here, whatever project the file names', parseProject)
    .option('--dry-run', 'count and preview, and store nothing')
    .addOption(choiceOption('--format <format>', 'detected unless given', IMPORT_FORMATS))
    .action(start);
  const imports = group(
    program,
    'imports',
    'Find histories to import; list, cancel and undo imports.',
    'imports find',
  );
  define(imports, 'list', 'List recent imports.', 'imports list').action(list);
  define(
    imports,
    'find',
    "Look for other assistants' histories on this machine. It reads only names and sizes.",
    'imports find',
  ).action(find);
  define(
    imports,
    'cancel <id>',
    'Stop an import. What it stored stays.',
    'imports cancel i_2b6t9y3f7rka',
  ).action(cancel);
  define(imports, 'undo <id>', 'Take back what an import stored.', 'imports undo i_2b6t9y3f7rka')
    .addOption(yesOption())
    .action(undo);
}

import { createReadStream, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import type { Output } from '../../../shared/api/index.ts';
import type { ExportFormat } from '../../../shared/api/transfer.ts';
import { confirm } from '../input/ask.ts';
import { count, size, when } from '../output/format.ts';
import {
  choiceOption,
  define,
  projectOf,
  projectOption,
  type ProjectOptions,
  yesOption,
} from '../input/options.ts';
import { whileBusy } from '../output/progress.ts';
import { openApi } from '../service.ts';
import { report } from '../output/terminal.ts';

interface ExportOptions extends ProjectOptions {
  format?: ExportFormat;
}

async function write(
  path: string,
  format: ExportFormat,
  options: ExportOptions,
): Promise<Output<'exportTo'>> {
  const api = await openApi();
  const place = format === 'full' ? { project: options.project } : projectOf(options);
  return whileBusy('Exporting', api.exportTo({ path, format, ...place }));
}

async function writeToPipe(format: ExportFormat, options: ExportOptions): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'carryover-export-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const { path } = await write(join(folder, 'export'), format, options);
  await pipeline(createReadStream(path), process.stdout, { end: false });
}

async function exportMemories(file: string | undefined, options: ExportOptions): Promise<void> {
  const format =
    options.format ?? (/\.md$/i.test(file ?? '') ? 'markdown' : options.project ? 'team' : 'full');
  if ((file ?? '-') === '-' && !options.json && !process.stdout.isTTY) return writeToPipe(format, options);
  // Not the current folder, where it could be committed by accident.
  const stamp = when(new Date().toISOString()).replace(/[ :]/g, '-');
  const path =
    file && file !== '-'
      ? resolve(file)
      : join(homedir(), `carryover-${stamp}.${format === 'markdown' ? 'md' : 'jsonl'}`);
  if (existsSync(path)) await confirm(options, `Replace ${path}?`);
  const reply = await write(path, format, options);
  report(
    options,
    reply,
    `Wrote ${count(reply.facts, 'fact')} and ${count(reply.sessions, 'session')} to ${reply.path} (${size(reply.bytes)}).`,
  );
}

export function addExportCommands(program: Command): void {
  define(
    program,
    'export [file]',
    'Export everything, or one project. Without a file it writes into a pipe, or else to your home folder.',
    'export everything.jsonl',
    'export --format team team-memory.jsonl',
    'export --project shop shop.md',
  )
    .addOption(
      choiceOption('--format <format>', 'markdown for a .md file, team with --project, else full', [
        'full',
        'team',
        'markdown',
      ]),
    )
    .addOption(projectOption())
    .addOption(yesOption())
    .action(exportMemories);
}

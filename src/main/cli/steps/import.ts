import type { Input } from '../../../shared/api/index.ts';
import type { ImportRun } from '../../../shared/api/transfer.ts';
import type { Client } from '../../../shared/client.ts';
import { CarryoverError } from '../../../shared/errors.ts';
import { oneLine } from '../../../shared/one-line.ts';
import { INTERRUPTED } from '../input/ask.ts';
import { count, percent, section, table } from '../output/format.ts';
import { follow } from '../output/progress.ts';
import { type Printing, report } from '../output/terminal.ts';

function amounts({ counts }: ImportRun): string {
  const some = (['session', 'turn', 'fact'] as const).filter((unit) => counts[`${unit}s`] > 0);
  return some.map((unit) => count(counts[`${unit}s`], unit)).join(', ') || 'nothing new';
}

export function describeImport(run: ImportRun): string {
  const { id, state, dryRun, counts, projects } = run;
  const verb = state === 'cancelled' ? 'Cancelled after' : dryRun ? 'Would import' : 'Imported';
  const stored = !dryRun && counts.turns + counts.facts + counts.updated > 0;
  const skips = run.skips.map(({ file, line, reason }) => [line === null ? file : `${file}:${line}`, reason]);
  return [
    `${verb} ${amounts(run)}${projects.length > 0 ? ` (${oneLine(projects.join(', '), 200)})` : ''}.`,
    counts.updated > 0 && `Updated: ${count(counts.updated, 'fact')}.`,
    counts.known > 0 && `Already there: ${count(counts.known, 'memory', 'memories')}.`,
    counts.conflicts > 0 &&
      `Conflicts: ${counts.conflicts}. Settle them with: carryover review --all-projects`,
    stored && counts.pending > 0 && `To review: ${counts.pending}. Run: carryover review --import ${id}`,
    stored && `Undo with: carryover imports undo ${id}`,
    section(
      'For example',
      table(
        run.samples.map((sample) => [oneLine(sample, 120)]),
        '  ',
      ),
    ),
    section(`Skipped (${counts.skipped})`, table(skips, '  ')),
  ]
    .filter(Boolean)
    .join('\n');
}

/** Runs an import to its end with progress. Ctrl-C cancels it in the service too. */
export async function importPath(api: Client, input: Input<'startImport'>, options: Printing): Promise<void> {
  const { id } = await api.startImport(input);
  const cancel = (): void => void api.cancelImport({ id }).catch(() => {});
  process.once('SIGINT', cancel);
  const run = await follow(
    () => api.getImport({ id }),
    (now) =>
      now.state === 'waiting' || now.state === 'running'
        ? `Reading… ${percent(now.progress)}  ${amounts(now)}`
        : undefined,
  ).finally(() => process.off('SIGINT', cancel));
  if (run.state === 'failed')
    throw new CarryoverError(422, 'import_failed', run.error ?? 'The import failed.');
  report(options, run, describeImport(run));
  if (run.state === 'cancelled') process.exitCode = INTERRUPTED;
}

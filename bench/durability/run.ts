import { parseArgs } from 'node:util';
import { printTable } from '../harness.ts';
import { runFullDisk } from './full-disk.ts';
import { runKills } from './kills.ts';
import { runLargeImport } from './large-import.ts';
import { simulateUse } from './years.ts';

const USAGE =
  'Usage: node bench/durability/run.ts kills [200] [SEED] | years [730] | import [500] | full-disk FOLDER';
const MOST_GROWTH = 1.5;
const [part, given, seed = 1] = parseArgs({ allowPositionals: true }).positionals;
const sizeOr = (usual: number): number => Number(given ?? usual);
const megabytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(1);

function report({ faults, ...figures }: { faults: string[]; [figure: string]: unknown }): void {
  console.log({ ...figures, faults });
  if (faults.length > 0) process.exitCode = 1;
}

if (part === 'kills') report(await runKills(sizeOr(200), Number(seed), 'built'));
else if (part === 'full-disk' && given) report(await runFullDisk(given));
else if (part === 'import') {
  const { run, ...figures } = await runLargeImport(sizeOr(500));
  report({ ...figures, ...run.counts, faults: run.error ? [run.error] : [] });
} else if (part === 'years') {
  const { snapshots, faults } = await simulateUse({
    days: sizeOr(730),
    promptsADay: 12,
    factsADay: 3,
    every: 73,
    timed: 100,
  });
  printTable('Daily use', [
    [
      'Day',
      'Facts',
      'Active',
      'Turns',
      'Live',
      'Receipts',
      'Database MB',
      'Vectors MB',
      'Backups MB',
      ...Object.keys(snapshots[0]?.recallMs ?? {}).map((kind) => `CPU ms: ${kind}`),
    ],
    ...snapshots.map(({ day, facts, activeFacts, turns, liveTurns, receipts, bytes, recallMs }) => [
      ...[day, facts, activeFacts, turns, liveTurns, receipts].map(String),
      ...[bytes.database, bytes.vectors, bytes.backups].map(megabytes),
      ...Object.values(recallMs).map((ms) => ms.toFixed(1)),
    ]),
  ]);
  // The live set has its full size by the second snapshot.
  const [, settled] = snapshots;
  const growth = Object.entries(settled?.recallMs ?? {}).map(([kind, ms]) => ({
    kind,
    times: Number((snapshots.at(-1)!.recallMs[kind]! / ms).toFixed(2)),
  }));
  for (const { kind, times } of growth)
    if (times > MOST_GROWTH) faults.push(`recall for "${kind}" prompts came to take ${times} times as long`);
  report({ growth, faults });
} else throw new Error(USAGE);

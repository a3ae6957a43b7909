import type { Command } from 'commander';
import { table } from '../output/format.ts';
import { define } from '../input/options.ts';
import { type Printing, report } from '../output/terminal.ts';

async function doctor(options: Printing): Promise<void> {
  const { runChecks } = await import('../steps/checks.ts');
  const checks = await runChecks();
  const ok = checks.every(({ state }) => state !== 'fail');
  report(options, { ok, checks }, table(checks.map(({ state, name, message }) => [state, name, message])));
  if (!ok) process.exitCode = 1;
}

export function addDoctorCommands(program: Command): void {
  define(
    program,
    'doctor',
    'Check the service, models, index, clients and connections, and name the remedies. It exits 1 if a check fails.',
    'doctor',
  ).action(doctor);
}

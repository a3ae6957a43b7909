import { CarryoverError } from '../../../shared/errors.ts';
import { printable, type Printing } from '../output/terminal.ts';

export const INTERRUPTED = 130;

export function canAsk({ json }: Printing): boolean {
  return !json && process.stdin.isTTY && process.stderr.isTTY;
}

/** Reads one line, which starts out as `draft`. Ctrl-C and Ctrl-D end the command. */
export async function ask(question: string, draft: string = ''): Promise<string> {
  const { createInterface } = await import('node:readline/promises');
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  const leave = (): never => {
    process.stderr.write('\n');
    process.exit(INTERRUPTED);
  };
  reader.once('SIGINT', leave).once('close', leave);
  const answer = reader.question(printable(question));
  reader.write(printable(draft).replaceAll('\n', ' '));
  const line = await answer;
  reader.off('close', leave).close();
  return line.trim();
}

export async function askYes(question: string): Promise<boolean> {
  return /^(y|yes|是)$/i.test(await ask(`${question} [y/N] `));
}

/** Asks a person at a terminal before a step. A script has said what it wants by its flags. */
export async function confirm(options: Printing & { yes?: boolean }, question: string): Promise<void> {
  if (options.yes || !canAsk(options) || (await askYes(question))) return;
  throw new CarryoverError(409, 'cancelled', 'Nothing was changed.');
}

/** Erasing many memories cannot be undone, so here a script must say --yes. */
export async function confirmErasure(options: Printing & { yes?: boolean }, what: string): Promise<void> {
  if (!options.yes && !canAsk(options))
    throw new CarryoverError(400, 'unconfirmed', `This erases ${what} for good. Add --yes to go ahead.`);
  await confirm(options, `Erase ${what} for good, from backups too?`);
}

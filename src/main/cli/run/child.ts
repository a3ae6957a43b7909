import { spawn } from 'cross-spawn';
import { tell } from '../output/terminal.ts';

export type Ending = { code: number } | { signal: NodeJS.Signals };

const FORWARDED: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'];
const FROM_KEYBOARD = new Set(['SIGINT', 'SIGQUIT']);

/** Runs a command on this terminal, and outlives the signals that are meant for it. */
export function runChild(command: string, args: string[], env: NodeJS.ProcessEnv): Promise<Ending> {
  const child = spawn(command, args, { stdio: 'inherit', env });
  const atTerminal = process.stdin.isTTY || process.stderr.isTTY;
  // A terminal signals the child itself, and assistants take a second Ctrl-C as "quit".
  const forward = (signal: NodeJS.Signals): void =>
    void ((atTerminal && FROM_KEYBOARD.has(signal)) || child.kill(signal));
  for (const signal of FORWARDED) process.on(signal, forward);
  return new Promise<Ending>((resolve) => {
    child.once('exit', (code, signal) => resolve(signal ? { signal } : { code: code ?? 1 }));
    child.once('error', ({ code }: NodeJS.ErrnoException) => {
      tell(`error: ${command} ${code === 'ENOENT' ? 'was not found' : `cannot be run (${code})`}.`);
      // The codes that shells use.
      resolve({ code: code === 'ENOENT' ? 127 : 126 });
    });
  }).finally(() => FORWARDED.forEach((signal) => process.off(signal, forward)));
}

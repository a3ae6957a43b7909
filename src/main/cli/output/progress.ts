import { setTimeout as sleep } from 'node:timers/promises';
import { tell } from './terminal.ts';

const POLL = 200;
/** A log gets a line this often; a terminal rewrites one line all the time. */
const LOG_EVERY = 5000;

/** Asks for a state until `describe` has nothing more to say of it, and shows what it says meanwhile. */
export async function follow<State>(
  read: () => State | Promise<State>,
  describe: (state: State) => string | undefined,
): Promise<State> {
  const { stderr } = process;
  let loggedAt = Date.now() - LOG_EVERY + 1000;
  try {
    for (let pause = 25; ; pause = Math.min(POLL, pause * 2)) {
      const state = await read();
      const line = describe(state);
      if (line === undefined) return state;
      if (stderr.isTTY) stderr.write(`\r\x1b[K${line.slice(0, (stderr.columns || 80) - 1)}`);
      else if (Date.now() - loggedAt >= LOG_EVERY) {
        tell(line);
        loggedAt = Date.now();
      }
      await sleep(pause);
    }
  } finally {
    if (stderr.isTTY) stderr.write('\r\x1b[K');
  }
}

/** For work whose share done is unknown: shows how long it has run. */
export async function whileBusy<Result>(label: string, work: Promise<Result>): Promise<Result> {
  const startedAt = Date.now();
  let busy = true;
  const settle = (): boolean => (busy = false);
  work.then(settle, settle);
  await follow(
    () => Math.round((Date.now() - startedAt) / 1000),
    (seconds) => (busy ? `${label}… ${seconds} s` : undefined),
  );
  return work;
}

import type { Core } from './core.ts';
import { within } from './time.ts';

/** Steady prompts must not starve the work that gives way to them. */
const LONGEST_WAIT = 200;

/** What a user waits for. The recording of a long history gives way to prompts, and capture to both. */
type Work = 'prompt' | 'recording';

const createPending = (): Map<Promise<unknown>, Work> => new Map();

export function inForeground<Result>(
  core: Core,
  work: Promise<Result>,
  kind: Work = 'prompt',
): Promise<Result> {
  const pending = core.own(createPending);
  pending.set(work, kind);
  return work.finally(() => pending.delete(work));
}

/** A recall returns to the thread several times, and would queue behind a long write each time. Such a write awaits this. */
export async function giveWay(core: Core, to: Work[] = ['prompt']): Promise<void> {
  const pending = [...core.own(createPending)].flatMap(([work, kind]) => (to.includes(kind) ? [work] : []));
  if (pending.length > 0) await within(LONGEST_WAIT, Promise.allSettled(pending));
}

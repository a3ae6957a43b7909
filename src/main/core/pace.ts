import { setImmediate as breathe } from 'node:timers/promises';
import type { Core } from './core.ts';
import { giveWay } from './foreground.ts';

const SLICE_MS = 4;
const SLICE_ITEMS = 20;

/**
 * Long work shares the core's thread with recall. It awaits the result between its steps, which lets waiting
 * requests in every few milliseconds, and throws once the signal has aborted.
 */
export function createPacer(signal?: AbortSignal): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since >= SLICE_MS) {
      await breathe();
      since = performance.now();
    }
    signal?.throwIfAborted();
  };
}

/** Works through a list in short transactions, and gives the sum of what they give. */
export async function inSlices<Item>(
  core: Core,
  items: Item[],
  work: (slice: Item[]) => number | void,
  signal?: AbortSignal,
): Promise<number> {
  const pause = createPacer(signal);
  let sum = 0;
  for (let from = 0; from < items.length; from += SLICE_ITEMS) {
    await giveWay(core);
    sum += core.store.write(() => work(items.slice(from, from + SLICE_ITEMS))) ?? 0;
    await pause();
  }
  return sum;
}

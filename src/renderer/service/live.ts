import { create } from 'zustand';
import { watchChanges } from '../../shared/client.ts';
import { coalesce } from '../../shared/coalesce.ts';
import { CarryoverError } from '../../shared/errors.ts';
import type { ChangeEvent, Topic } from '../../shared/events.ts';
import { address } from './api.ts';
import { readAgain } from './read.ts';

type Link = 'connecting' | 'up' | 'down' | 'refused';

export const useLink = create<Link>(() => 'connecting');

const RETRY_MS = 1000;

/** Listens until the signal aborts, and connects again whenever the stream ends. */
async function listen(onEvent: (event: ChangeEvent) => void, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const error: unknown = await watchChanges(address, onEvent, signal).catch((fault: unknown) => fault);
    if (signal.aborted) return;
    if (error instanceof CarryoverError && error.status === 401) return useLink.setState('refused');
    useLink.setState('down');
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Keeps what the page shows up to date, and says in `useLink` how that is going. */
export function stayConnected(): void {
  const changed = new Set<Topic>();
  const refresh = coalesce(() => {
    const round = [...changed];
    changed.clear();
    return readAgain(round);
  });
  const onEvent = ({ topics }: ChangeEvent): void => {
    // A stream's first event has no topics. Anything may have changed while there was no stream.
    if (topics.length === 0 && useLink.getState() !== 'connecting') void readAgain();
    useLink.setState('up');
    for (const topic of topics) changed.add(topic);
    void refresh();
  };

  // A browser allows a host six connections. If hidden tabs kept theirs, the sixth tab could read nothing.
  let stream: AbortController | undefined;
  const followVisibility = (): void => {
    stream?.abort();
    stream = new AbortController();
    if (!document.hidden) void listen(onEvent, stream.signal);
  };
  document.addEventListener('visibilitychange', followVisibility);
  followVisibility();
}

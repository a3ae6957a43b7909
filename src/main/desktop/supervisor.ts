import type { ChildProcess } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { watchChanges } from '../../shared/client.ts';
import type { ChangeEvent } from '../../shared/events.ts';
import { homeFolder, readService, type ServiceInfo, serviceFile } from '../launch/home.ts';
import { ensureService, findService } from '../launch/start.ts';

export interface Supervisor {
  /** `up` on each connection to the service; `change` when it comes, goes or reports a change. */
  events: EventEmitter<{ up: []; change: [] }>;
  /** The address of the service that runs, or that ran last. */
  info(): ServiceInfo;
  isUp(): boolean;
  /** Whether quitting the app stops the service. It leaves one that something else started. */
  ownsService(): boolean;
  start(): Promise<void>;
  stop(): Promise<void>;
}

const FIRST_PAUSE = 500;
const LONGEST_PAUSE = 30_000;

/** Starts the service or attaches to it. After a crash it starts it again; after `carryover stop` it waits. */
export async function supervise(): Promise<Supervisor> {
  const home = homeFolder();
  const events: Supervisor['events'] = new EventEmitter();
  const stopping = new AbortController();
  let { child, info }: { child?: ChildProcess; info: ServiceInfo } = await ensureService();
  let up = true;
  let crashed = false;

  async function start(): Promise<void> {
    const started = await ensureService();
    info = started.info;
    child = started.child ?? child;
    crashed = false;
  }

  function hear({ topics }: ChangeEvent): void {
    up = true;
    if (topics.length === 0) events.emit('up');
    events.emit('change');
  }

  async function watch(): Promise<void> {
    for (let pause = FIRST_PAUSE; !stopping.signal.aborted;) {
      const since = Date.now();
      await watchChanges(info, hear, stopping.signal).catch(() => {});
      if (Date.now() - since > LONGEST_PAUSE) pause = FIRST_PAUSE;
      await sleep(FIRST_PAUSE);
      // fetch ends a stream that has been quiet for five minutes, so its end alone says nothing.
      const running = await findService(home);
      if (running) {
        info = running;
        crashed = false;
        continue;
      }
      if (up) {
        up = false;
        events.emit('change');
      }
      // A service that is asked to stop removes service.json; one that dies leaves it.
      crashed ||= !readService(home) && existsSync(serviceFile(home));
      if (!crashed) continue;
      await sleep(pause);
      pause = Math.min(pause * 2, LONGEST_PAUSE);
      if (!stopping.signal.aborted) await start().catch(console.error);
    }
  }

  const ownsService = (): boolean => child?.connected === true;
  void watch();
  return {
    events,
    info: () => info,
    isUp: () => up,
    ownsService,
    start,
    async stop() {
      stopping.abort();
      if (!child || !ownsService()) return;
      const exited = once(child, 'exit');
      child.disconnect();
      await exited;
    },
  };
}

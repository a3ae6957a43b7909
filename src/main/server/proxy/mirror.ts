import { LRUCache } from 'lru-cache';
import type { Gates } from '../../core/connections/gates.ts';
import { createRevisions, revisionOf } from '../../core/connections/revisions.ts';
import { type Mark, NO_TRAIL, type Trail } from '../../core/ledger/trail.ts';
import type { CallCore } from '../operations.ts';

type Key = Pick<Mark, 'anchor' | 'reply' | 'answer'>;

interface Trails {
  /** The blocks that this history has been given. */
  find(marks: Mark[]): Promise<Trail>;
  /** The trail of a turn that got no whole reply, and that the client has merged into the next message. */
  unanswered(marks: Mark[]): Trail | undefined;
  keep(mark: Key, trail: Trail): void;
}

/**
 * What the relaying thread remembers of the core's data, so that a request in a known conversation waits for nothing.
 * The core counts its changes in shared memory, so a revoked key or an erased memory is never served from here.
 */
export interface Mirror {
  gates(): Promise<Gates>;
  trails(): Trails;
}

const KEPT_TRAILS = 5000;
const KEPT_CHARACTERS = 16_000_000;

const keyOf = ({ anchor, reply, answer = '' }: Key): string => anchor + reply + answer;

function createTrails(call: CallCore): Trails {
  const kept = new LRUCache<string, Trail>({
    max: KEPT_TRAILS,
    maxSize: KEPT_CHARACTERS,
    sizeCalculation: ({ blocks }) => blocks.reduce((sum, { text }) => sum + text.length, 1),
  });
  const keep: Trails['keep'] = (mark, trail) => void kept.set(keyOf(mark), trail);
  return {
    keep,
    unanswered: (marks) =>
      marks.map(({ anchor }) => kept.get(anchor)).findLast((trail) => trail && !trail.answered),
    async find(marks) {
      const last = marks.at(-1);
      if (!last) return NO_TRAIL;
      const known = kept.get(keyOf(last));
      if (known) return known;
      // Replay is never skipped, so this waits however long the core takes.
      const trail = await call('findTrail', marks).catch(() => undefined);
      // With no reply yet, this history may still be sent as a turn, and be given a block.
      if (trail && last.reply) keep(last, trail);
      return trail ?? NO_TRAIL;
    },
  };
}

/** The value, made again whenever its revision has moved. */
function current<Value>(revision: () => number, make: () => Value): () => Value {
  let made: { revision: number; value: Value } | undefined;
  return () => {
    if (made?.revision !== revision()) made = { revision: revision(), value: make() };
    return made.value;
  };
}

export function createMirror(call: CallCore, port: number): Mirror {
  const revisions = createRevisions();
  const attached = call('attachProxy', { port, revisions });
  let failures = 0;
  const readGates = (): Promise<Gates> =>
    attached
      .then(() => call('readGates', undefined))
      .catch((error: unknown) => {
        failures++;
        throw error;
      });
  return {
    gates: current(() => revisionOf(revisions, 'gates') + failures, readGates),
    trails: current(
      () => revisionOf(revisions, 'ledger'),
      () => createTrails(call),
    ),
  };
}

import type { Core } from '../core.ts';
import { blocksOf, chainOf, findEntry } from './entry.ts';
import type { Placed } from './placed.ts';

/** A place in a history where the user spoke. All but `at` are hashes. */
export interface Mark {
  at: number;
  /** The history up to here. */
  anchor: string;
  said: string;
  /** The reply that follows, or ''. */
  reply: string;
  /** The last reply before the user spoke again, if that is another. Like chats often start with a like tool call. */
  answer?: string;
}

/** Every block that a conversation has been given, up to its last known turn. */
export interface Trail {
  entryId: string | null;
  /** Where that turn is. */
  at: number;
  blocks: Placed[];
  /** An erasure has changed a block that the provider has seen. */
  erased: boolean;
  /** The provider has replied to that turn in full. */
  answered?: boolean;
  /** That turn could not be written, and `entryId` is that of the one before. */
  unwritten?: boolean;
}

export const NO_TRAIL: Readonly<Trail> = { entryId: null, at: -1, blocks: [], erased: false };

/** The deepest known turn decides, as its entry names all that came before it. */
export function findTrail(core: Core, marks: Mark[]): Trail {
  for (const { anchor, reply, answer } of marks.toReversed()) {
    const newest = findEntry(core, 'anchor = ?', anchor);
    if (!newest) continue;
    const entry =
      (answer && findEntry(core, 'anchor = ? AND reply = ? AND answer = ?', anchor, reply, answer)) ||
      (reply && findEntry(core, 'anchor = ? AND reply = ?', anchor, reply)) ||
      newest;
    const chain = chainOf(core, entry);
    return {
      entryId: entry.id,
      at: entry.position,
      blocks: blocksOf(chain),
      erased: chain.some(({ erased }) => erased),
    };
  }
  return NO_TRAIL;
}

import { LIMITS } from '../../../shared/limits.ts';
import type { TurnRequest } from '../../core/ledger/turn-request.ts';
import { createTicket, takeTicket } from '../../core/ledger/ticket.ts';
import type { Mark, Trail } from '../../core/ledger/trail.ts';
import { newId } from '../../core/ids.ts';
import { within } from '../../core/time.ts';
import type { CallCore } from '../operations.ts';
import { wordsAt } from './classify.ts';
import { type Piece, replyAt } from './history.ts';

/** A sliding window is matched, and a prompt is read, against this many earlier turns. */
const TURNS_IN_VIEW = 200;
const PREVIOUS = { turns: 4, characters: 4000 };

export interface CoreAccess {
  call: CallCore;
  /** How long a turn waits for new memory, in milliseconds. */
  recallLimit: number;
}

export interface OpenedTurn {
  trail: Trail;
  /** Settles when the core is done with the turn, which may be after the request has left. */
  written: Promise<unknown>;
}

type Described = Pick<
  TurnRequest,
  'mark' | 'earlier' | 'words' | 'previous' | 'lastReply' | 'front' | 'firstFront' | 'parentId'
>;

/** What the core needs to know of a new turn and the history before it. */
export function describeTurn(pieces: Piece[], earlier: Mark[], mark: Mark, trail: Trail): Described {
  const message = pieces[mark.at]?.message ?? 0;
  const before = pieces.filter((piece) => piece.message < message);
  const replyEnd = before.findLastIndex(({ role }) => role === 'assistant');
  const replyStart = before.findLastIndex(({ role }, at) => at < replyEnd && role !== 'assistant') + 1;
  const isFront = ({ role, kind }: Piece): boolean => role === 'user' && kind !== 'result';
  return {
    mark,
    earlier: earlier.filter(({ at }) => at < replyEnd).slice(-TURNS_IN_VIEW),
    parentId: trail.entryId,
    words: wordsAt(pieces, mark, trail.at + 1).slice(0, LIMITS.turnText),
    previous: before
      .filter(({ role, kind, words }) => words || (role === 'assistant' && kind === 'text'))
      .slice(-PREVIOUS.turns)
      .map(({ role, value, words }) => ({ role, text: (words || value).slice(0, PREVIOUS.characters) })),
    lastReply: replyEnd < 0 ? '' : replyAt(pieces, replyStart),
    front: pieces.findIndex((piece, at) => at > trail.at && piece.message === message && isFront(piece)),
    firstFront: pieces.findIndex(isFront),
  };
}

/**
 * Asks the core for the turn's blocks, and goes on without them when it is late or fails.
 * Whichever thread takes the ticket first decides, so the ledger never holds a block that was not sent.
 */
export async function openTurn(
  { call, recallLimit }: CoreAccess,
  turn: Omit<TurnRequest, 'id' | 'ticket' | 'dueAt'>,
  before: Trail,
): Promise<OpenedTurn> {
  const id = newId('e');
  const ticket = createTicket();
  const trail: Trail = { ...before, unwritten: false, answered: false, entryId: id, at: turn.mark.at };
  const written = call('openTurn', { ...turn, id, ticket, dueAt: Date.now() + recallLimit }).catch(() => {
    Object.assign(trail, { entryId: before.entryId, unwritten: true });
    return [];
  });
  const blocks = (await within(recallLimit, written)) ?? (takeTicket(ticket) ? [] : await written);
  trail.blocks = [...before.blocks, ...blocks];
  return { trail, written };
}

import type { IncomingHttpHeaders } from 'node:http';
import { LIMITS } from '../../../shared/limits.ts';
import type { Gate } from '../../core/connections/gates.ts';
import { NO_TRAIL, type Trail } from '../../core/ledger/trail.ts';
import type { Admitted } from './admit.ts';
import { callerOf, foldersOf } from './caller.ts';
import { isSideRequest, newTurnOf } from './classify.ts';
import type { Reply } from './formats/format.ts';
import { OLLAMA_CONTEXT } from './formats/ollama.ts';
import { digest, marksOf, type Piece, piecesOf, replyDigest, withoutThinking } from './history.ts';
import type { Mirror } from './mirror.ts';
import type { Forward } from './relay.ts';
import { readReply } from './reply.ts';
import type { ChatRequest } from './request.ts';
import { BINDING_BETA, dropStaleThinking, placeBlocks, splice } from './splice.ts';
import { type CoreAccess, describeTurn, openTurn } from './turn.ts';

export interface Incoming extends Admitted {
  request: ChatRequest;
  headers: IncomingHttpHeaders;
}

type Changes = Pick<Forward, 'body' | 'headers' | 'onReply'>;

/** The share of a small context that memory may take. */
const CONTEXT_SHARE = 0.15;

function budgetOf({ chat }: ChatRequest, gate: Gate): number | undefined {
  const context = chat.context ?? (gate.preset === 'ollama' ? OLLAMA_CONTEXT : undefined);
  return context && Math.floor(context * CONTEXT_SHARE);
}

/** No changes when there is nothing to add, so that the request goes on byte for byte. */
function withBlocks({ request, headers, gate }: Incoming, pieces: Piece[], trail: Trail): Changes {
  const binding = trail.erased ? dropStaleThinking(request) : [];
  const insertions = [...placeBlocks(request, pieces, trail.blocks, budgetOf(request, gate)), ...binding];
  if (insertions.length === 0) return {};
  const betas = new Set([...String(headers['anthropic-beta'] ?? '').split(','), BINDING_BETA]);
  return {
    body: splice(request.bytes, insertions),
    headers: {
      'content-encoding': undefined,
      ...(binding.length > 0 && { 'anthropic-beta': [...betas].filter(Boolean).join(',') }),
    },
  };
}

/** The one path of every chat request: replay earlier blocks, add one for a new human turn, and record the reply. */
export async function prepareChat(core: CoreAccess, mirror: Mirror, incoming: Incoming): Promise<Changes> {
  const { request, headers, gate, pathname } = incoming;
  const { chat, format } = request;
  const caller = callerOf(headers, incoming.project);
  const folders = foldersOf(chat);
  const scope = digest(JSON.stringify([gate.id, gate.private, caller.owner, caller.project]));
  const held = chat.held && digest(scope + chat.held.id);
  const pieces = piecesOf(chat.messages);
  const marks = marksOf(pieces, digest(JSON.stringify([scope, folders[0], held])));
  const side = !format.chatPath.test(pathname) || isSideRequest(request, headers, folders.length > 0);
  const mark = side ? undefined : newTurnOf(pieces, marks);
  const earlier = marks.filter(({ at }) => !mark || pieces[at]?.message !== pieces[mark.at]?.message);

  const trails = mirror.trails();
  const before = held
    ? NO_TRAIL
    : (trails.unanswered(marks.slice(earlier.length, -1)) ?? (await trails.find(earlier)));
  if (side) return withBlocks(incoming, pieces, before);

  const turn = mark && {
    ...describeTurn(pieces, earlier, mark, before),
    ...caller,
    connectionId: gate.id,
    folder: folders.at(-1),
    held,
    budget: budgetOf(request, gate),
  };
  const { trail, written } = turn
    ? await openTurn(core, turn, before)
    : { trail: before, written: undefined };
  if (mark) trails.keep({ anchor: mark.anchor, reply: '' }, trail);

  async function noteReply({ id, text, call: toolCall, done, usage }: Reply): Promise<void> {
    const reply = replyDigest(text, toolCall);
    const answer = done && toolCall === undefined ? withoutThinking(text).slice(0, LIMITS.turnText) : '';
    const last = marks.at(-1);
    if (mark) trails.keep({ anchor: mark.anchor, reply }, Object.assign(trail, { answered: done }));
    else if (last?.reply && answer) trails.keep({ ...last, answer: reply }, trail);
    await written;
    if (trail.unwritten || !(mark || answer || held)) return;
    await core.call('closeTurn', {
      connectionId: gate.id,
      entryId: trail.entryId,
      ...caller,
      held,
      heldAs: chat.held?.isConversation ? held : id ? digest(scope + id) : undefined,
      reply,
      isFirst: mark !== undefined,
      answer,
      usage,
    });
  }

  return {
    ...withBlocks(incoming, pieces, trail),
    // The client has its reply by now, and the core reports its own faults in the status.
    onReply: (chunks, replyHeaders) =>
      void readReply(format, chunks, replyHeaders)
        .then(noteReply)
        .catch(() => {}),
  };
}

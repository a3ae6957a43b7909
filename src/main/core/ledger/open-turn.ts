import { noteProblem } from '../connections/gates.ts';
import { isClaimedByHooks } from '../connections/hooked.ts';
import { type ConnectionRow, getConnectionRow } from '../connections/row.ts';
import type { Core } from '../core.ts';
import { newId } from '../ids.ts';
import { openProject } from '../projects/resolve.ts';
import type { Ask } from '../recall/ask.ts';
import { stripBlocks } from '../recall/block.ts';
import { RECALL_LIMIT } from '../recall/limit.ts';
import { writeReceipt } from '../recall/receipts/write.ts';
import { findCallerSession } from '../sessions/row.ts';
import { blocksOf, chainOf, type Entry, insertEntry } from './entry.ts';
import { carriedBlocks, findLineage, findTwin, type Lineage } from './lineage.ts';
import { place, type Placed, withinBudget } from './placed.ts';
import { type Outcome, recallForTurn } from './recall-turn.ts';
import { recordSaid } from './record.ts';
import { takeTicket } from './ticket.ts';
import type { TurnRequest } from './turn-request.ts';

/** All that is known of a turn before recall. */
interface Plan extends Lineage {
  turn: TurnRequest;
  connection: ConnectionRow;
  conversation: string;
  twin?: Entry;
  carried: Placed[];
  ask: Ask;
}

const MISSED = {
  late: `Recall took more than ${RECALL_LIMIT} ms, so the last proxied request went on without new memory. If this stays, run: carryover doctor`,
  failed:
    'Recall failed, so the last proxied request went on without new memory. The details are in service.log.',
};

function modelProblem(core: Core, outcome: Outcome): string | undefined {
  if (typeof outcome === 'string' || outcome.search === 'hybrid' || !core.vectors.model()) return undefined;
  return 'The embedding model did not answer in time, so the last proxied request was matched by keywords alone. If this stays, restart Carryover.';
}

function planTurn(core: Core, turn: TurnRequest): Plan {
  const connection = getConnectionRow(core.store, turn.connectionId);
  const lineage = findLineage(core, turn);
  const { parent, after } = lineage;
  const inherited = turn.project || turn.folder ? undefined : after?.projectId;
  const projectId = connection.projectId ?? inherited ?? openProject(core, turn);
  const twin = findTwin(core, turn, lineage, projectId);
  const conversation = turn.session ?? (twin ?? after)?.conversation ?? newId('chat');
  const audience = { projectId, owner: turn.owner, private: connection.private === 1 };
  const sessionId = findCallerSession(core, audience, conversation)?.id;
  const chain = chainOf(core, parent);
  const carried = carriedBlocks(core, turn, lineage);
  const ask: Ask = {
    audience: { ...audience, sessionId },
    query: stripBlocks(turn.words),
    previous: turn.held ? undefined : turn.previous,
    opening: !chain.some(({ opened }) => opened),
    has: withinBudget([...blocksOf(chain), ...carried], turn.budget).flatMap(({ given }) => given),
    compacted: sessionId !== undefined && !twin && (!parent || chain[0]?.afterId !== null),
    door: connection.name,
    budget: turn.budget,
  };
  return { ...lineage, turn, connection, conversation, twin, carried, ask };
}

function blocksFor({ turn, parent, after, twin, carried }: Plan, outcome: Outcome | undefined): Placed[] {
  if (outcome === 'retry') return blocksOf(twin ? [twin] : []);
  if (typeof outcome !== 'object') return carried;
  // Behind a history that the provider has answered, only the new message may change.
  const front = !parent && (after || !turn.lastReply) ? turn.firstFront : turn.front;
  return [
    ...place(outcome.opening, front, null),
    ...carried,
    ...place(outcome.prompt, turn.mark.at, turn.mark.said),
  ];
}

function writeTurn(core: Core, plan: Plan, records: boolean, recalled: Outcome | undefined): Placed[] {
  const { turn, connection, conversation, parent, after, twin, ask } = plan;
  const speaking = { connectionId: connection.id, audience: ask.audience, conversation };
  const sessionId = records
    ? (twin?.sessionId ?? recordSaid(core, speaking, { role: 'user', text: turn.words }))
    : null;
  const inTime = takeTicket(turn.ticket);
  const outcome = inTime ? recalled : recalled && 'late';
  const blocks = inTime ? blocksFor(plan, outcome) : [];
  const missed = outcome === 'late' || outcome === 'failed' ? MISSED[outcome] : undefined;
  const asked = { ...ask, audience: { ...ask.audience, sessionId: sessionId ?? ask.audience.sessionId } };
  const receiptId = outcome === 'retry' ? twin?.receiptId : outcome && writeReceipt(core, asked, outcome);
  insertEntry(core, {
    id: turn.id,
    connectionId: connection.id,
    projectId: ask.audience.projectId,
    conversation,
    sessionId,
    parentId: parent?.id ?? null,
    afterId: after?.id ?? null,
    rootId: parent?.rootId ?? turn.id,
    anchor: turn.mark.anchor,
    said: turn.mark.said,
    position: turn.mark.at,
    receiptId: (!missed && receiptId) || null,
    opened: Number(Boolean(ask.opening && outcome && !missed)),
    at: core.now(),
    blocks: JSON.stringify(blocks),
  });
  core.store.run(
    'UPDATE connections SET lastRequestAt = @now, lastInjectedAt = iif(@injected, @now, lastInjectedAt) WHERE id = @id',
    { now: core.now(), injected: Number(blocks.length > 0), id: connection.id },
  );
  if (outcome) noteProblem(core, { area: 'proxy', message: missed ?? modelProblem(core, outcome) });
  return blocks;
}

/**
 * Recalls for a new human turn and records it, and gives the blocks to add once they are on disk.
 * A turn that gets none has an entry too, so that it is never taken for a like turn that had one.
 */
export async function openTurn(core: Core, turn: TurnRequest): Promise<Placed[]> {
  const plan = planTurn(core, turn);
  const { connection, ask, twin } = plan;
  const hooked = turn.session !== undefined && isClaimedByHooks(core, turn.session);
  const active = !hooked && !core.config.get().paused;
  const outcome = active && connection.inject ? await recallForTurn(core, ask, turn, twin) : undefined;
  return core.store.write(() => {
    if (hooked && connection.private)
      core.store.run('UPDATE sessions SET private = 1 WHERE externalId = ?', turn.session);
    // A client that asks several models at once sends the turn again while recall is still at work.
    const overtaken = !twin && findTwin(core, turn, plan, ask.audience.projectId);
    return writeTurn(
      core,
      overtaken ? planTurn(core, turn) : plan,
      active && connection.record === 1,
      outcome,
    );
  });
}

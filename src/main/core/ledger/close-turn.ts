import type { Usage } from '../../../shared/api/recall.ts';
import { getConnectionRow } from '../connections/row.ts';
import type { Core } from '../core.ts';
import { projectFilter } from '../projects/resolve.ts';
import { addUsage } from '../recall/receipts/write.ts';
import { audienceOf, findSessionRow } from '../sessions/row.ts';
import { type Entry, findEntry } from './entry.ts';
import { recordSaid } from './record.ts';

/** A reply that has been relayed. */
export interface TurnReply {
  connectionId: string;
  entryId: string | null;
  session?: string;
  owner: string;
  project?: string;
  /** Hashes of the provider's ids for the history before and after this reply. */
  held?: string;
  heldAs?: string;
  /** Its hash. */
  reply: string;
  /** It follows the user's words directly, and not a tool's result. */
  isFirst: boolean;
  /** Its text if it ends the turn; '' if it calls a tool or was cut off. */
  answer: string;
  usage: Usage;
}

function entryOf(core: Core, heard: TurnReply): Entry | undefined {
  const { entryId, held, session, connectionId, owner, project } = heard;
  if (entryId) return findEntry(core, 'id = ?', entryId);
  if (held) return findEntry(core, 'heldAs = ?', held);
  // A compaction in the middle of a tool loop leaves nothing of the turn in the history.
  // Callers choose their session ids, so two users or projects may have the same one.
  const named = getConnectionRow(core.store, connectionId).projectId ?? projectFilter(core, { project });
  return findEntry(
    core,
    `conversation = @session AND connectionId = @connectionId AND projectId = coalesce(@named, projectId)
     AND coalesce((SELECT owner FROM sessions WHERE id = sessionId), @owner) = @owner`,
    { session: session ?? null, connectionId, named: named ?? null, owner },
  );
}

function recordAnswer(core: Core, entry: Entry, { reply, answer, connectionId }: TurnReply): void {
  const session = entry.sessionId && findSessionRow(core, entry.sessionId);
  if (!session || core.config.get().paused || !getConnectionRow(core.store, connectionId).record) return;
  const regenerated = findEntry(
    core,
    'said = ? AND answer = ? AND sessionId = ? AND afterId IS ?',
    entry.said,
    reply,
    session.id,
    entry.afterId,
  );
  const speaking = { connectionId, audience: audienceOf(session), conversation: session.externalId };
  if (!regenerated) recordSaid(core, speaking, { role: 'assistant', text: answer });
}

export function closeTurn(core: Core, heard: TurnReply): void {
  const entry = entryOf(core, heard);
  if (!entry) return;
  const { reply, answer, isFirst, usage, heldAs } = heard;
  core.store.write(() => {
    if (answer) recordAnswer(core, entry, heard);
    core.store.run(
      'UPDATE ledger SET reply = ?, answer = ?, heldAs = ? WHERE id = ?',
      isFirst ? reply : entry.reply,
      answer ? reply : entry.answer,
      heldAs,
      entry.id,
    );
    if (isFirst && entry.receiptId && usage.input !== undefined) addUsage(core, entry.receiptId, usage);
  });
}

import type { HookEvent, HookReply } from '../../../shared/api/clients.ts';
import { type HookSession, keepHeld } from '../../core/hooks/session.ts';
import type { Core } from '../../core/core.ts';
import type { Ask } from '../../core/recall/ask.ts';
import { recallWithin } from '../../core/recall/in-time.ts';
import { RECALL_LIMIT } from '../../core/recall/limit.ts';
import { joinBlocks } from '../../core/recall/recall.ts';
import { writeReceipt } from '../../core/recall/receipts/write.ts';

/** Tokens. Claude Code takes 10,000 characters of a hook, and Codex about as many bytes. */
const BUDGET = 1600;

/** The memory that the session's context lacks for these words, which from now on it counts as having. */
export async function giveMemory(
  core: Core,
  event: HookEvent,
  session: HookSession,
  query: string,
): Promise<HookReply> {
  if (!session.inject) return {};
  const { audience, opened, compacted, given: has } = session;
  const ask: Ask = {
    audience,
    query,
    opening: !opened,
    has,
    compacted,
    door: event.client,
    budget: BUDGET,
  };
  const recalled = await recallWithin(core, ask, RECALL_LIMIT);
  // A reply that the hook no longer waits for reaches no context.
  if (typeof recalled === 'string' || Date.now() > (event.until ?? Infinity)) {
    writeReceipt(core, ask, recalled === 'failed' ? recalled : 'late');
    return {};
  }
  const block = joinBlocks(recalled);
  core.store.write(() => {
    const given = [...has, ...recalled.opening.given, ...recalled.prompt.given];
    keepHeld(core, session.externalId, { opened: true, compacted, given });
    if (block || query) writeReceipt(core, ask, recalled);
  });
  return block
    ? { hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext: block } }
    : {};
}

import { existsSync } from 'node:fs';
import type { HookEvent, HookReply } from '../../../shared/api/clients.ts';
import { ownWords } from '../../core/client-habits/own-words.ts';
import { noteActivity, notePaused } from '../../core/clients/activity.ts';
import { queueCatchUp } from '../../core/hooks/catch-up.ts';
import { type HookSession, keepHeld, openHookSession } from '../../core/hooks/session.ts';
import { isLastTurn, nameNextTurn } from '../../core/sessions/turn-ids.ts';
import { claimForHooks } from '../../core/connections/hooked.ts';
import type { Core } from '../../core/core.ts';
import { countReview } from '../../core/facts/review.ts';
import { endSession } from '../../core/sessions/end.ts';
import { recordTurns } from '../../core/sessions/record.ts';
import { within } from '../../core/time.ts';
import { missedFile } from '../../launch/missed.ts';
import { giveMemory } from './give.ts';

type Handler = (core: Core, event: HookEvent, session: HookSession) => HookReply | Promise<HookReply>;

/** Missed turns go in ahead of the present one, unless the transcript is too long to read in this time. */
const CATCH_UP_WAIT = 300;

/** Claude Code's other prompts come from a schedule, another session or a background task. */
const TYPED_SOURCES = ['user', 'sdk'];

function recordTurn(
  core: Core,
  { client }: HookEvent,
  session: HookSession,
  role: string,
  text: string,
): void {
  const { audience, externalId: id, record } = session;
  if (!record || !text || isLastTurn(core, audience.sessionId, { role, text })) return;
  const turn = { id: nameNextTurn(core, audience.sessionId, { role, text }), role, text };
  recordTurns(core, { audience, id, door: client, turns: [turn] });
}

function reviewNotice(core: Core, { audience }: HookSession): string | undefined {
  const { pending, conflicts } = countReview(core, audience.projectId);
  const total = pending + conflicts;
  if (total === 0) return undefined;
  return `Carryover: ${total} ${total === 1 ? 'memory waits' : 'memories wait'} for you. Run "carryover review".`;
}

const HANDLERS: Record<string, Handler> = {
  async SessionStart(core, event, session) {
    if (event.source === 'compact' || event.source === 'clear') {
      const emptied = { opened: false, compacted: true, given: [] };
      keepHeld(core, session.externalId, emptied);
      return giveMemory(core, event, { ...session, ...emptied }, '');
    }
    return { ...(await giveMemory(core, event, session, '')), systemMessage: reviewNotice(core, session) };
  },
  async UserPromptSubmit(core, event, session) {
    const words = ownWords(event.prompt ?? '');
    if (!words || !TYPED_SOURCES.includes(event.source ?? 'user')) return {};
    // Recall comes first, so that a prompt is not given itself.
    const reply = await giveMemory(core, event, session, words);
    recordTurn(core, event, session, 'user', words);
    return reply;
  },
  Stop(core, event, session) {
    recordTurn(core, event, session, 'assistant', event.last_assistant_message ?? '');
    return {};
  },
  SessionEnd(core, _event, { audience }) {
    endSession(core, audience.sessionId);
    return {};
  },
};

export async function handleHook(core: Core, event: HookEvent): Promise<HookReply> {
  const { client, session_id: id, hook_event_name: name } = event;
  const handler = Object.hasOwn(HANDLERS, name) ? HANDLERS[name] : undefined;
  // A subagent's prompts are a model's words.
  if (!handler || event.agent_id) return {};
  if (name === 'SessionStart' || name === 'UserPromptSubmit') claimForHooks(core, id);
  noteActivity(core, client);
  if (core.config.get().paused) {
    notePaused(core, client);
    return name === 'SessionStart'
      ? { systemMessage: 'Carryover is paused. Run "carryover resume" to go on.' }
      : {};
  }
  if (name === 'SessionStart') queueCatchUp(core);
  const missed = missedFile(core.home, id);
  if (existsSync(missed)) {
    core.jobs.queue('catch-up', missed);
    await within(CATCH_UP_WAIT, core.jobs.hurry('catch-up', missed));
  }
  return handler(
    core,
    event,
    openHookSession(core, event, name === 'SessionStart' && event.source !== 'compact'),
  );
}

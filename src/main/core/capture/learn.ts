import type { Audience, Core } from '../core.ts';
import { type Draft, learnFact, toStatement } from '../facts/save.ts';
import type { Change } from '../facts/write.ts';
import { isHollow } from '../redaction/redact.ts';
import { audienceOf, selectTurns, type SessionRow, type TurnRow } from '../sessions/row.ts';
import { importOfTurn } from '../transfer/imports.ts';
import { findOverturned } from '../updates/judge.ts';
import { closeTodos } from '../updates/todos.ts';
import { ABOUT_SELF } from './describe.ts';
import { type Captured, THRESHOLDS } from './draft.ts';
import { extractFacts } from './extract.ts';
import { flatten } from '../prose/patterns.ts';
import { ownLines } from '../prose/own-lines.ts';
import { PLAY_ENDS, PLAY_STARTS } from './pretence.ts';
import { acceptedProposal } from './proposal.ts';
import { takeBack } from './take-back.ts';
import { loadWeights } from './weights.ts';

/** The values of `turns.captured`. `model` and `room` name what the last reading lacked. */
export const CAPTURED = { unread: 0, done: 1, model: 2, room: 3 } as const;
/** How many passages of one turn are embedded while the user waits for an answer, and afterwards. */
const MOST_CANDIDATES = { live: 4, ended: 16 } as const;
const LOOK_BACK = 40;

const openingOf = (turn: TurnRow): string => flatten(turn.text.slice(0, 300));

/** Newest first. */
function turnsBefore(core: Core, turn: TurnRow, limit: number): TurnRow[] {
  return selectTurns(
    core,
    'sessionId = ? AND position < ? ORDER BY position DESC LIMIT ?',
    turn.sessionId,
    turn.position,
    limit,
  );
}

function spokenBefore(core: Core, turn: TurnRow): TurnRow[] {
  return turnsBefore(core, turn, LOOK_BACK).filter(({ role }) => role === 'user');
}

/** In a role-play or among several speakers, "I" may not be the user. */
function inContext(core: Core, turn: TurnRow, drafts: Captured[]): Captured[] {
  if (drafts.length === 0) return drafts;
  const spoken = [turn, ...spokenBefore(core, turn)];
  const frame = spoken.map(openingOf).find((flat) => PLAY_ENDS.test(flat) || PLAY_STARTS.test(flat));
  const isPlaying = frame !== undefined && !PLAY_ENDS.test(frame);
  const isOneOfMany =
    core.store.count(
      "SELECT 1 FROM turns WHERE sessionId = ? AND position BETWEEN ? AND ? AND role = 'user' AND name <> ?",
      turn.sessionId,
      turn.position - LOOK_BACK,
      turn.position + LOOK_BACK,
      turn.name,
    ) > 0;
  return drafts.map((draft) => ({
    ...draft,
    ...(isPlaying && { status: 'pending' }),
    ...((isPlaying || isOneOfMany) && { mayOverturn: false }),
    ...(isOneOfMany &&
      draft.scope === 'global' && { text: `${turn.name}: ${draft.text}`, scope: 'project', key: null }),
  }));
}

/** What a live turn does besides stating facts: it takes one back, closes a to-do or accepts a proposal. */
async function followUp(core: Core, audience: Audience, turn: TurnRow, change: Change): Promise<void> {
  takeBack(core, audience, turn, () => spokenBefore(core, turn), change);
  if (turn.captured !== CAPTURED.unread) return;
  await closeTodos(core, audience, ownLines(turn.text).join('\n'), change);
  const readReply = (): string | undefined =>
    turnsBefore(core, turn, 1).find(({ role }) => role === 'assistant')?.text;
  const proposal = acceptedProposal(turn.text, turn.at, readReply);
  if (!proposal) return;
  await learnFact(
    core,
    audience,
    { ...proposal, turnSeq: turn.seq },
    { ...change, reason: 'A proposal was accepted' },
  );
}

/**
 * A statement that overturns a fact in force is active, in that fact's scope: left in review, it would let the old fact
 * go on being injected. Only what users say of themselves can overturn a global fact.
 */
async function asChange(core: Core, audience: Audience, draft: Captured): Promise<Draft | undefined> {
  const isSettled = draft.status === 'active' && draft.scope !== 'global' && !ABOUT_SELF.test(draft.text);
  if (!draft.mayOverturn || isSettled || draft.scope === 'session' || isHollow(draft.text)) return undefined;
  const isPersonal = draft.scope === 'global' || ABOUT_SELF.test(draft.text);
  for (const scope of isPersonal ? (['project', 'global'] as const) : (['project'] as const)) {
    const changed: Draft = {
      ...draft,
      scope,
      status: 'active',
      confidence: Math.max(draft.confidence!, THRESHOLDS.embedded.active),
    };
    const statuses = (await findOverturned(core, toStatement(core, audience, changed))).map(
      ({ status }) => status,
    );
    if (statuses.includes('active')) return changed;
    // Review must not offer the old value alone.
    if (statuses.includes('pending') && draft.isWeak) return { ...draft, scope, status: 'pending' };
  }
  return undefined;
}

/** Old chats may no longer hold, so only their surest lasting statements are kept, for review. */
function fromHistory(drafts: Captured[]): Captured[] {
  return drafts
    .filter(({ status, persistence }) => status === 'active' && persistence === 'long')
    .map((draft) => ({ ...draft, status: 'pending', mayOverturn: false }));
}

/** Stores what one turn of the user's teaches, and gives the turn's new `captured` value. */
export async function learnFromTurn(core: Core, session: SessionRow, turn: TurnRow): Promise<number> {
  const { drafts, lacked } = await extractFacts(turn.text, turn.at, {
    weights: core.own(loadWeights),
    embed: (texts) => core.models.embed(texts, 'background'),
    expectsModel: core.models.state() === 'loading',
    mostCandidates: session.endedAt === null ? MOST_CANDIDATES.live : MOST_CANDIDATES.ended,
  });
  // The turn can be erased whenever the embedder runs.
  const isStored = (): boolean => core.store.count('SELECT 1 FROM turns WHERE seq = ?', turn.seq) > 0;
  if (!isStored()) return CAPTURED.done;

  const audience = audienceOf(session);
  const importId = importOfTurn(core, turn.seq);
  const change: Change = {
    author: importId ? 'import' : 'rule',
    reason: 'Said in a conversation',
    batch: importId ?? session.id,
    at: Math.min(turn.at, core.now()),
  };
  if (!importId) await followUp(core, audience, turn, change);
  const meant = inContext(core, turn, drafts);
  for (const draft of importId ? fromHistory(meant) : meant) {
    const kept = (await asChange(core, audience, draft)) ?? (draft.isWeak ? undefined : draft);
    if (kept && isStored()) await learnFact(core, audience, { ...kept, turnSeq: turn.seq }, change);
  }
  return CAPTURED[lacked ?? 'done'];
}

import { hash } from 'node:crypto';
import { LIMITS } from '../../../shared/limits.ts';
import type { Core } from '../core.ts';
import { withoutErased } from '../erasure/erased.ts';
import { shelveSession } from '../sessions/end.ts';
import { type NewTurn, type Recording, recordTurns } from '../sessions/record.ts';
import { findCallerSession, type SessionRow } from '../sessions/row.ts';
import { writeSummary } from '../sessions/summary.ts';
import { type Intake, noteProject, noteSample, noteSkip } from './intake.ts';
import { type Chat, skip } from './items.ts';
import { wasPaused } from './pauses.ts';
import { placeItem } from './place.ts';

/** One transaction redacts and indexes about this much, which takes a few milliseconds. */
const SLICE = { turns: 40, characters: 24_000 };
const MOST_TITLE = 200;

function* slicesOf(turns: NewTurn[]): Generator<NewTurn[]> {
  let slice: NewTurn[] = [];
  let characters = 0;
  for (const turn of turns) {
    slice.push(turn);
    characters += turn.text.length;
    if (slice.length < SLICE.turns && characters < SLICE.characters) continue;
    yield slice;
    [slice, characters] = [[], 0];
  }
  if (slice.length > 0) yield slice;
}

/** A hash, because an id that was cut out of the file's text keeps that text in memory. */
function markOf(session: string, turn: NewTurn): string {
  return hash('sha1', `${session} ${turn.id}`, 'base64');
}

/** A session that a live door recorded is this one, whichever project that door chose. */
function findSession({ core, request }: Intake, id: string): SessionRow | undefined {
  if (request.project) return undefined;
  return core.store.get("SELECT * FROM sessions WHERE externalId = ? AND owner = '' LIMIT 1", id);
}

function storeSlice({ core, id }: Intake, recording: Recording, isLive: boolean): number {
  return core.store.write(() => {
    const before = core.store.count('SELECT max(seq) FROM turns');
    const { sessionId, recorded } = recordTurns(core, recording);
    if (recorded === 0) {
      core.store.run('DELETE FROM sessions WHERE id = ? AND turnCount = 0 AND importId = ?', sessionId, id);
      return 0;
    }
    core.store.run('INSERT INTO importedTurns SELECT seq, ? FROM turns WHERE seq > ?', id, before);
    if (!isLive) {
      // Old chats are learned from by a job of their own, so that they never stand in line before a live one.
      shelveSession(core, sessionId);
      core.jobs.queue('learn', sessionId);
    }
    return recorded;
  });
}

export async function takeChat(intake: Intake, chat: Chat): Promise<void> {
  const { core, request, report } = intake;
  if (chat.turns.length === 0) return;
  const id = chat.id.slice(0, LIMITS.name);
  const elsewhere = findSession(intake, id);
  const audience = { projectId: elsewhere?.projectId ?? placeItem(intake, chat), owner: '', private: false };
  const session = elsewhere ?? findCallerSession(core, audience, id);
  const stored = new Set(core.store.column('SELECT externalId FROM turns WHERE sessionId = ?', session?.id));

  const isTranscript = intake.format !== 'chatgpt' && intake.format !== 'claude-ai';
  let at = chat.turns.find((turn) => turn.at)?.at;
  const fresh = chat.turns.flatMap((turn) => {
    at = turn.at ?? at;
    if (stored.has(turn.id) || intake.seen.has(markOf(id, turn))) report.counts.known++;
    else if (at && isTranscript && wasPaused(core, at))
      noteSkip(intake, skip(null, 'A turn was said while Carryover was paused.'));
    else if (turn.text.length <= LIMITS.turnText) return [{ ...turn, at }];
    else noteSkip(intake, skip(null, `A turn is longer than ${LIMITS.turnText} characters.`));
    return [];
  });
  const title = chat.title && withoutErased(core, chat.title.slice(0, MOST_TITLE), id);
  const isLive = session !== undefined && session.endedAt === null && session.turnCount > 0;
  const turnsBefore = report.counts.turns;
  for (const turns of slicesOf(fresh)) {
    await intake.pause();
    const isFirst = report.counts.turns === turnsBefore;
    if (request.dryRun) for (const turn of turns) intake.seen.add(markOf(id, turn));
    const recording = { audience, id, door: intake.format, importId: intake.id, title, turns };
    const recorded = request.dryRun ? turns.length : storeSlice(intake, recording, isLive);
    report.counts.turns += recorded;
    if (isFirst && recorded > 0) report.counts.sessions++;
  }
  if (report.counts.turns === turnsBefore) return;
  noteProject(intake, audience.projectId);
  noteSample(intake, title || (fresh[0]?.text ?? ''));
  const made = !session && chat.summary && findCallerSession(core, audience, id);
  const summary = made && withoutErased(core, (chat.summary ?? '').slice(0, LIMITS.factText), id);
  if (made && summary) writeSummary(core, made.id, summary, 'import');
}

/** Runs capture and the summary for one imported session, and waits for them, so that only one is ever in line. */
export async function learnFromSession(core: Core, sessionId: string): Promise<void> {
  core.store.write(() => {
    core.jobs.queue('capture', sessionId);
    core.jobs.queue('finish', sessionId);
  });
  await core.jobs.hurry('finish', sessionId);
}

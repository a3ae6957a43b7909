import { setImmediate as breathe } from 'node:timers/promises';
import { cleanText, openCleaner } from '../clean-text.ts';
import { oneLine } from '../../../shared/one-line.ts';
import type { Audience, Core } from '../core.ts';
import { withoutErased } from '../erasure/erased.ts';
import { giveWay } from '../foreground.ts';
import { newId } from '../ids.ts';
import { stripBlocks } from '../recall/block.ts';
import { reindex } from '../reindex.ts';
import { cleanName } from '../store/clean-name.ts';
import { MINUTE } from '../time.ts';
import { endSession } from './end.ts';
import { findCallerSession, getSessionRow, type SessionRow } from './row.ts';

export interface NewTurn {
  id: string;
  role: string;
  name?: string | null;
  text: string;
  at?: number | null;
}

export interface Recording {
  audience: Audience;
  /** The caller's own id of the session. */
  id: string;
  door: string;
  importId?: string;
  title?: string;
  turns: NewTurn[];
  end?: boolean;
}

const NOT_CONVERSATION = new Set(['system', 'developer', 'tool', 'function']);
/** What other chat formats call the two sides. */
const ROLES = new Map(Object.entries({ human: 'user', ai: 'assistant', model: 'assistant' }));
const CHECKPOINT = 5 * MINUTE;
const TITLE_LENGTH = 80;
/** About 40 ms of work. Smaller slices would spend their time on syncing the disk. */
const SLICE_TURNS = 250;

export function openSession(
  core: Core,
  { audience, id, door, importId }: Omit<Recording, 'turns'>,
): SessionRow {
  const known = findCallerSession(core, audience, id);
  if (known) return known;
  const sessionId = newId('s');
  core.store.run(
    `INSERT INTO sessions (id, projectId, owner, private, externalId, door, importId, startedAt, lastTurnAt)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    sessionId,
    audience.projectId,
    audience.owner,
    Number(audience.private),
    cleanName(id),
    door,
    importId,
    core.now(),
    core.now(),
  );
  return getSessionRow(core, sessionId);
}

function insertTurns(
  core: Core,
  session: SessionRow,
  turns: NewTurn[],
): { seq: number; at: number; opener: string }[] {
  const now = core.now();
  const next = core.store.count('SELECT max(position) + 1 FROM turns WHERE sessionId = ?', session.id);
  const clean = openCleaner(core);
  const stored = [];
  for (const turn of turns) {
    if (NOT_CONVERSATION.has(turn.role)) continue;
    const id = cleanName(turn.id);
    if (core.store.count('SELECT 1 FROM turns WHERE sessionId = ? AND externalId = ?', session.id, id))
      continue;
    const text = withoutErased(core, clean(stripBlocks(turn.text)).text, session.externalId);
    if (!text) continue;
    const at = turn.at ?? now;
    const role = ROLES.get(turn.role) ?? turn.role;
    const { lastInsertRowid } = core.store.run(
      'INSERT INTO turns (sessionId, position, externalId, role, name, at, storedAt, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
      session.id,
      next + stored.length,
      id,
      role,
      turn.name ? clean(turn.name).text : null,
      at,
      now,
      text,
    );
    stored.push({
      seq: Number(lastInsertRowid),
      at,
      opener: role === 'user' ? text : '',
    });
  }
  return stored;
}

/** Stores the turns that the session does not have yet, and queues their capture. Every door records through here. */
export function recordTurns(core: Core, recording: Recording): { sessionId: string; recorded: number } {
  return core.store.write(() => {
    const session = openSession(core, recording);
    const stored = insertTurns(core, session, recording.turns);
    if (stored.length > 0) {
      const title = recording.title
        ? cleanText(core, recording.title).text
        : oneLine(stored.find(({ opener }) => opener)?.opener ?? '', TITLE_LENGTH);
      const times = [
        ...stored.map(({ at }) => at),
        ...(session.turnCount > 0 ? [session.startedAt, session.lastTurnAt] : []),
      ];
      core.store.run(
        'UPDATE sessions SET title = ?, turnCount = turnCount + ?, startedAt = ?, lastTurnAt = ?, private = max(private, ?), endedAt = NULL WHERE id = ?',
        session.title || title.replace(/\s+/g, ' ').toWellFormed(),
        stored.length,
        times.reduce((a, b) => Math.min(a, b)),
        times.reduce((a, b) => Math.max(a, b)),
        Number(recording.audience.private),
        session.id,
      );
      reindex(
        core,
        'turn',
        stored.map(({ seq }) => seq),
      );
      core.jobs.queue('capture', session.id);
      core.changed('sessions');
    }
    if (recording.end) endSession(core, session.id);
    else if (stored.length > 0) {
      core.jobs.queue('checkpoint', session.id, { dueAt: core.now() + CHECKPOINT });
      core.jobs.queue('idle', session.id, {
        dueAt: core.now() + core.config.get().session_idle_minutes * MINUTE,
        postpone: true,
      });
    }
    return { sessionId: session.id, recorded: stored.length };
  });
}

/** `recordTurns` for a history of any length, with room for prompts between its slices. */
export async function recordInSlices(
  core: Core,
  { turns, end, ...recording }: Recording,
): Promise<ReturnType<typeof recordTurns>> {
  for (let from = 0, recorded = 0; ; from += SLICE_TURNS, await breathe()) {
    await giveWay(core);
    const isLast = from + SLICE_TURNS >= turns.length;
    const slice = recordTurns(core, {
      ...recording,
      turns: turns.slice(from, from + SLICE_TURNS),
      end: end && isLast,
    });
    recorded += slice.recorded;
    if (isLast) return { ...slice, recorded };
  }
}

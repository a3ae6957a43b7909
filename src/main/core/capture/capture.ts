import { setImmediate as breathe } from 'node:timers/promises';
import type { Core } from '../core.ts';
import { giveWay } from '../foreground.ts';
import type { JobHandlers } from '../jobs/queue.ts';
import { findSessionRow, selectTurns } from '../sessions/row.ts';
import { CAPTURED, learnFromTurn } from './learn.ts';

const PAGE = 50;

/** Learns from the session's new turns, and from those that an earlier reading could not finish. */
export async function captureTurns(core: Core, sessionId: string, signal?: AbortSignal): Promise<void> {
  for (let after = -1; ; await breathe()) {
    const session = signal?.aborted ? undefined : findSessionRow(core, sessionId);
    if (!session) return;
    const turns = selectTurns(
      core,
      `sessionId = ? AND position > ? AND captured <> ${CAPTURED.done} AND captured IN (?, ?, ?) ORDER BY position LIMIT ${PAGE}`,
      sessionId,
      after,
      CAPTURED.unread,
      core.models.state() === 'ready' ? CAPTURED.model : null,
      session.endedAt === null ? null : CAPTURED.room,
    );
    if (turns.length === 0) return;
    const marks: [number, number][] = [];
    for (const turn of turns) {
      if (turn.role === 'user') await giveWay(core, ['prompt', 'recording']);
      if (signal?.aborted) return;
      marks.push([turn.role === 'user' ? await learnFromTurn(core, session, turn) : CAPTURED.done, turn.seq]);
      after = turn.position;
    }
    // One write a page. After a crash the page is read again, which changes nothing.
    core.store.write(() =>
      marks.forEach((mark) => core.store.run('UPDATE turns SET captured = ? WHERE seq = ?', ...mark)),
    );
  }
}

/** The second pass, over a session that has ended. */
export async function captureSessionEnd(core: Core, sessionId: string): Promise<void> {
  if (
    !core.store.count(`SELECT 1 FROM turns WHERE sessionId = ? AND captured <> ${CAPTURED.done}`, sessionId)
  )
    return;
  core.jobs.queue('capture', sessionId);
  await core.jobs.hurry('capture', sessionId);
}

/** Once the model is ready, the turns that were read without it are read again. An import feeds in its own. */
export function startCapture(core: Core): void {
  core.models.onReady(() => {
    const waiting = core.store.column<string>(
      `SELECT sessionId FROM turns WHERE captured <> ${CAPTURED.done} AND captured IN (?, ?)
       AND sessionId NOT IN (SELECT key FROM jobs WHERE kind = 'learn') GROUP BY sessionId ORDER BY min(at)`,
      CAPTURED.unread,
      CAPTURED.model,
    );
    core.store.write(() =>
      waiting.forEach((id, index) =>
        core.jobs.queue('capture', id, { dueAt: core.now() - waiting.length + index }),
      ),
    );
  });
}

export const captureJobs: JobHandlers = { capture: captureTurns };

import { captureSessionEnd } from '../capture/capture.ts';
import type { Core } from '../core.ts';
import { changeFact } from '../facts/write.ts';
import type { JobHandlers } from '../jobs/queue.ts';
import { summariseSession } from '../summaries/summarise.ts';
import { findSessionRow } from './row.ts';

/** A later turn opens the session again. */
export function endSession(core: Core, id: string): void {
  core.store.write(() => {
    if (
      core.store.run('UPDATE sessions SET endedAt = ? WHERE id = ? AND endedAt IS NULL', core.now(), id)
        .changes === 0
    )
      return;
    core.jobs.cancel('idle', id);
    core.jobs.cancel('checkpoint', id);
    core.jobs.queue('finish', id);
    core.changed('sessions');
  });
}

/** Ends a session from the past at its last turn, with no capture or summary. */
export function shelveSession(core: Core, id: string): void {
  for (const kind of ['capture', 'checkpoint', 'idle']) core.jobs.cancel(kind, id);
  core.store.run('UPDATE sessions SET endedAt = lastTurnAt WHERE id = ?', id);
}

function expireSessionFacts(core: Core, id: string): void {
  const change = { author: 'job', reason: 'Its session ended', batch: id } as const;
  const facts = core.store.column<string>(
    "SELECT id FROM facts WHERE sessionId = ? AND scope = 'session' AND +status IN ('active', 'pending')",
    id,
  );
  for (const factId of facts) changeFact(core, factId, { status: 'archived' }, change);
}

async function finishSession(core: Core, id: string): Promise<void> {
  await core.jobs.hurry('capture', id);
  if (!findSessionRow(core, id)) return;
  await captureSessionEnd(core, id);
  await summariseSession(core, id);
  if (findSessionRow(core, id)?.endedAt) expireSessionFacts(core, id);
}

export const sessionJobs: JobHandlers = {
  idle: endSession,
  checkpoint: summariseSession,
  finish: finishSession,
};

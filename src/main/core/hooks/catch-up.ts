import { existsSync, readFileSync, rmSync } from 'node:fs';
import { listMissed, type Missed } from '../../launch/missed.ts';
import type { Core } from '../core.ts';
import type { JobHandlers } from '../jobs/queue.ts';
import { recordTurns } from '../sessions/record.ts';
import { MINUTE } from '../time.ts';
import { readTranscript } from '../transfer/transcripts.ts';
import { pausedUntil } from '../clients/activity.ts';
import { openHookSession } from './session.ts';

/** A turn is stamped in the transcript a little before its hook runs. */
const LEAD = MINUTE;

function readMissed(path: string): Missed | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as Missed;
  } catch {
    // It is gone, or a crash cut it short.
    return undefined;
  }
}

async function recordMissed(core: Core, missed: Missed): Promise<void> {
  const { client, session_id: id, transcript_path: path } = missed;
  if (core.config.get().paused || !path || !existsSync(path)) return;
  const from = Math.max(missed.since - LEAD, pausedUntil(core, client));
  const turns = (await readTranscript(path, client))?.turns.filter(({ at }) => (at ?? from) >= from) ?? [];
  if (turns.length === 0) return;
  const { audience, record } = openHookSession(core, missed);
  if (record) recordTurns(core, { audience, id, door: client, turns });
}

/** Records from a client's transcript what its hooks could not deliver. The job's key is the hook's note. */
async function catchUp(core: Core, path: string): Promise<void> {
  const missed = readMissed(path);
  if (missed) await recordMissed(core, missed);
  rmSync(path, { force: true });
}

export function queueCatchUp(core: Core): void {
  for (const path of listMissed(core.home)) core.jobs.queue('catch-up', path);
}

export const catchUpJobs: JobHandlers = { 'catch-up': catchUp };

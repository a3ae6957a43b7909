import { rmSync } from 'node:fs';
import { CarryoverError, notFound } from '../../../shared/errors.ts';
import { TOPICS } from '../../../shared/events.ts';
import type { Core } from '../core.ts';
import { getFactRow } from '../facts/row.ts';
import { getSessionRow } from '../sessions/row.ts';
import { MINUTE } from '../time.ts';
import { createSamples } from '../transfer/imports.ts';
import { listUploads } from '../transfer/files/uploads.ts';
import { listBackups, listSetAside, removePartials } from '../upkeep/backup-files.ts';
import { onBackupThread } from '../upkeep/backup-thread.ts';
import { createCopyLock } from '../upkeep/copy-lock.ts';
import { rewriteDatabase } from '../upkeep/rewrite.ts';
import { applyErasure } from './apply.ts';
import { markPlan, markScrubbed } from './marks.ts';
import { planErasure, type Target } from './plan.ts';

export interface Erased {
  facts: number;
  sessions: number;
}

/** An upload that an import has yet to finish is removed when it does. */
function removeIdleUploads({ home, store }: Core): void {
  const inUse = store.column<string>("SELECT request ->> 'path' FROM imports WHERE endedAt IS NULL");
  for (const folder of listUploads(home)) {
    if (!inUse.some((path) => path.startsWith(folder))) rmSync(folder, { recursive: true, force: true });
  }
}

async function carryOut(core: Core, target: Target): Promise<Erased> {
  const { home } = core;
  const plan = planErasure(core, target);
  if (target.remember) await markPlan(core, plan);
  removePartials(home);
  if (listBackups(home).length + listSetAside(home).length > 0) await onBackupThread({ home, plan });
  await applyErasure(core, plan, (...scrubbed) => markScrubbed(core, ...scrubbed));
  if (target.remember) removeIdleUploads(core);
  core.own(createSamples).clear();
  core.changed(...TOPICS);
  await core.vectors.purge();
  if (!(await rewriteDatabase(core))) {
    throw new CarryoverError(
      503,
      'locked',
      'Another program is reading memory.db, so erased words may remain in its log. Close it; the erasure finishes by itself.',
    );
  }
  return { facts: plan.facts.length, sessions: plan.sessions.length };
}

/** The job that finishes an erasure after a crash or a fault. */
export async function resumeErasure(core: Core, key: string): Promise<void> {
  await core.own(createCopyLock).runExclusive(async () => {
    if (core.store.count("SELECT 1 FROM jobs WHERE kind = 'erase' AND key = ?", key))
      await carryOut(core, JSON.parse(key) as Target);
  });
}

function erase(core: Core, target: Target): Promise<Erased> {
  const key = JSON.stringify(target);
  core.jobs.queue('erase', key, { dueAt: core.now() + MINUTE / 6 });
  return core.own(createCopyLock).runExclusive(async () => {
    const erased = await carryOut(core, target);
    core.jobs.cancel('erase', key);
    return erased;
  });
}

export async function eraseFact(core: Core, id: string): Promise<void> {
  await erase(core, { kind: 'fact', id: getFactRow(core, id).id, remember: true });
}

export async function eraseSession(core: Core, id: string): Promise<Erased> {
  return erase(core, { kind: 'session', id: getSessionRow(core, id).id, remember: true });
}

/** With `remember: false`, the same words can be stored again, and other projects are left alone. */
export async function eraseProject(
  core: Core,
  id: string,
  { remember = true }: { remember?: boolean } = {},
): Promise<Erased> {
  if (!core.store.count('SELECT 1 FROM projects WHERE id = ?', id)) throw notFound('project', id);
  return erase(core, { kind: 'project', id, remember });
}

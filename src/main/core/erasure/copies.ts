import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { CarryoverError } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import { listBackups, listSetAside, removeDatabase, withCompanions } from '../upkeep/backup-files.ts';
import { isDamage } from '../upkeep/check-database.ts';
import { editCopy } from '../upkeep/edit-copy.ts';
import { applyErasure } from './apply.ts';
import { type Plan, planErasure } from './plan.ts';

async function scrubBackup(home: string, copy: Core, live: Plan): Promise<void> {
  await applyErasure(copy, planErasure(copy, live.target, live));
  // The hashes go along, so that restoring this backup does not open the door again.
  copy.store.run('ATTACH ? AS live', join(home, 'memory.db'));
  copy.store.db.exec(`INSERT OR IGNORE INTO erasures SELECT * FROM live.erasures;
    INSERT OR IGNORE INTO erasedFacts SELECT id, (SELECT id FROM projects WHERE id = e.projectId), at FROM live.erasedFacts e;
    DETACH live`);
}

async function holdsAny(path: string, needles: Buffer[]): Promise<boolean> {
  const overlap = needles.reduce((most, { length }) => Math.max(most, length), 0);
  let tail: Buffer = Buffer.alloc(0);
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 }) as AsyncIterable<Buffer>) {
    const bytes = Buffer.concat([tail, chunk]);
    if (needles.some((needle) => bytes.includes(needle))) return true;
    tail = bytes.subarray(-overlap);
  }
  return false;
}

/** Erases from each backup what the plan erases from the database. What cannot be edited is deleted. */
export async function eraseFromCopies(home: string, plan: Plan): Promise<void> {
  for (const { path } of listBackups(home)) {
    await editCopy(path, (copy) => scrubBackup(home, copy, plan)).catch((error: unknown) => {
      if (!isDamage(error) && !(error instanceof CarryoverError && error.code === 'newer_format'))
        throw error;
      removeDatabase(path);
    });
  }
  if (!plan.target.remember) return;
  const needles = [plan.target.id, ...plan.near, ...plan.phrases.map(({ text }) => text.trim())]
    .filter(Boolean)
    .map((text) => Buffer.from(text));
  for (const path of listSetAside(home)) {
    const held = await Promise.all(withCompanions(path).map((file) => holdsAny(file, needles)));
    if (held.includes(true)) removeDatabase(path);
  }
}

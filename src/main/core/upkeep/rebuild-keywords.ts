import type { Core } from '../core.ts';
import { syncKeywords } from '../keywords/sync.ts';
import { inSlices } from '../pace.ts';
import { createCopyLock } from './copy-lock.ts';
import { rewriteDatabase } from './rewrite.ts';

const TABLES = [
  ['fact', 'facts'],
  ['summary', 'summaries'],
  ['turn', 'turns'],
] as const;

/** Writes the keyword index afresh, and leaves it to a job to check every row's terms. Search goes on meanwhile. */
export async function rebuildKeywords(core: Core): Promise<void> {
  await core.own(createCopyLock).runExclusive(() => rewriteDatabase(core));
  core.jobs.queue('keywords', 'all');
}

export async function checkKeywords(core: Core, _key: string, signal: AbortSignal): Promise<void> {
  for (const [layer, table] of TABLES) {
    const seqs = core.store.column<number>(`SELECT seq FROM ${table}`);
    await inSlices(core, seqs, (slice) => syncKeywords(core, layer, slice), signal);
  }
}

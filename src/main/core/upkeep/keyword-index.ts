import type { Core } from '../core.ts';
import { giveWay } from '../foreground.ts';
import { syncKeywords } from '../keywords/sync.ts';
import { createPacer, inSlices } from '../pace.ts';
import { createCopyLock } from './copy-lock.ts';
import { rewriteDatabase } from './rewrite.ts';

const TABLES = [
  ['fact', 'facts'],
  ['summary', 'summaries'],
  ['turn', 'turns'],
] as const;
const PAGES_PER_STEP = 50;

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

/** Writes leave the index in dozens of segments, and a search looks for each of its words in every one. */
export async function compactKeywords(core: Core, signal?: AbortSignal): Promise<void> {
  const { store } = core;
  const pause = createPacer(signal);
  // A negative number starts a merge of all segments, and a positive one goes on with it.
  for (let pages = -PAGES_PER_STEP; ; pages = PAGES_PER_STEP) {
    await giveWay(core);
    const before = store.count('SELECT total_changes()');
    store.run("INSERT INTO keywords (keywords, rank) VALUES ('merge', ?)", BigInt(pages));
    if (store.count('SELECT total_changes()') - before < 2) return;
    await pause();
  }
}

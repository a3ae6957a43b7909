import type { Core } from '../core.ts';
import { migrate } from '../store/migrate.ts';
import { openStore } from '../store/store.ts';
import { rewriteInPlace } from './rewrite.ts';

/** Changes a copy of the database, then writes it afresh as one file that needs no WAL. */
export async function editCopy(path: string, edit?: (copy: Core) => Promise<void>): Promise<void> {
  const store = openStore(path);
  try {
    migrate(store, () => {});
    // A copy has no vectors and no listeners, and its edits need nothing else of a core.
    const own = (create: (core: Core) => unknown): unknown => create(copy);
    const copy = { store, own, now: Date.now, changed() {}, vectors: { queue() {} } } as unknown as Core;
    await edit?.(copy);
    rewriteInPlace(copy);
    store.db.pragma('journal_mode = DELETE');
  } finally {
    store.close();
  }
}

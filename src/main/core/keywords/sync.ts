import type { Core, Layer } from '../core.ts';
import { CHOSEN } from '../store/store.ts';
import { entryOf, type IndexLayer, shelfOfEntry } from './shelves.ts';
import { termsOf } from './terms.ts';

interface Source {
  seq: number;
  project: string;
  owner: string;
  private: number;
  status: string;
  text: string;
}

interface Entry {
  seq: number;
  entry: number;
  terms: string;
}

const FACT = "SELECT seq, coalesce(projectId, '') project, owner, private";
const SAID = "SELECT seq, projectId project, owner, private, 'active' status, unpack(text) text";
const SOURCES: Record<IndexLayer, string> = {
  fact: `${FACT}, status, concat_ws(' ', text, key, tags) text FROM facts WHERE seq ${CHOSEN}`,
  former: `${FACT}, 'active' status, group_concat(DISTINCT v.text) text
    FROM facts f CROSS JOIN versions v ON v.factId = f.id WHERE seq ${CHOSEN} AND v.text <> f.text GROUP BY seq`,
  summary: `${SAID} FROM summaries CROSS JOIN sessions s ON s.id = sessionId WHERE seq ${CHOSEN}`,
  turn: `${SAID} FROM turns CROSS JOIN sessions s ON s.id = sessionId WHERE seq ${CHOSEN}`,
};
const BATCH = 500;

export function countTerms(terms: string): number {
  let count = 0;
  for (let at = terms.indexOf(' ', 1); at > 1; at = terms.indexOf(' ', at + 1)) count++;
  return count;
}

function openShelf(core: Core, layer: IndexLayer, source: Source): number {
  const label = [source.project, layer, source.owner, source.private, source.status];
  return (
    core.store.count(
      'SELECT id FROM shelves WHERE (project, layer, owner, private, status) = (?, ?, ?, ?, ?)',
      label,
    ) ||
    core.store.count(
      'INSERT INTO shelves (project, layer, owner, private, status) VALUES (?, ?, ?, ?, ?) RETURNING id',
      label,
    )
  );
}

function countOnShelves(core: Core, entries: Entry[], sign: 1 | -1): void {
  for (const [id, shelved] of Map.groupBy(entries, ({ entry }) => shelfOfEntry(entry))) {
    const length = shelved.reduce((sum, { terms }) => sum + countTerms(terms), 0);
    core.store.run(
      'UPDATE shelves SET count = count + ?, length = length + ? WHERE id = ?',
      sign * shelved.length,
      sign * length,
      id,
    );
    if (sign < 0) core.store.run('DELETE FROM shelves WHERE id = ? AND count = 0', id);
  }
}

function without(entries: Entry[], others: Entry[]): Entry[] {
  const known = new Map(others.map(({ entry, terms }) => [entry, terms]));
  return entries.filter(({ entry, terms }) => known.get(entry) !== terms).sort((a, b) => a.entry - b.entry);
}

function syncBatch(core: Core, layer: IndexLayer, seqs: string): void {
  const { store } = core;
  const before = store.all<Entry>(`SELECT * FROM indexed WHERE layer = ? AND seq ${CHOSEN}`, layer, seqs);
  const after = store.all<Source>(SOURCES[layer], seqs).map((source) => {
    const terms = termsOf(source.text);
    const entry = entryOf(openShelf(core, layer, source), source.seq, terms.length);
    return { seq: source.seq, entry, terms: ` ${terms.join(' ')} ` };
  });
  const [removed, added] = [without(before, after), without(after, before)];
  for (const { seq, entry, terms } of removed) {
    store.run("INSERT INTO keywords (keywords, rowid, terms) VALUES ('delete', ?, ?)", BigInt(entry), terms);
    store.run('DELETE FROM indexed WHERE layer = ? AND seq = ?', layer, seq);
  }
  for (const { seq, entry, terms } of added) {
    store.run('INSERT INTO keywords (rowid, terms) VALUES (?, ?)', BigInt(entry), terms);
    store.run('INSERT INTO indexed VALUES (?, ?, ?, ?)', layer, seq, entry, terms);
  }
  countOnShelves(core, added, 1);
  countOnShelves(core, removed, -1);
}

/** Indexes rows as they are now, and drops those that are gone. Runs in the caller's transaction. */
export function syncKeywords(core: Core, layer: Layer, seqs: number[]): void {
  for (let from = 0; from < seqs.length; from += BATCH) {
    const batch = JSON.stringify(seqs.slice(from, from + BATCH));
    syncBatch(core, layer, batch);
    if (layer === 'fact') syncBatch(core, 'former', batch);
  }
}

/** Writes all of the index's pages afresh. A deleted term's first letters can live on as the label of a page. */
export function purgeKeywords(core: Core): void {
  core.store.write(() => {
    core.store.run("INSERT INTO keywords (keywords) VALUES ('delete-all')");
    core.store.run('INSERT INTO keywords (rowid, terms) SELECT entry, terms FROM indexed ORDER BY entry');
  });
}

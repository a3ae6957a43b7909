import { cleanText } from '../../clean-text.ts';
import type { Core } from '../../core.ts';
import { ERASED, withoutErased } from '../../erasure/erased.ts';
import { type FactState, getFactRow, wordingOf } from '../../facts/row.ts';
import { type Change, insertFact } from '../../facts/write.ts';
import type { RecordOf, VersionRecord } from '../records.ts';

/** A fact from a file, with this machine's ids for its project, session and turns. */
export type Incoming = Pick<RecordOf<'fact'>, 'id' | 'owner' | 'private' | 'versions' | 'history'> &
  Partial<RecordOf<'fact'>>;

export function splitVersion({ author, reason, batch, at, ...state }: VersionRecord): [FactState, Change] {
  return [state, { author, reason, batch, at }];
}

function cleanVersion(core: Core, version: VersionRecord): VersionRecord {
  const clean = (text: string): string => cleanText(core, text).text;
  const { text, key, tags, context, reason } = version;
  return {
    ...version,
    text: withoutErased(core, clean(text)) || ERASED,
    key: key && clean(key),
    tags: tags.map(clean),
    context: (context && withoutErased(core, clean(context))) || null,
    reason: clean(reason),
  };
}

export function noteAncestors(core: Core, id: string, stamps: string[]): void {
  for (const stamp of stamps) core.store.run('INSERT OR IGNORE INTO ancestors VALUES (?, ?)', id, stamp);
}

/** Stores a fact that is new here, with the versions, authors and counts that it has there. */
export function copyFact(core: Core, incoming: Incoming): void {
  const { id, owner, citations = [] } = incoming;
  const versions = incoming.versions.map((version) => cleanVersion(core, version));
  const [state, change] = splitVersion(versions.at(-1) as VersionRecord);
  insertFact(core, { ...state, id, owner, private: incoming.private === 1 }, change);
  core.store.run('DELETE FROM versions WHERE factId = ?', id);
  for (const [index, version] of versions.entries()) {
    const [{ text, ...rest }, { author, reason, batch, at }] = splitVersion(version);
    core.store.run(
      `INSERT INTO versions (factId, version, text, wording, state, author, reason, batch, at)
       VALUES (@id, @version, @text, @wording, @state, @author, @reason, @batch, @at)`,
      {
        id,
        version: index + 1,
        text,
        wording: wordingOf(text),
        state: JSON.stringify(rest),
        author,
        reason,
        batch,
        at,
      },
    );
  }
  core.store.run(
    `UPDATE facts SET version = @version, createdAt = @createdAt, confidence = @confidence, confirmations = @confirmations,
       confirmedAt = @confirmedAt, hits = @hits, openingHits = @openingHits, lastHitAt = @lastHitAt WHERE id = @id`,
    { ...getFactRow(core, id), ...incoming, version: versions.length, createdAt: versions[0]?.at },
  );
  for (const [turnSeq, version] of citations)
    core.store.run('REPLACE INTO citations VALUES (?, ?, ?)', id, turnSeq, version);
  noteAncestors(core, id, incoming.history);
}

import type { Core } from '../core.ts';
import type { VersionRow } from '../facts/history.ts';
import { type FactRow, wordingOf } from '../facts/row.ts';
import { reindex } from '../reindex.ts';
import { CHOSEN } from '../store/store.ts';
import { deleteFacts } from './delete-rows.ts';
import { ERASED } from './erased.ts';
import type { Plan } from './plan.ts';
import type { Quotes } from './quotes.ts';

/**
 * Takes erased words out of a fact that was not itself erased: its text, its earlier versions and the line of context.
 * This is the one place where a version is rewritten. Says whether anything changed.
 */
export function scrubFact(core: Core, plan: Plan, quotes: Quotes, fact: FactRow): boolean {
  const { store } = core;
  const gone = new Set(
    plan.wordings.filter(({ factId }) => factId === fact.id).map(({ wording }) => wording),
  );
  const rows = store.all<VersionRow & { wording: string }>(
    'SELECT * FROM versions WHERE factId = ? ORDER BY version',
    fact.id,
  );
  const versions = rows.map((row) => {
    const state = JSON.parse(row.state) as Pick<FactRow, 'context' | 'sessionId' | 'turnSeq'>;
    const level = plan.sources.includes(state.turnSeq ?? 0) ? 'source' : 'said';
    const isKept = state.context && !plan.sessions.includes(state.sessionId ?? '');
    const context = (isKept && quotes.without(state.context ?? '', level)) || null;
    const text = gone.has(row.wording) ? '' : quotes.without(row.text, 'fact');
    const reason = quotes.without(row.reason, 'said');
    return {
      ...row,
      text,
      reason,
      context,
      isChanged: text !== row.text || reason !== row.reason || context !== state.context,
    };
  });
  if (!versions.some(({ isChanged }) => isChanged)) return false;

  // A change of mind that an erased session made is taken back. A fact that only repeats the erased words goes too.
  const head = versions.findLast(({ wording }) => !gone.has(wording));
  if (!head?.text) {
    deleteFacts(core, [fact.id]);
    return true;
  }
  store.run('DELETE FROM versions WHERE factId = ? AND version > ?', fact.id, head.version);
  for (const { version, text, reason, context, isChanged } of versions) {
    if (!isChanged) continue;
    store.run(
      "UPDATE versions SET text = ?, wording = ?, reason = ?, state = json_set(state, '$.context', ?) WHERE factId = ? AND version = ?",
      text || ERASED,
      wordingOf(text || ERASED),
      reason,
      context,
      fact.id,
      version,
    );
  }
  store.run(
    'UPDATE facts SET text = @text, context = @context, version = @version, author = @author WHERE id = @factId',
    head,
  );
  reindex(core, 'fact', [fact.seq]);
  core.changed('facts');
  return true;
}

/** Facts that have a version from one of the sessions, or that cite one of its turns. */
export function factsTouchedBy({ store }: Core, sessions: string[]): FactRow[] {
  const ids = JSON.stringify(sessions);
  return store.all(
    `SELECT * FROM facts WHERE id IN (SELECT id FROM facts WHERE sessionId ${CHOSEN}
       UNION SELECT factId FROM turns CROSS JOIN citations ON turnSeq = seq WHERE sessionId ${CHOSEN})`,
    ids,
    ids,
  );
}

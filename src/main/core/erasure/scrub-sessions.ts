import type { Core } from '../core.ts';
import { turnId } from '../ids.ts';
import { reindex } from '../reindex.ts';
import type { SessionRow, TurnRow } from '../sessions/row.ts';
import { CHOSEN } from '../store/store.ts';
import { withoutBareHeadings } from '../summaries/compose.ts';
import { deleteTurns, summaryId } from './delete-rows.ts';
import type { Plan } from './plan.ts';
import type { Level, Quotes } from './quotes.ts';

/** Told what a turn loses, with the caller's id of its session. */
export type OnScrub = (before: string, after: string, session: string) => void;

function levelOf(plan: Plan, turn: TurnRow): Level {
  if (plan.sources.includes(turn.seq)) return 'source';
  if (turn.role === 'user') return 'said';
  return plan.near.has(turn.sessionId) ? 'near' : 'reply';
}

/** The turn's memory id, if it changed. */
export function scrubTurn(
  core: Core,
  plan: Plan,
  quotes: Quotes,
  session: SessionRow,
  turn: TurnRow,
  onScrub?: OnScrub,
): string[] {
  const level = levelOf(plan, turn);
  const left = quotes.without(turn.text, level);
  // A source that has none of the fact's words stated it in others, so all of it goes.
  const text = level === 'source' && left === turn.text ? '' : left;
  if (text === turn.text) return [];
  core.store.write(() => {
    onScrub?.(turn.text, text, session.externalId);
    if (!text) return deleteTurns(core, [turn.seq]);
    core.store.run('UPDATE turns SET text = ? WHERE seq = ?', text, turn.seq);
    // Should the erasure start again after a crash, what is left of this turn is no source.
    core.store.run(
      `DELETE FROM citations WHERE turnSeq = ? AND factId ${CHOSEN}`,
      turn.seq,
      JSON.stringify(plan.facts),
    );
    reindex(core, 'turn', [turn.seq]);
  });
  return [turnId(turn.seq)];
}

/** The title, the summary and what was withheld. Gives the summary's memory id, if it changed. */
export function scrubAbout(
  core: Core,
  plan: Plan,
  quotes: Quotes,
  { id, title }: SessionRow,
  lostTitle: boolean,
): string[] {
  const { store } = core;
  const level = plan.near.has(id) ? 'near' : 'reply';
  const newTitle = lostTitle ? '' : quotes.without(title, level);
  if (newTitle !== title) store.run('UPDATE sessions SET title = ? WHERE id = ?', newTitle, id);
  for (const text of store.column<string>('SELECT text FROM withheld WHERE sessionId = ?', id)) {
    if (quotes.without(text, level) !== text)
      store.run('DELETE FROM withheld WHERE sessionId = ? AND text = ?', id, text);
  }
  const summary = store.get<{ seq: number; text: string }>(
    'SELECT seq, text FROM summaries WHERE sessionId = ?',
    id,
  );
  const left = quotes.without(summary?.text ?? '', level);
  if (!summary || left === summary.text) return [];
  const text = withoutBareHeadings(left);
  store.write(() => {
    if (text) store.run('UPDATE summaries SET text = ? WHERE seq = ?', text, summary.seq);
    else store.run('DELETE FROM summaries WHERE seq = ?', summary.seq);
    reindex(core, 'summary', [summary.seq]);
  });
  return [summaryId(summary.seq)];
}

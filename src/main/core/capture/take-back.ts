import type { Audience, Core } from '../core.ts';
import { rollbackFact, stateAt, versionRows } from '../facts/history.ts';
import type { FactRow } from '../facts/row.ts';
import { type Change, changeFact } from '../facts/write.ts';
import { findSimilarFacts } from '../keywords/similar-facts.ts';
import { coverage, termsOf } from '../keywords/terms.ts';
import type { TurnRow } from '../sessions/row.ts';
import { flatten } from '../prose/patterns.ts';
import { CHOSEN } from '../store/store.ts';
import { RETRACTION, WITHDRAWAL } from './pretence.ts';

/** A topic that more facts share does not say which of them is meant. */
const MOST_WITHDRAWN = 3;
const LOOKED_AT = 8;

function findAbout(
  core: Core,
  audience: Audience,
  turn: TurnRow,
  earlier: TurnRow[],
  topic: string,
): FactRow[] {
  const terms = new Set(termsOf(topic));
  const isAbout = ({ text }: { text: string }): boolean =>
    coverage(terms, new Set(termsOf(text.toLowerCase()))) === 1;
  const seqs = [audience.projectId, null].flatMap((projectId) =>
    findSimilarFacts(core, { ...audience, projectId, text: topic }, LOOKED_AT),
  );
  const facts = core.store
    .all<FactRow>(
      `SELECT * FROM facts WHERE seq ${CHOSEN} AND +status = 'active' AND +updatedAt <= ?
       AND private = ? AND (scope <> 'session' OR sessionId = ?) AND turnSeq IS NOT ?`,
      JSON.stringify(seqs),
      turn.at,
      Number(audience.private),
      turn.sessionId,
      turn.seq,
    )
    .filter(isAbout);
  // What was said about it in this very conversation is what is meant, even if it made no fact.
  const isLocal = earlier.some(({ text }) => isAbout({ text: text.slice(0, 2000) }));
  const meant = isLocal ? facts.filter(({ sessionId }) => sessionId === turn.sessionId) : facts;
  return meant.length <= MOST_WITHDRAWN ? meant : [];
}

/** A fact that the turn replaced returns to its earlier words. One that it added goes back to review. */
function undoTurn(core: Core, turnSeq: number | undefined, change: Change): void {
  const sql =
    "SELECT * FROM facts WHERE turnSeq = ? AND +status = 'active' AND author <> 'user' AND +updatedAt <= ?";
  for (const { id, version, text } of core.store.all<FactRow>(sql, turnSeq, change.at)) {
    const before = versionRows(core, id).map(stateAt).at(-2);
    if (before?.status === 'active' && before.text !== text) rollbackFact(core, id, version - 1, change);
    else changeFact(core, id, { status: 'pending' }, change);
  }
}

/**
 * Acts on "scratch that" and on "forget what I said about X". `readEarlier` gives the user's turns before this one,
 * newest first.
 */
export function takeBack(
  core: Core,
  audience: Audience,
  turn: TurnRow,
  readEarlier: () => TurnRow[],
  change: Change,
): void {
  const flat = flatten(turn.text.slice(0, 300));
  const topic = WITHDRAWAL.exec(flat)?.slice(1).find(Boolean);
  if (topic) {
    for (const { id } of findAbout(core, audience, turn, readEarlier(), topic))
      changeFact(core, id, { status: 'pending' }, { ...change, reason: 'Taken back later' });
  } else if (RETRACTION.test(flat)) {
    undoTurn(core, readEarlier()[0]?.seq, { ...change, reason: 'Taken back in the next turn' });
  }
}

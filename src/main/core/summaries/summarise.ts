import type { Kind } from '../../../shared/api/facts.ts';
import type { Core } from '../core.ts';
import { coverage, termsOf } from '../keywords/terms.ts';
import { queueRefinement } from '../llm/refine.ts';
import { countWords } from '../prose/patterns.ts';
import { selectTurns, type TurnRow } from '../sessions/row.ts';
import { writeSummary } from '../sessions/summary.ts';
import { compareWords } from '../updates/compare.ts';
import { findDone, findReports } from '../updates/done.ts';
import { readStatement } from '../updates/reading.ts';
import { loadRelations, relate } from '../updates/relations.ts';
import { composeSummary, NO_POINTS, type Point, type Section } from './compose.ts';
import { findGist } from './gist.ts';
import { type Extract, findAgreed, findCuedPoints, isSubstantial } from './points.ts';
import { readTurns, type Remark, remarksOf } from './remarks.ts';

/** More than fit in a summary. It bounds the comparison of each point with the others. */
const MOST_POINTS = 15;
const FEW_POINTS = 4;
const LONGEST_ASSENT = 5;
const SAME_POINT = 0.8;

function sectionOf(kind: Kind): Section {
  if (kind === 'todo') return 'todos';
  return kind === 'pitfall' || kind === 'profile' ? 'conclusions' : 'decisions';
}

/** Capture has already found what was settled without a cue word. */
function readFactPoints(core: Core, sessionId: string): Extract[] {
  const facts = core.store.all<{ text: string; kind: Kind; turnSeq: number }>(
    "SELECT text, kind, turnSeq FROM facts WHERE sessionId = ? AND +status = 'active' AND turnSeq IS NOT NULL",
    sessionId,
  );
  return facts.map(({ text, kind, turnSeq }) => ({ section: sectionOf(kind), text, weight: 0.85, turnSeq }));
}

/** Of points that say the same, the first given stays. */
function withoutRepeats<Item extends Point>(points: Item[]): Item[] {
  const terms = points.map(({ text }) => new Set(termsOf(text)));
  return points.filter(
    (_, at) => !terms.slice(0, at).some((earlier) => coverage(terms[at]!, earlier) >= SAME_POINT),
  );
}

function keepWeightiest(points: Extract[]): Extract[] {
  return Object.values(Object.groupBy(points, ({ section }) => section)).flatMap((group) =>
    group.sort((a, b) => b.weight - a.weight).slice(0, MOST_POINTS),
  );
}

/** Drops a decision that a later one replaces, and a to-do that a later turn reports as done. */
function withoutOutdated(core: Core, points: Extract[], remarks: Remark[]): Extract[] {
  const decisions = points
    .filter(({ section }) => section === 'decisions')
    .map((point) => ({ point, reading: readStatement(point.text) }));
  const replaced = decisions.filter((older) =>
    decisions.some(
      (newer) =>
        newer.point.turnSeq > older.point.turnSeq &&
        relate(core.own(loadRelations), compareWords(older.reading, newer.reading)).outcome === 'replaced',
    ),
  );
  const todos = points.filter(({ section }) => section === 'todos');
  const done = remarks.flatMap(({ text, byUser, turnSeq }) => {
    const open = byUser ? todos.filter((todo) => todo.turnSeq < turnSeq) : [];
    return open.length > 0 ? findDone(findReports([text]), open) : [];
  });
  return points.filter((point) => !done.includes(point) && !replaced.some((entry) => entry.point === point));
}

function findPoints(core: Core, sessionId: string, turns: TurnRow[]): Point[] {
  const remarks = remarksOf(turns);
  if (remarks.length === 0) return [];
  const facts = readFactPoints(core, sessionId);
  // A to-do's fact has its date worked out, where the sentence says "on Friday".
  const isDated = ({ section, turnSeq }: Extract): boolean =>
    section === 'todos' && facts.some((fact) => fact.section === section && fact.turnSeq === turnSeq);
  const agreed = findAgreed(turns);
  // "Go with that" says nothing without the proposal.
  const isAssent = ({ turnSeq, text }: Extract): boolean =>
    countWords(text) <= LONGEST_ASSENT && agreed.some((point) => point.turnSeq === turnSeq);
  const cued = findCuedPoints(remarks).filter((point) => !isDated(point) && !isAssent(point));
  const found = keepWeightiest([...cued, ...agreed, ...facts]);
  const standing = withoutRepeats(withoutOutdated(core, found, remarks)).sort(
    (a, b) => a.turnSeq - b.turnSeq,
  );
  const isFound = (remark: Remark): boolean => found.some(({ turnSeq }) => turnSeq === remark.turnSeq);
  const opening = remarks.find((remark) => remark.byUser && isSubstantial(remark)) ?? remarks[0]!;
  const isOutdated = isFound(opening) && !standing.some(({ turnSeq }) => turnSeq === opening.turnSeq);
  const topic: Point[] = isOutdated ? [] : [{ section: 'topic', text: opening.text, weight: 1.05 }];
  const gist = findGist(
    remarks.filter((remark) => remark !== opening && !isFound(remark)),
    FEW_POINTS - standing.length,
  );
  return withoutRepeats([...standing, ...topic, ...gist]);
}

/** Runs at each checkpoint and when a session ends. A summary that the user wrote, or an import brought, stays. */
export async function summariseSession(core: Core, sessionId: string): Promise<void> {
  queueRefinement(core, sessionId);
  if (
    core.store.count(
      "SELECT 1 FROM summaries WHERE sessionId = ? AND author IN ('user', 'import')",
      sessionId,
    )
  )
    return;
  const summary = composeSummary(findPoints(core, sessionId, readTurns(core, sessionId)));
  if (summary || selectTurns(core, 'sessionId = ? LIMIT 1', sessionId).length > 0) {
    writeSummary(core, sessionId, summary || NO_POINTS, 'rule');
  }
}

import type { Core } from '../core.ts';
import { matchTerms } from '../keywords/match.ts';
import { findShelves } from '../keywords/shelves.ts';
import { coverage, termsOf } from '../keywords/terms.ts';
import { withoutBareHeadings } from '../summaries/compose.ts';
import type { MemoryRow } from './read.ts';

/** A wording that is out of force, with the one that took its place, if any. */
interface Retired {
  text: string;
  current: string | null;
}

const SIMILAR_FACTS = 6;
/** A text that has this share of a statement's terms says it again. */
const ECHO = 0.6;
/** The same, within the session where the statement was made. */
const NEAR_ECHO = 0.34;
const WORDINGS = `SELECT DISTINCT v.text, iif(f.status = 'active' AND coalesce(f.expiresAt > @now, 1), f.text, NULL) current
  FROM facts f CROSS JOIN versions v ON v.factId = f.id WHERE (current IS NULL OR v.text <> current)`;
const CITED =
  'SELECT factId FROM turns t CROSS JOIN citations c ON c.turnSeq = t.seq WHERE t.sessionId = @sessionId';

/** The turn stated a fact that is out of force, or answers a turn that did. */
function isBarredTurn(core: Core, { sessionId, position, role }: MemoryRow): boolean {
  return Boolean(
    core.store.count(
      `SELECT 1 FROM turns t WHERE sessionId = @sessionId AND position BETWEEN @first AND @position AND EXISTS (
         SELECT 1 FROM citations c CROSS JOIN facts f ON f.id = c.factId
         CROSS JOIN versions v ON v.factId = f.id AND v.version = c.version
         WHERE c.turnSeq = t.seq AND (f.status <> 'active' OR f.expiresAt <= @now OR v.text <> f.text))`,
      { sessionId, position, first: position! - (role === 'user' ? 0 : 1), now: core.now() },
    ),
  );
}

function echoes(terms: Set<string>, { text, current }: Retired, share: number): boolean {
  const said = new Set(termsOf(text));
  if (coverage(said, terms) < share) return false;
  // After "port 3000" became "port 4000", only a text with the dropped part is out of date.
  const dropped = said.difference(new Set(termsOf(current ?? '')));
  return current === null || dropped.size === 0 || !dropped.isDisjointFrom(terms);
}

function findSimilar(core: Core, row: MemoryRow, terms: string[]): Retired[] {
  const filter = { projects: [row.projectId ?? '', ''], owner: row.owner, private: true };
  const shelves = [
    ...findShelves(core, { ...filter, layers: ['fact'], statuses: ['pending', 'archived', 'forgotten'] }),
    ...findShelves(core, { ...filter, layers: ['former'], statuses: ['active'] }),
  ].sort((a, b) => a.id - b.id);
  const seqs = matchTerms(core, shelves, terms).best(SIMILAR_FACTS);
  return core.store.all(`${WORDINGS} AND f.seq IN (SELECT value FROM json_each(@seqs))`, {
    seqs: JSON.stringify(seqs),
    now: core.now(),
  });
}

/**
 * What of a summary, or of a turn's excerpt, may still be put before a model: nothing replaced, forgotten, declined,
 * pending or archived. A summary loses such sentences; a turn is left out whole.
 */
export function withoutRetired(core: Core, row: MemoryRow, text: string): string {
  if (row.layer === 'turn' && isBarredTurn(core, row)) return '';
  const near = core.store.all<Retired>(`${WORDINGS} AND f.id IN (${CITED})`, {
    sessionId: row.sessionId,
    now: core.now(),
  });
  const pieces = row.layer === 'turn' ? [text] : text.split(/(?<=[。！？\n]|[.!?] )/);
  const kept = pieces.filter((piece) => {
    const terms = new Set(termsOf(piece));
    return (
      !near.some((retired) => echoes(terms, retired, NEAR_ECHO)) &&
      !findSimilar(core, row, [...terms]).some((retired) => echoes(terms, retired, ECHO))
    );
  });
  const left = kept.join('');
  return kept.length < pieces.length ? withoutBareHeadings(left) : left.trim();
}

import type { Status } from '../../../../shared/api/facts.ts';
import type { Signal } from '../../../../shared/api/recall.ts';
import type { Core, Layer } from '../../core.ts';
import { type Matches, matchTerms } from '../../keywords/match.ts';
import { findShelves, type Shelf } from '../../keywords/shelves.ts';
import { CHOSEN } from '../../store/store.ts';
import { DAY, within } from '../../time.ts';
import type { Period } from '../dates.ts';
import type { Meaning } from './meaning.ts';
import type { Query } from '../query.ts';
import { canSee, type MemoryRow, type Reach, readRows } from '../read.ts';

export interface Lookup {
  reach: Reach;
  layer: Layer;
  query: Query;
  /** Keywords are looked up while the model is still at work on it. */
  meaning?: Promise<Meaning | undefined>;
  /** How many rows each way of finding them brings. */
  depth: number;
  /** Leaves archived rows out, applies feedback, and is stricter with turns. */
  forPrompt?: boolean;
  /** The layer is only a last resort for this prompt. */
  unsought?: boolean;
  accept?: (row: MemoryRow) => boolean;
  /** Only rows from this period. */
  during?: Period;
  /** Uses only these; all if undefined. */
  signals?: Signal[];
  /** On the clock of `performance.now()`: when to stop waiting for vectors. */
  dueAt?: number;
}

export interface Candidate {
  row: MemoryRow;
  similarity?: number;
}

export interface Candidates {
  found: Candidate[];
  matches: Matches;
  meaning?: Meaning;
}

const MOST_DATED = 5000;
const LEADS = 12;
const SESSIONS = `FROM sessions s CROSS JOIN @table m ON m.sessionId = s.id
  WHERE @project AND s.lastTurnAt >= @from AND s.startedAt < @to`;
const DATED: Record<Layer, string> = {
  fact: "FROM facts m WHERE @project AND status = 'active' AND updatedAt >= @from AND updatedAt < @to ORDER BY updatedAt DESC",
  summary: SESSIONS.replace('@table', 'summaries'),
  turn: `${SESSIONS.replace('@table', 'turns')} AND m.at >= @from AND m.at < @to`,
};

export function uses(signals: Signal[] | undefined, signal: Signal): boolean {
  return signals?.includes(signal) ?? true;
}

export function inTime<Result>(
  dueAt: number | undefined,
  work: Promise<Result>,
): Promise<Result | undefined> {
  return dueAt === undefined ? work : within(Math.max(0, dueAt - performance.now()), work);
}

export function findDated(core: Core, reach: Reach, layer: Layer, period: Period, limit: number): number[] {
  const from = DATED[layer].replace('@project ', reach.allProjects ? '1 ' : 'projectId = @projectId ');
  return core.store.column(`SELECT m.seq ${from} LIMIT @limit`, {
    ...period,
    projectId: reach.projectId,
    limit,
  });
}

/** The rows of the named dates or, when they are many, those of them that match best. */
function findByDate(core: Core, { reach, query, layer, depth, during }: Lookup, matches: Matches): number[] {
  const periods = during ? [during] : query.periods.map(({ from, to }) => ({ from, to: to + 2 * DAY }));
  const seqs = new Set(periods.flatMap((period) => findDated(core, reach, layer, period, MOST_DATED)));
  return seqs.size <= depth ? [...seqs] : matches.best(depth, (seq) => seqs.has(seq));
}

/** What in a query could be a fact's key. */
export function keysOf({ text }: Query): string[] {
  const lower = text.toLowerCase();
  return [lower, ...(lower.match(/\w+(?:[.:/-]\w+)*|\p{sc=Han}+/gu) ?? []).slice(0, 100)];
}

function findByKey(core: Core, { reach, query, depth }: Lookup): number[] {
  return core.store.column(
    `SELECT seq FROM facts INDEXED BY factsByKey
     WHERE key ${CHOSEN} AND key IS NOT NULL AND (? OR coalesce(projectId = ?, 1)) LIMIT ?`,
    JSON.stringify(keysOf(query)),
    Number(reach.allProjects ?? false),
    reach.projectId,
    depth,
  );
}

/** The turns around a turn, and the facts linked to a fact. */
const BESIDE: Partial<Record<Layer, string>> = {
  turn: `SELECT near.seq FROM turns lead CROSS JOIN turns near
    ON near.sessionId = lead.sessionId AND near.position BETWEEN lead.position - 1 AND lead.position + 2 WHERE lead.seq ${CHOSEN}`,
  fact: `SELECT other.seq FROM facts lead CROSS JOIN links ON factId = lead.id
    CROSS JOIN facts other ON other.id = otherId WHERE lead.seq ${CHOSEN} LIMIT 50`,
};

function statusesOf({ forPrompt }: Pick<Lookup, 'forPrompt'>): Status[] {
  return forPrompt ? ['active'] : ['active', 'archived'];
}

export function shelvesOf(core: Core, lookup: Pick<Lookup, 'reach' | 'layer' | 'forPrompt'>): Shelf[] {
  const { reach, layer } = lookup;
  const projects = reach.allProjects ? undefined : [reach.projectId, ''];
  return findShelves(core, { ...reach, layers: [layer], statuses: statusesOf(lookup), projects });
}

/** Gathers a layer's rows by keyword, vector, key, date, neighbour and link, and keeps those that the audience may see. */
export async function findCandidates(core: Core, lookup: Lookup): Promise<Candidates> {
  const { reach, query, layer, depth, signals, during, dueAt } = lookup;
  const shelves = shelvesOf(core, lookup);
  const filter = {
    layers: [layer],
    projectId: reach.allProjects ? undefined : reach.projectId,
    limit: depth,
  };
  const nearing = lookup.meaning?.then((meaning) =>
    meaning && shelves.length > 0 ? inTime(dueAt, core.vectors.nearest(meaning.vector, filter)) : undefined,
  );
  // If the query is embedded already, this lets LanceDB start before the keywords take the thread.
  await Promise.resolve();
  const matches = matchTerms(core, shelves, uses(signals, 'keyword') ? [...query.words.keys()] : []);
  if (shelves.length === 0) return { found: [], matches };
  const byKeyword = matches.best(depth);
  const others = [
    ...findByDate(core, lookup, matches),
    ...(layer === 'fact' && uses(signals, 'keyword') ? findByKey(core, lookup) : []),
  ];

  const [meaning, nearest] = await Promise.all([lookup.meaning, nearing]);
  const similarities = new Map(nearest?.map(({ seq, similarity }) => [seq, similarity]));
  const leads = [...byKeyword.slice(0, LEADS), ...similarities.keys().take(LEADS)];
  const beside =
    uses(signals, 'context') && BESIDE[layer]
      ? core.store.column<number>(BESIDE[layer], JSON.stringify(leads))
      : [];
  const seqs = [...new Set([...byKeyword, ...similarities.keys(), ...others, ...beside])];
  const rest = seqs.filter((seq) => !similarities.has(seq));
  if (meaning && rest.length > 0) {
    for (const [seq, similarity] of (await inTime(
      dueAt,
      core.vectors.similarities(meaning.vector, layer, rest),
    )) ?? [])
      similarities.set(seq, similarity);
  }

  // Rows are read after the last wait, so that none has been changed or erased since.
  const found = readRows(core, layer, seqs)
    .filter(
      (row) =>
        canSee(reach, row) && statusesOf(lookup).includes(row.status) && (lookup.accept?.(row) ?? true),
    )
    .filter(({ at }) => !during || (at >= during.from && at < during.to))
    .map((row) => ({ row, similarity: similarities.get(row.seq) }));
  return { found, matches, meaning };
}

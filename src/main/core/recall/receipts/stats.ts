import type { Output } from '../../../../shared/api/index.ts';
import type { Core } from '../../core.ts';
import { selectFacts } from '../../facts/read.ts';
import { getFactRow } from '../../facts/row.ts';
import { dateOf } from '../../time.ts';
import { minScoreOf } from '../recall.ts';
import { suggestMinScore } from './threshold.ts';

type Stats = Output<'stats'>;
type Counts = Stats['total'];

const NONE: Counts = { prompts: 0, hits: 0, injections: 0, openings: 0, tokens: 0 };
const LISTED = 10;

/** The last local dates, oldest first. */
function lastDates(core: Core, count: number): string[] {
  const noon = new Date(core.now()).setHours(12);
  return Array.from({ length: count }, (_, index) =>
    dateOf(new Date(noon).setDate(new Date(noon).getDate() - count + 1 + index)),
  );
}

function sum(days: Counts[]): Counts {
  const total = { ...NONE };
  for (const day of days) for (const name of Object.keys(NONE) as (keyof Counts)[]) total[name] += day[name];
  return total;
}

/** The index's shelves keep these counts, so no table is scanned. */
function countMemories(core: Core, projectId: string | undefined): Pick<Stats, 'memories' | 'facts'> {
  const shelves = core.store.all<{ layer: string; status: string; count: number }>(
    `SELECT layer, status, sum(count) count FROM shelves WHERE @projectId IS NULL OR project IN (@projectId, '') GROUP BY 1, 2`,
    { projectId },
  );
  const count = (layer: string, status = 'active'): number =>
    shelves.find((shelf) => shelf.layer === layer && shelf.status === status)?.count ?? 0;
  return {
    memories: { facts: count('fact'), summaries: count('summary'), turns: count('turn') },
    facts: {
      active: count('fact'),
      pending: count('fact', 'pending'),
      archived: count('fact', 'archived'),
      forgotten: count('fact', 'forgotten'),
    },
  };
}

/** `projectId` undefined means all projects. */
export function readStats(core: Core, projectId: string | undefined, days: number): Stats {
  const here = projectId ? 'projectId = @projectId' : '1';
  const withGlobal = projectId ? '(projectId = @projectId OR projectId IS NULL)' : '1';
  const params = { projectId };
  const counted = core.store.all<Counts & { date: string }>(
    `SELECT date, ${Object.keys(NONE)
      .map((name) => `sum(${name}) ${name}`)
      .join(', ')} FROM recallDays WHERE ${here} GROUP BY date`,
    params,
  );
  const byDate = new Map(counted.map((day) => [day.date, day]));
  const series = (count: number): Stats['days'] =>
    lastDates(core, count).map((date) => byDate.get(date) ?? { date, ...NONE });
  const week = sum(series(7));
  const never = `FROM facts INDEXED BY factsNeverInjected WHERE status = 'active' AND hits = 0 AND openingHits = 0 AND ${withGlobal}`;
  const top = `FROM facts INDEXED BY factsByHits WHERE status = 'active' AND hits > 0 AND ${withGlobal} ORDER BY hits DESC`;
  return {
    ...countMemories(core, projectId),
    sessions: core.store.count(`SELECT count(*) FROM sessions WHERE ${here}`, params),
    total: sum(counted),
    week,
    hitRate: week.prompts === 0 ? null : week.hits / week.prompts,
    days: series(days),
    top: selectFacts(
      core,
      `f.seq IN (SELECT seq ${top} LIMIT ${LISTED}) ORDER BY +f.hits DESC, f.seq`,
      params,
    ),
    neverInjected: {
      count: core.store.count(`SELECT count(*) ${never}`, params),
      facts: selectFacts(
        core,
        `f.seq IN (SELECT seq ${never} ORDER BY seq LIMIT ${LISTED}) ORDER BY f.seq`,
        params,
      ),
    },
    minScore: minScoreOf(core),
    suggestedMinScore: suggestMinScore(core, projectId),
  };
}

export function readFactHits(core: Core, id: string, days: number): Output<'factHits'>['days'] {
  const dates = lastDates(core, days);
  const given = core.store.all<{ at: number; place: string }>(
    `SELECT at, place FROM receiptMemories CROSS JOIN receipts ON seq = receiptSeq
     WHERE memoryId = ? AND place IN ('opening', 'past', 'prompt') AND at >= ?`,
    getFactRow(core, id).id,
    Date.parse(`${dates[0]}T00:00`),
  );
  const byDate = Map.groupBy(given, ({ at }) => dateOf(at));
  return dates.map((date) => {
    const all = byDate.get(date) ?? [];
    const openingHits = all.filter(({ place }) => place === 'opening').length;
    return { date, hits: all.length - openingHits, openingHits };
  });
}

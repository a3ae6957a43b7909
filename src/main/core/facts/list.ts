import type { Output, Parsed } from '../../../shared/api/index.ts';
import { invalid } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import { projectFilter } from '../projects/resolve.ts';
import { CHOSEN } from '../store/store.ts';
import { selectFacts } from './read.ts';

type Query = Parsed<'listFacts'>;

const SORTS = { updated: 'updatedAt', created: 'seq', hits: 'hits', confidence: 'confidence' } as const;
const MOST_WORDS = 8;

const FILTERS = {
  status: 'f.status = @status',
  scope: 'f.scope = @scope',
  kind: 'f.kind = @kind',
  persistence: 'f.persistence = @persistence',
  pinned: 'f.pinned = @pinned',
  injected: '(f.hits + f.openingHits > 0) = @injected',
  sessionId: 'f.sessionId = @sessionId',
  since: 'f.updatedAt >= @since',
  tag: 'instr(f.tags, json_quote(@tag))',
} as const;

function conditionsOf(core: Core, query: Query): { where: string; params: Record<string, unknown> } {
  const conditions = ['1'];
  const params: Record<string, unknown> = { projectId: projectFilter(core, query) };
  if (params.projectId)
    conditions.push(
      query.withGlobal ? '(f.projectId = @projectId OR f.projectId IS NULL)' : 'f.projectId = @projectId',
    );
  for (const [name, condition] of Object.entries(FILTERS)) {
    const value = name === 'tag' ? query.tag?.toLowerCase() : query[name as keyof typeof FILTERS];
    if (value === undefined) continue;
    conditions.push(condition);
    params[name] = typeof value === 'boolean' ? Number(value) : value;
  }
  for (const [index, word] of (query.q?.split(/\s+/, MOST_WORDS) ?? []).entries()) {
    // A memory block marks a fact with # and the end of its id.
    const columns = [
      'f.text',
      'f.key',
      'f.tags',
      ...(word.length === 5 && word.startsWith('#') ? ["'#' || substr(f.id, -4)"] : []),
    ];
    conditions.push(`(${columns.map((column) => `${column} LIKE @word${index} ESCAPE '\\'`).join(' OR ')})`);
    params[`word${index}`] = `%${word.replace(/[\\%_]/g, '\\$&')}%`;
  }
  return { where: conditions.join(' AND '), params };
}

/** The cursor is the last row's sort value and seq, so that writes between pages skip and repeat nothing else. */
export function listFacts(core: Core, query: Query): Output<'listFacts'> {
  const { where, params } = conditionsOf(core, query);
  const [value = Infinity, seq = Infinity] = query.cursor?.split('_').map(Number) ?? [];
  if (Number.isNaN(value + seq)) throw invalid('cursor: pass the `next` of the page before.');
  const column = `f.${SORTS[query.sort]}`;
  const found = core.store.all<{ value: number; seq: number }>(
    `SELECT ${column} value, f.seq FROM facts f WHERE ${where} AND (${column}, f.seq) < (@value, @seq)
     ORDER BY ${column} DESC, f.seq DESC LIMIT @limit + 1`,
    { ...params, value, seq, limit: query.limit },
  );
  const rows = found.slice(0, query.limit);
  const last = found.length > rows.length ? rows.at(-1) : undefined;
  const seqs = JSON.stringify(rows.map((row) => row.seq));
  return {
    facts: selectFacts(core, `f.seq ${CHOSEN} ORDER BY +${column} DESC, f.seq DESC`, seqs),
    next: last ? `${last.value}_${last.seq}` : null,
    total:
      last || query.cursor
        ? core.store.count(`SELECT count(*) FROM facts f WHERE ${where}`, params)
        : rows.length,
  };
}

export function listTags(core: Core): Output<'listTags'>['tags'] {
  return core.store.all(
    `SELECT value tag, sum(n) count
     FROM (SELECT tags, count(*) n FROM facts INDEXED BY factsByTags WHERE status = 'active' AND tags <> '[]' GROUP BY tags), json_each(tags)
     GROUP BY value ORDER BY count DESC, tag LIMIT 500`,
  );
}

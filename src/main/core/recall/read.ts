import { isDeepStrictEqual } from 'node:util';
import type { Kind, Persistence, Scope, Status } from '../../../shared/api/facts.ts';
import type { StoredMemory } from '../../../shared/api/recall.ts';
import { notFound } from '../../../shared/errors.ts';
import type { Audience, Core, Layer } from '../core.ts';
import { CHOSEN } from '../store/store.ts';
import { iso } from '../time.ts';

/** A memory of any layer. */
export interface MemoryRow {
  layer: Layer;
  seq: number;
  id: string;
  text: string;
  terms: string;
  at: number;
  version: number;
  status: Status;
  projectId: string | null;
  project: string | null;
  owner: string;
  private: number;
  sessionId: string | null;
  sourceSession: string | null;
  sourceTurn?: string | null;
  kind?: Kind;
  scope?: Scope;
  key?: string | null;
  confidence?: number;
  persistence?: Persistence;
  expiresAt?: number | null;
  role?: string;
  name?: string | null;
  position?: number;
}

/** An audience that may also look into every project. */
export interface Reach extends Audience {
  allProjects?: boolean;
}

export const TABLES: Record<Layer, string> = { fact: 'facts', summary: 'summaries', turn: 'turns' };

/** Pinning or tagging a fact does not make it newer. */
const WORDED_AT = `coalesce((SELECT at FROM versions WHERE factId = m.id AND version = 1 + coalesce(
  (SELECT max(version) FROM versions WHERE factId = m.id AND text <> m.text), 0)), m.updatedAt)`;
const OF_SESSION = '1 version, s.projectId, s.owner, s.private';
const COLUMNS: Record<Layer, string> = {
  fact: `m.id, ${WORDED_AT} at, m.version, m.status, m.projectId, m.owner, m.private, m.kind, m.scope, m.key, m.confidence,
    m.persistence, m.expiresAt, (SELECT externalId FROM turns WHERE seq = m.turnSeq) sourceTurn`,
  summary: `'m_' || m.seq id, s.lastTurnAt at, 'active' status, ${OF_SESSION}`,
  turn: `'t_' || m.seq id, m.at, iif(m.archived, 'archived', 'active') status, ${OF_SESSION}, m.role, m.name, m.position,
    m.externalId sourceTurn`,
};

/** `rest` is the SQL after WHERE, over the layer's rows `m` and their sessions `s`. */
export function selectRows(core: Core, layer: Layer, rest: string, ...params: unknown[]): MemoryRow[] {
  return core.store.all(
    `SELECT '${layer}' layer, m.seq, ${layer === 'turn' ? 'iif(m.archived, unpack(m.text), m.text)' : 'm.text'} text,
       m.sessionId, s.externalId sourceSession, ${COLUMNS[layer]},
       (SELECT name FROM projects WHERE id = ${layer === 'fact' ? 'm' : 's'}.projectId) project,
       coalesce((SELECT terms FROM indexed WHERE layer = '${layer}' AND seq = m.seq), '') terms
     FROM ${TABLES[layer]} m LEFT JOIN sessions s ON s.id = m.sessionId WHERE ${rest}`,
    ...params,
  );
}

export function readRows(core: Core, layer: Layer, seqs: number[]): MemoryRow[] {
  return selectRows(core, layer, `m.seq ${CHOSEN}`, JSON.stringify(seqs));
}

/** The items whose rows are still as they were read. */
export function keepUnchanged<Item extends { row: MemoryRow }>(
  core: Core,
  layer: Layer,
  items: Item[],
): Item[] {
  const seqs = items.map(({ row }) => row.seq);
  const now = new Map(readRows(core, layer, seqs).map((row) => [row.seq, row]));
  return items.filter(({ row }) => isDeepStrictEqual(row, now.get(row.seq)));
}

/** Where the memory with an id is stored. */
export function locate(id: string): { layer: Layer; column: 'id' | 'seq'; value: string | number } {
  const [, prefix, seq] = /^([tm])_(\d+)$/.exec(id) ?? [];
  if (!prefix) return { layer: 'fact', column: 'id', value: id };
  return { layer: prefix === 't' ? 'turn' : 'summary', column: 'seq', value: Number(seq) };
}

export function findRow(core: Core, id: string): MemoryRow | undefined {
  const { layer, column, value } = locate(id);
  return selectRows(core, layer, `m.${column} = ?`, value)[0];
}

/** The hard filters. Every row passes through here, whichever index found it. */
export function canSee(reach: Reach, row: MemoryRow): boolean {
  return (
    row.owner === reach.owner &&
    (reach.private || !row.private) &&
    (reach.allProjects === true || row.projectId === null || row.projectId === reach.projectId)
  );
}

/** Whether a row may be put before a model now. */
export function isInForce(core: Core, audience: Audience, row: MemoryRow): boolean {
  return (
    row.status === 'active' &&
    (row.expiresAt ?? Infinity) > core.now() &&
    (row.scope !== 'session' || row.sessionId === audience.sessionId)
  );
}

export function presentRow(row: MemoryRow): StoredMemory {
  const { layer, id, text, version, projectId, project, sessionId, kind, scope, role } = row;
  return {
    layer,
    id,
    text,
    at: iso(row.at),
    version,
    projectId,
    project,
    sessionId,
    source: row.sourceSession ? { session: row.sourceSession, turn: row.sourceTurn ?? undefined } : undefined,
    archived: row.status === 'archived',
    kind,
    scope,
    role,
    name: row.name ?? undefined,
  };
}

export function getMemory(core: Core, id: string): StoredMemory {
  const row = findRow(core, id);
  if (!row) throw notFound('memory', id);
  return presentRow(row);
}

/** To an audience, a memory that it may not see does not exist. */
export function getVisibleMemory(core: Core, reach: Reach, id: string): StoredMemory {
  const row = findRow(core, id);
  if (!row || !canSee(reach, row) || row.status === 'forgotten') throw notFound('memory', id);
  return presentRow(row);
}

import { z } from 'zod';
import { author, kind, persistence, scope, status } from '../../../shared/api/facts.ts';
import { LIMITS } from '../../../shared/limits.ts';

/** The lines of Carryover's own files. Times are milliseconds, and a turn is named by the exporter's number for it. */
export const FILE_VERSION = 1;

/** Ids go into URLs, prompts and index filters, so only generated ones are let in. */
const id = z.string().regex(/^(?:general|[a-z]_[0-9a-z]{1,32})$/);
const name = z.string().max(LIMITS.name);
const time = z.int().min(-8.64e15).max(8.64e15);
const count = z.int().min(0);
/** Redaction can lengthen a text past the limit that it came in under. */
const text = z
  .string()
  .min(1)
  .max(4 * LIMITS.factText);
const hitCounts = { hits: count, lastHitAt: time.nullable() };
const stamps = z.array(z.string().max(32));

export const header = z.object({
  carryover: z.int(),
  format: z.enum(['full', 'team']),
  project: name.min(1).optional(),
  remotes: z.array(name).default([]),
});

const shared = {
  text,
  key: name.nullable(),
  kind,
  tags: z.array(name),
  persistence,
  pinned: z.boolean(),
  expiresAt: time.nullable(),
};

const state = z.object({
  ...shared,
  scope,
  status,
  projectId: id.nullable(),
  confidence: z.number().min(0).max(1),
  sessionId: id.nullable(),
  turnSeq: count.nullable(),
  context: z.string().nullable(),
});

const project = z.object({
  type: z.literal('project'),
  id,
  name: name.min(1),
  createdAt: time,
  aliases: z.array(z.object({ kind: z.enum(['name', 'folder', 'remote']), value: z.string() })),
  useDays: z.array(z.tuple([z.int(), time])),
});

const session = z.object({
  type: z.literal('session'),
  id,
  projectId: id,
  owner: name,
  private: z.int().min(0).max(1),
  externalId: z.string(),
  door: z.string(),
  title: z.string(),
  startedAt: time,
  lastTurnAt: time,
  endedAt: time.nullable(),
  summary: z.object({ text: z.string(), author, updatedAt: time, ...hitCounts }).nullable(),
  withheld: z.array(z.object({ text: z.string(), reason: z.string() })),
});

const turn = z.object({
  type: z.literal('turn'),
  seq: z
    .int()
    .min(1)
    .max(2 ** 31),
  sessionId: id,
  externalId: z.string(),
  role: name,
  name: z.string().nullable(),
  at: time,
  storedAt: time,
  captured: count,
  ...hitCounts,
  text: z.string().max(4 * LIMITS.turnText),
});

const fact = z.object({
  type: z.literal('fact'),
  id,
  owner: name,
  private: z.int().min(0).max(1),
  confidence: z.number().min(0).max(1),
  confirmations: count,
  confirmedAt: time,
  openingHits: count,
  ...hitCounts,
  versions: z.array(state.extend({ author, reason: z.string(), batch: name, at: time })).min(1),
  citations: z.array(z.tuple([count, count])),
  history: stamps,
});

export const fullRecord = z.discriminatedUnion('type', [
  project,
  session,
  turn,
  fact,
  z.object({ type: z.literal('link'), factId: id, otherId: id }),
  z.object({
    type: z.literal('conflict'),
    id,
    olderId: id,
    newerId: id,
    at: time,
    settledBy: name.nullable(),
  }),
  z.object({ type: z.literal('erased'), id, at: time }),
  z.object({
    type: z.literal('erasure'),
    salt: name,
    hash: name,
    words: count.nullable(),
    opening: count.nullable(),
  }),
  z.object({ type: z.literal('end') }),
]);

const teamLine = { id, at: time, history: stamps };

/** A fact that is no longer active travels without its words. */
export const teamRecord = z.discriminatedUnion('status', [
  z.object({ ...teamLine, status: z.literal('active'), ...shared }),
  z.object({ ...teamLine, status: z.enum(['archived', 'forgotten']) }),
]);

export type Header = z.infer<typeof header>;
export type FullRecord = z.infer<typeof fullRecord>;
export type RecordOf<Type extends FullRecord['type']> = Extract<FullRecord, { type: Type }>;
export type TeamRecord = z.infer<typeof teamRecord>;
export type VersionRecord = RecordOf<'fact'>['versions'][number];

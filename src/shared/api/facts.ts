import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { byId, flag, instant, name, nothing, page, projectChoice, route, time, user } from './route.ts';

export const kind = z.enum(['profile', 'preference', 'decision', 'convention', 'config', 'pitfall', 'todo']);
export const scope = z.enum(['global', 'project', 'session']);
export const status = z.enum(['pending', 'active', 'archived', 'forgotten']);
export const persistence = z.enum(['long', 'short']);
export const author = z.enum(['user', 'rule', 'model', 'job', 'import']);
export const outcome = z.enum(['added', 'repeat', 'replaced', 'conflict']);
export const factText = z.string().trim().min(1).max(LIMITS.factText);
const tags = z.array(name).max(LIMITS.tags);

export const source = z
  .object({ session: z.string(), turn: z.string().optional() })
  .describe("Where it was said, in the caller's own ids.");

/** The part of a fact that each version records. */
const versioned = {
  text: z.string(),
  key: z.string().nullable(),
  kind,
  scope,
  projectId: z.string().nullable(),
  tags: z.array(z.string()),
  confidence: z.number(),
  persistence,
  pinned: z.boolean(),
  status,
  expiresAt: time.nullable(),
  version: z.number(),
  author,
};

export const fact = z.object({
  id: z.string(),
  ...versioned,
  project: z.string().nullable().describe("The project's name; null for a global fact."),
  user: z.string().optional(),
  private: z.boolean(),
  confirmations: z.number(),
  hits: z.number().describe('Injections for a prompt.'),
  openingHits: z.number(),
  lastHitAt: time.nullable(),
  source: source.optional(),
  sessionId: z.string().nullable().describe("Carryover's id of the source session."),
  turnId: z.string().nullable().describe("Carryover's id of the source turn."),
  context: z.string().nullable(),
  createdAt: time,
  updatedAt: time,
});

export const version = z.object({ ...versioned, reason: z.string(), batch: z.string(), at: time });

const edit = z.object({
  text: factText.optional(),
  key: name.nullable().optional(),
  kind: kind.optional(),
  tags: tags.optional(),
  confidence: z.number().min(0).max(1).optional(),
  persistence: persistence.optional(),
  pinned: z.boolean().optional(),
  status: status.optional(),
  scope: z.enum(['global', 'project']).optional(),
  project: name.optional(),
  expiresAt: instant.nullable().optional(),
});

const batch = z.string().describe('Pass it to /api/undo to take the change back.');
const changed = z.object({ fact, batch });
const conflict = z.object({ id: z.string(), older: fact, newer: fact, at: time });
const link = byId.extend({ other: name });

export const factRoutes = {
  addFact: route(
    'POST /api/facts',
    'Store a fact',
    z.object({
      text: factText,
      ...projectChoice,
      user,
      scope: scope.optional(),
      session: name.optional().describe("The caller's session id; needed for the session scope."),
      key: name.optional(),
      kind: kind.optional(),
      tags: tags.optional(),
      persistence: persistence.optional(),
      pinned: z.boolean().optional(),
    }),
    changed.extend({ outcome }),
  ),
  listFacts: route(
    'GET /api/facts',
    'List facts; an omitted filter means all',
    z.object({
      ...projectChoice,
      withGlobal: flag.optional().describe("Add global facts to a project's."),
      status: status.optional(),
      scope: scope.optional(),
      kind: kind.optional(),
      persistence: persistence.optional(),
      tag: name.optional(),
      pinned: flag.optional(),
      injected: flag.optional().describe('False lists the facts that were never injected.'),
      sessionId: name.optional(),
      since: instant.optional(),
      q: name
        .optional()
        .describe('Words that the text, key or tags must all contain, or a #mark from a memory block.'),
      sort: z.enum(['updated', 'created', 'hits', 'confidence']).default('updated'),
      ...page,
    }),
    z.object({ facts: z.array(fact), next: z.string().nullable(), total: z.number() }),
  ),
  getFact: route(
    'GET /api/facts/:id',
    'Read a fact and the facts linked to it',
    byId,
    z.object({ fact, links: z.array(fact) }),
  ),
  editFact: route(
    'PATCH /api/facts/:id',
    'Edit, move, accept, archive or restore a fact',
    edit.extend({
      id: name,
      version: z.int().optional().describe('The version that was edited; a stale one is refused with 409.'),
      reason: name.optional(),
    }),
    changed,
  ),
  editFacts: route(
    'PATCH /api/facts',
    'Make one change to many facts',
    edit
      .omit({ text: true, key: true })
      .extend({ ids: z.array(name).min(1).max(100_000), addTags: tags.optional() }),
    z.object({ changed: z.number(), batch }),
  ),
  factVersions: route(
    'GET /api/facts/:id/versions',
    "List a fact's versions, oldest first",
    byId,
    z.object({ versions: z.array(version) }),
  ),
  rollbackFact: route(
    'POST /api/facts/:id/rollback',
    'Append an earlier version as the newest',
    byId.extend({ version: z.int().min(1) }),
    changed,
  ),
  forgetFact: route(
    'DELETE /api/facts/:id',
    'Forget a fact, or erase every trace of it',
    byId.extend({ erase: flag.optional() }),
    changed.partial(),
  ),
  linkFacts: route('POST /api/facts/:id/links', 'Link two facts', link, nothing),
  unlinkFacts: route('DELETE /api/facts/:id/links/:other', 'Remove a link', link, nothing),
  listTags: route(
    'GET /api/tags',
    'List the tags of active facts',
    nothing,
    z.object({ tags: z.array(z.object({ tag: z.string(), count: z.number() })) }),
  ),
  undo: route(
    'POST /api/undo',
    'Take back what one edit, session, job or import did to facts',
    z.object({ batch: name.describe("From a write's reply, or a session's id.") }),
    z.object({ undone: z.number(), skipped: z.number().describe('Facts that changed again since.'), batch }),
  ),
  review: route(
    'GET /api/review',
    'List pending facts, newest first, and open conflicts',
    z.object({ ...projectChoice, sessionId: name.optional(), limit: page.limit }),
    z.object({
      pending: z.array(fact),
      conflicts: z.array(conflict),
      total: z.object({ pending: z.number(), conflicts: z.number() }),
    }),
  ),
  resolveConflict: route(
    'POST /api/conflicts/:id',
    'Settle a conflict; `text` merges the two into one fact',
    byId.extend({ keep: z.enum(['older', 'newer', 'both']), text: factText.optional() }),
    z.object({ batch }),
  ),
};

export type Fact = z.infer<typeof fact>;
export type FactEdit = z.infer<typeof edit>;
export type Version = z.infer<typeof version>;
export type Conflict = z.infer<typeof conflict>;
export type Kind = z.infer<typeof kind>;
export type Scope = z.infer<typeof scope>;
export type Status = z.infer<typeof status>;
export type Persistence = z.infer<typeof persistence>;
export type Author = z.infer<typeof author>;
export type Outcome = z.infer<typeof outcome>;

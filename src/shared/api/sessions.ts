import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { fact, factText } from './facts.ts';
import { byId, instant, name, nothing, page, projectChoice, route, time, user } from './route.ts';

const callerId = z.union([name, z.int().transform(String)], 'expected a text or a whole number');

export const session = z.object({
  id: z.string(),
  externalId: z.string().describe("The caller's own id."),
  projectId: z.string(),
  project: z.string(),
  door: z.string().describe('How it came in, such as api, a client, a connection or an import.'),
  user: z.string().optional(),
  private: z.boolean(),
  title: z.string(),
  summary: z.string().nullable(),
  turnCount: z.number(),
  startedAt: time,
  lastTurnAt: time,
  endedAt: time.nullable(),
});

export const turn = z.object({
  id: z.string(),
  externalId: z.string(),
  role: z.string(),
  name: z.string().nullable(),
  text: z.string(),
  at: time,
});

export const sessionRoutes = {
  record: route(
    'POST /api/sessions',
    'Record turns and run capture; idempotent per project, session and turn id',
    z.object({
      ...projectChoice,
      user,
      id: callerId,
      turns: z
        .array(
          z.object({
            id: callerId,
            role: name.toLowerCase().describe('System, developer and tool turns are not kept.'),
            name: z.string().trim().max(LIMITS.name).nullish(),
            text: z
              .string()
              .max(LIMITS.turnText)
              .nullable()
              .transform((text) => text ?? ''),
            at: instant.nullish(),
          }),
        )
        .max(LIMITS.turnsPerRequest),
      end: z.boolean().optional(),
    }),
    z.object({ sessionId: z.string(), recorded: z.number() }),
  ),
  listSessions: route(
    'GET /api/sessions',
    'List sessions, newest first',
    z.object({ ...projectChoice, ...page }),
    z.object({ sessions: z.array(session), next: z.string().nullable() }),
  ),
  getSession: route(
    'GET /api/sessions/:id',
    'Read a session, a page of its turns and the facts that came from it',
    byId.extend({ ...page, around: name.optional().describe("A turn's id to centre the page on.") }),
    z.object({
      session,
      turns: z.array(turn),
      next: z.string().nullable(),
      facts: z.array(fact),
      withheld: z
        .array(z.object({ text: z.string(), reason: z.string() }))
        .describe('Statements not stored, and why.'),
    }),
  ),
  editSummary: route(
    'PATCH /api/sessions/:id',
    "Edit a session's summary",
    byId.extend({ summary: factText }),
    nothing,
  ),
  wrapUp: route(
    'POST /api/wrap-up',
    "End a session, or all of a project's open ones, and list what they taught",
    z.object({ ...projectChoice, session: name.optional().describe("The caller's id or Carryover's.") }),
    z.object({ sessions: z.array(session), facts: z.array(fact) }),
  ),
};

export type Session = z.infer<typeof session>;
export type Turn = z.infer<typeof turn>;

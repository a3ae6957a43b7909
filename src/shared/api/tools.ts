import { z } from 'zod';
import { factText, kind } from './facts.ts';
import { layer } from './recall.ts';
import { name, projectChoice, route } from './route.ts';

const quote = z
  .string()
  .max(4000)
  .optional()
  .describe(
    "The user's own words that say so, copied exactly from their message. Omit it if they did not say it.",
  );
const factId = name.describe("A fact's id (f_…), from search_memory, or its #mark in a memory block.");

/** What a model passes to each MCP tool. */
export const toolInputs = {
  search: z.object({
    query: z.string().trim().min(1).max(4000).describe('A question or a few words, in any language.'),
    limit: z.int().min(1).max(20).default(8),
    layers: z
      .array(layer)
      .min(1)
      .optional()
      .describe('fact: standing statements. summary: sessions. turn: what was said.'),
  }),
  read: z.object({
    id: name.describe("An id from search_memory (f_…, m_… or t_…), or a fact's #mark in a memory block."),
  }),
  remember: z.object({
    text: factText.describe(
      "One self-contained sentence in the user's language, with the reason if one was given.",
    ),
    quote,
    kind: kind.optional(),
    scope: z
      .enum(['project', 'global'])
      .default('project')
      .describe('global: about the person, or all their work.'),
  }),
  update: z.object({ id: factId, text: factText.describe('The whole fact, as it stands now.'), quote }),
  forget: z.object({ id: factId, quote }),
};

const caller = { ...projectChoice, client: name.optional().describe('Which assistant calls.') };
const answer = z.object({ text: z.string().describe('What the model is told.') });
const written = answer.extend({ id: z.string().optional(), batch: z.string().optional() });

/** The MCP tools, for the stdio server and for programs that give their own model the same limits. */
export const toolRoutes = {
  toolSearch: route('POST /api/tools/search', 'Search as a model', toolInputs.search.extend(caller), answer),
  toolRead: route(
    'POST /api/tools/read',
    "Read a memory's source as a model",
    toolInputs.read.extend(caller),
    answer,
  ),
  toolRemember: route(
    'POST /api/tools/remember',
    "Store a model's fact; it waits for review unless its quote matches a user's turn",
    toolInputs.remember.extend(caller),
    written,
  ),
  toolUpdate: route(
    'POST /api/tools/update',
    "Change a fact as a model; the change waits for review unless its quote matches a user's turn",
    toolInputs.update.extend(caller),
    written,
  ),
  toolForget: route(
    'POST /api/tools/forget',
    "Forget a fact as a model; the wish waits for review unless its quote matches a user's turn",
    toolInputs.forget.extend(caller),
    written,
  ),
};

import { z } from 'zod';
import { IMPORT_FORMATS } from '../import-formats.ts';
import { fact } from './facts.ts';
import { byId, name, nothing, page, plainText, projectChoice, route, time } from './route.ts';

export const importFormat = z.enum(IMPORT_FORMATS);

export const exportFormat = z
  .enum(['full', 'team', 'markdown'])
  .describe(
    "full: lossless. team: one project's shareable facts, diff-friendly. markdown: one project, to read.",
  );

const path = plainText.min(1).max(4096);

const counts = z.object({
  files: z.number(),
  sessions: z.number().describe('Sessions that gained turns.'),
  turns: z.number(),
  facts: z.number().describe('New facts, pending ones included.'),
  pending: z.number().describe('New facts that wait in the review batch of this import.'),
  updated: z.number().describe('Facts that gained versions.'),
  conflicts: z.number(),
  known: z.number().describe('Turns and facts that were there already.'),
  skipped: z.number().describe('Damaged or refused entries.'),
});

const importRun = z.object({
  id: z.string().describe('Also the batch of the facts that it changed.'),
  path: z.string(),
  formats: z.array(importFormat),
  dryRun: z.boolean(),
  state: z.enum(['waiting', 'running', 'done', 'cancelled', 'failed', 'undone']),
  progress: z.number().describe('From 0 to 1.'),
  counts,
  projects: z.array(z.string()).describe('Names of the projects that it touches.'),
  samples: z.array(z.string()).describe('In a dry run, the first few titles and facts.'),
  skips: z
    .array(z.object({ file: z.string(), line: z.number().nullable(), reason: z.string() }))
    .describe('The first 100. `line` counts entries where a file has no lines.'),
  error: z.string().nullable(),
  startedAt: time,
  endedAt: time.nullable(),
});

export const exportChoice = z.object({
  format: exportFormat.default('full'),
  ...projectChoice,
});

/**
 * Beside these, two routes carry bytes instead of JSON:
 * `POST /api/uploads?name=FILE` takes a file as its body and gives `{path}` for `startImport`;
 * `GET /api/export?format=&project=` gives an export as a download.
 */
export const transferRoutes = {
  findHistories: route(
    'POST /api/histories',
    "Look for other assistants' histories on this machine; reads only names and sizes",
    nothing,
    z.object({
      histories: z.array(
        z.object({ format: importFormat, path: z.string(), files: z.number(), bytes: z.number() }),
      ),
    }),
  ),
  startImport: route(
    'POST /api/imports',
    'Start importing a file or folder; follow it with GET /api/imports/:id',
    z.object({
      path: path.describe('Absolute.'),
      project: name.optional().describe('Puts everything here, whatever project the file names.'),
      folder: name
        .optional()
        .describe("The caller's folder, for a rules or team file that names no project."),
      format: importFormat.optional().describe('Detected when omitted.'),
      dryRun: z.boolean().default(false).describe('Count and preview, and store nothing.'),
    }),
    importRun,
  ),
  listImports: route(
    'GET /api/imports',
    'List recent imports, newest first',
    nothing,
    z.object({ imports: z.array(importRun) }),
  ),
  getImport: route('GET /api/imports/:id', "Read an import's progress and result", byId, importRun),
  cancelImport: route(
    'POST /api/imports/:id/cancel',
    'Stop an import; what it stored stays',
    byId,
    importRun,
  ),
  undoImport: route('POST /api/imports/:id/undo', 'Take back what an import stored', byId, importRun),
  reviewImport: route(
    'GET /api/imports/:id/review',
    'List the facts guessed from an import that still wait, surest first; they stay out of the inbox',
    byId.extend({ limit: page.limit }),
    z.object({ pending: z.array(fact), total: z.number() }),
  ),
  exportTo: route(
    'POST /api/exports',
    'Write an export to a file',
    exportChoice.extend({ path: path.describe('Absolute. A file that is there is replaced.') }),
    z.object({ path: z.string(), bytes: z.number(), facts: z.number(), sessions: z.number() }),
  ),
};

export type ImportFormat = z.infer<typeof importFormat>;
export type ExportFormat = z.infer<typeof exportFormat>;
export type ImportRun = z.infer<typeof importRun>;

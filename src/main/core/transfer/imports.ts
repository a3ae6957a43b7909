import { accessSync, constants, statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import type { Output } from '../../../shared/api/index.ts';
import type { ImportRun } from '../../../shared/api/transfer.ts';
import { invalid, notFound } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import { expandHome } from '../expand-home.ts';
import { selectFacts } from '../facts/read.ts';
import { newId } from '../ids.ts';
import { iso } from '../time.ts';
import { isDatabaseInUse } from '../upkeep/backup-files.ts';
import { newReport, type Report, type Request } from './intake.ts';
import { parseReport } from './reports.ts';
import { removeUpload } from './files/uploads.ts';

interface ImportRow {
  id: string;
  request: string;
  state: ImportRun['state'];
  report: string;
  startedAt: number;
  endedAt: number | null;
}

export interface Running {
  report: Report;
  cancel: AbortController;
  ended: Promise<unknown>;
}

export const createRunning = (): Map<string, Running> => new Map();

/** A preview's samples are imported text, so they are never written down. */
export const createSamples = (): Map<string, string[]> => new Map();

const WAITING = `f.id IN (SELECT factId FROM versions WHERE batch = @id UNION SELECT factId FROM importedFacts WHERE importId = @id)
  AND +f.status = 'pending' AND f.author = 'import'`;

function getImportRow(core: Core, id: string): ImportRow {
  const row = core.store.get<ImportRow>('SELECT * FROM imports WHERE id = ?', id);
  if (!row) throw notFound('import', id);
  return row;
}

export function getRequest(core: Core, id: string): Request {
  return JSON.parse(getImportRow(core, id).request) as Request;
}

export function getImport(core: Core, id: string): ImportRun {
  const row = getImportRow(core, id);
  const { path, dryRun } = getRequest(core, id);
  const report = structuredClone(core.own(createRunning).get(id)?.report) ?? parseReport(row.report);
  if (!dryRun) {
    // Capture goes on guessing facts after the file has been read.
    const guessed = core.store.count(
      `SELECT count(*) FROM versions v CROSS JOIN facts f ON f.id = v.factId
       WHERE v.batch = ? AND v.version = 1 AND v.state ->> 'turnSeq' IS NOT NULL`,
      id,
    );
    report.counts.facts += guessed;
    report.counts.pending = core.store.count(`SELECT count(*) FROM facts f WHERE ${WAITING}`, { id });
  }
  const samples = core.own(createSamples).get(id) ?? report.samples;
  return {
    ...report,
    samples,
    id,
    path,
    dryRun,
    state: row.state,
    startedAt: iso(row.startedAt),
    endedAt: iso(row.endedAt),
  };
}

/** The newest imports, and any older one that still has facts waiting. */
export function listImports(core: Core): ImportRun[] {
  return core.store
    .column<string>("SELECT id FROM imports WHERE NOT request ->> 'dryRun' ORDER BY rowid DESC LIMIT 200")
    .map((id) => getImport(core, id))
    .filter(({ counts }, index) => index < 30 || counts.pending > 0);
}

export function reviewImport(core: Core, id: string, limit: number): Output<'reviewImport'> {
  return {
    pending: selectFacts(core, `${WAITING} ORDER BY f.confidence DESC, f.updatedAt DESC LIMIT @limit`, {
      id,
      limit,
    }),
    total: getImport(core, id).counts.pending,
  };
}

export function setImportState(core: Core, id: string, state: ImportRun['state'], report?: Report): void {
  core.store.run(
    'UPDATE imports SET state = ?, report = coalesce(?, report), endedAt = ? WHERE id = ?',
    state,
    report && JSON.stringify({ ...report, samples: [] }),
    state === 'running' ? null : core.now(),
    id,
  );
  core.changed('transfer');
}

function checkPath({ home }: Core, path: string): void {
  if (!isAbsolute(path)) throw invalid('path: give an absolute path.');
  try {
    accessSync(path, constants.R_OK);
  } catch {
    throw invalid(`There is no file or folder that can be read at ${path}.`);
  }
  const stats = statSync(path);
  if (!stats.isFile() && !stats.isDirectory()) throw invalid(`${path} is neither a file nor a folder.`);
  if (isDatabaseInUse(home, path)) throw invalid('That is the database in use. Name a file to import.');
}

/** The import is a job: after a crash it starts again, and passes over what it had stored. */
export function startImport(core: Core, request: Request): ImportRun {
  const path = expandHome(request.path);
  checkPath(core, path);
  const id = newId('i');
  core.store.write(() => {
    core.store.run(
      "INSERT INTO imports VALUES (?, ?, 'waiting', ?, ?, NULL)",
      id,
      JSON.stringify({ ...request, path: resolve(path) }),
      JSON.stringify(newReport()),
      core.now(),
    );
    core.jobs.queue(request.dryRun ? 'preview' : 'import', id);
  });
  core.changed('transfer');
  return getImport(core, id);
}

export async function cancelImport(core: Core, id: string): Promise<ImportRun> {
  const running = core.own(createRunning).get(id);
  running?.cancel.abort();
  await running?.ended;
  const { state, path, dryRun } = getImport(core, id);
  if (state === 'waiting' || state === 'running') {
    setImportState(core, id, 'cancelled');
    if (!dryRun) removeUpload(core.home, path);
  }
  return getImport(core, id);
}

/** The import that stored a turn; undefined for a turn that came through a live door. */
export function importOfTurn(core: Core, turnSeq: number): string | undefined {
  return core.store.column<string>('SELECT importId FROM importedTurns WHERE turnSeq = ?', turnSeq)[0];
}

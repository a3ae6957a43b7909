import type { ImportFormat, ImportRun } from '../../../shared/api/transfer.ts';
import { CarryoverError, invalid, messageOf } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import type { JobHandlers } from '../jobs/queue.ts';
import { createPacer } from '../pace.ts';
import { storageFault } from '../store/faults.ts';
import { detectFormat } from './files/detect.ts';
import { findSources } from './files/find-sources.ts';
import { createRunning, createSamples, getImport, getRequest, setImportState } from './imports.ts';
import { type Intake, newReport, noteSkip } from './intake.ts';
import { type Item, skip } from './items.ts';
import { mergeFile } from './merge/merge-file.ts';
import { readChatGpt } from './readers/chatgpt.ts';
import { readClaudeAi } from './readers/claude-ai.ts';
import { readClaudeCode } from './readers/claude-code.ts';
import { readClaudeMem } from './readers/claude-mem.ts';
import { readCodex } from './readers/codex.ts';
import { readMcpMemory } from './readers/mcp-memory.ts';
import { readMem0 } from './readers/mem0.ts';
import { readRules } from './readers/rules.ts';
import type { Source } from './files/source.ts';
import { learnFromSession, takeChat } from './take-chat.ts';
import { takeNote } from './take-note.ts';
import { removeUpload } from './files/uploads.ts';

const READERS: Record<Exclude<ImportFormat, 'carryover'>, (source: Source) => AsyncIterable<Item>> = {
  'claude-code': readClaudeCode,
  codex: readCodex,
  chatgpt: readChatGpt,
  'claude-ai': readClaudeAi,
  'claude-mem': readClaudeMem,
  mem0: readMem0,
  'mcp-memory': readMcpMemory,
  rules: readRules,
};

const UNKNOWN =
  'Found nothing to import. Carryover reads Claude Code and Codex transcripts, ChatGPT and Claude exports, ' +
  "claude-mem's database, mem0's JSON, the MCP memory server's file, rules in Markdown, and its own exports.";

type Run = Omit<Intake, 'file' | 'format' | 'lastOwnSeq'>;

async function takeFile(intake: Intake, source: Source): Promise<void> {
  const { format, report } = intake;
  report.counts.files++;
  if (!report.formats.includes(format)) report.formats.push(format);
  if (format === 'carryover') return mergeFile(intake, source);
  for await (const item of READERS[format](source)) {
    await intake.pause();
    if (item.type === 'skip') noteSkip(intake, item);
    else await (item.type === 'chat' ? takeChat(intake, item) : takeNote(intake, item));
  }
}

/** A fault of the file that is being read, not of Carryover's own storage. */
function isUnreadable(error: unknown): boolean {
  const { code } = error as { code?: unknown };
  return error instanceof CarryoverError || /^(?:EACCES|EPERM|ENOENT)/.test(String(code));
}

async function takeFiles(run: Run, cancelled: AbortSignal): Promise<void> {
  const { core, request, report } = run;
  const { sources, isFolder, close } = await findSources(request.path);
  const total = sources.reduce((sum, { bytes }) => sum + bytes, 1);
  let before = 0;
  const onRead = (bytes: number): void => {
    cancelled.throwIfAborted();
    const progress = Math.floor((100 * (before + bytes)) / total) / 100;
    if (progress <= report.progress) return;
    report.progress = Math.min(progress, 0.99);
    core.changed('transfer');
  };
  try {
    for (const source of sources) {
      await run.pause();
      try {
        const format = request.format && !isFolder ? request.format : await detectFormat(source, isFolder);
        const isWanted = format && format === (request.format ?? format);
        const lastOwnSeq = core.store.count('SELECT max(seq) FROM facts');
        if (isWanted)
          await takeFile({ ...run, file: source.path, format, lastOwnSeq }, { ...source, onRead });
      } catch (error) {
        if (!isFolder || !isUnreadable(error) || cancelled.aborted) throw error;
        noteSkip({ report, file: source.path }, skip(null, messageOf(error)));
      }
      before += source.bytes;
    }
  } finally {
    close?.();
  }
  if (report.counts.files === 0) throw invalid(UNKNOWN);
  report.progress = 1;
}

function explain(core: Core, error: unknown): string {
  if (isUnreadable(error)) return messageOf(error);
  core.log.error({ err: error }, 'import failed');
  return (
    storageFault(error)?.message ?? `Carryover failed: ${messageOf(error)}. The details are in service.log.`
  );
}

/** A faulty file fails the import for good. When the service stops, the import stays due. */
async function runImport(core: Core, id: string, stopping: AbortSignal): Promise<void> {
  if (!['waiting', 'running'].includes(getImport(core, id).state)) return;
  const request = getRequest(core, id);
  const report = newReport();
  const cancel = new AbortController();
  const signal = AbortSignal.any([stopping, cancel.signal]);
  const ended = Promise.withResolvers<void>();
  setImportState(core, id, 'running');
  core.own(createRunning).set(id, { report, cancel, ended: ended.promise });
  let state: ImportRun['state'] = 'done';
  try {
    await takeFiles({ core, id, request, report, seen: new Set(), pause: createPacer(signal) }, signal);
  } catch (error) {
    state = signal.aborted ? 'cancelled' : 'failed';
    if (!signal.aborted) report.error = explain(core, error);
  }
  core.own(createRunning).delete(id);
  ended.resolve();
  if (stopping.aborted) return;
  if (request.dryRun) core.own(createSamples).set(id, report.samples);
  setImportState(core, id, state, report);
  if (!request.dryRun) removeUpload(core.home, request.path);
}

/** A preview has a line of its own, so that it does not wait for a long import. */
export const transferJobs: JobHandlers = { import: runImport, preview: runImport, learn: learnFromSession };

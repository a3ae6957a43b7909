import { CarryoverError, invalid } from '../../../../shared/errors.ts';
import { addErasure } from '../../erasure/erased.ts';
import { linkFacts } from '../../facts/links.ts';
import { GENERAL } from '../../projects/aliases.ts';
import { readEntries } from '../files/entries.ts';
import { type Intake, noteSkip } from '../intake.ts';
import { misshapen, skip } from '../items.ts';
import { versionsOf } from '../lineage.ts';
import {
  FILE_VERSION,
  type FullRecord,
  fullRecord,
  type Header,
  header,
  type RecordOf,
  type TeamRecord,
  teamRecord,
  type VersionRecord,
} from '../records.ts';
import type { Source } from '../files/source.ts';
import { dropEmptySessions } from '../undo-import.ts';
import { derivedId, findFact, finishFacts, mergeFact, retireFact } from './facts.ts';
import type { Merge } from './merge.ts';
import { mergeProject, mergeTeamProject } from './projects.ts';
import { mergeSession, mergeTurn } from './sessions.ts';

/** A file that is put into one project must not reach a fact with the same id in another. That one gets a copy. */
function localIdIn(merge: Merge, id: string, projectId: string): string {
  const versions = versionsOf(merge.core.store, id);
  return versions.length === 0 || versions.some((version) => version.projectId === projectId)
    ? id
    : derivedId(id, projectId);
}

async function mergeTeamLine(merge: Merge, projectId: string, record: TeamRecord): Promise<void> {
  const id = localIdIn(merge, record.id, projectId);
  merge.facts.set(record.id, id);
  const local = findFact(merge, id);
  // Moved out of the team's sight since.
  if (local && (local.projectId !== projectId || local.private || local.owner))
    return void merge.report.counts.known++;
  if (record.status !== 'active') return retireFact(merge, id, record.status, record.at, record.history);
  const { id: _id, history, at, ...shared } = record;
  const place = { scope: 'project', projectId, sessionId: null, turnSeq: null, context: null } as const;
  const change = { author: 'import', reason: 'From a team file', batch: merge.id, at } as const;
  const versions = [{ ...shared, ...place, confidence: 1, ...change }];
  await mergeFact(merge, { id, owner: '', private: 0, versions, history }, () => shared);
}

async function mergeFullFact(merge: Merge, record: RecordOf<'fact'>): Promise<boolean> {
  const { projects, sessions, turns } = merge;
  const home = record.versions.at(-1)?.projectId;
  const projectId = home ? projects.get(home) : null;
  if (projectId === undefined) return false;
  const versions = record.versions.map((version): VersionRecord => ({
    ...version,
    projectId:
      version.scope === 'global' ? null : (projects.get(version.projectId ?? '') ?? projectId ?? GENERAL),
    sessionId: sessions.get(version.sessionId ?? '') ?? null,
    turnSeq: turns.get(version.turnSeq ?? 0) ?? null,
  }));
  const citations = record.citations.flatMap(([turn, version]): [number, number][] => {
    const seq = turns.get(turn);
    return seq ? [[seq, version]] : [];
  });
  const id = merge.request.project && projectId ? localIdIn(merge, record.id, projectId) : record.id;
  merge.facts.set(record.id, id);
  await mergeFact(merge, { ...record, id, versions, citations });
  return true;
}

/** False when the record belongs to something that the file does not hold. */
function mergeFullLine(merge: Merge, record: FullRecord): boolean | Promise<boolean> {
  const { core, facts, request, report } = merge;
  if (record.type === 'fact') return mergeFullFact(merge, record);
  if (record.type === 'session') return mergeSession(merge, record);
  if (record.type === 'turn') return mergeTurn(merge, record);
  if (record.type === 'project') mergeProject(merge, record);
  if (record.type === 'erased' && findFact(merge, record.id))
    retireFact(merge, record.id, 'forgotten', record.at, []);
  if (request.dryRun) return true;
  if (record.type === 'erased') {
    core.store.run(
      'INSERT OR IGNORE INTO erasedFacts SELECT @id, NULL, @at WHERE NOT EXISTS (SELECT 1 FROM facts WHERE id = @id)',
      record,
    );
  }
  if (record.type === 'erasure') addErasure(core, record);
  if (record.type === 'link')
    linkFacts(core, facts.get(record.factId) ?? '', facts.get(record.otherId) ?? '');
  if (record.type === 'conflict') {
    const { changes } = core.store.run(
      'INSERT OR IGNORE INTO conflicts SELECT @id, a.id, b.id, @at, @settledBy FROM facts a, facts b WHERE a.id = @olderId AND b.id = @newerId',
      { ...record, olderId: facts.get(record.olderId), newerId: facts.get(record.newerId) },
    );
    if (changes > 0)
      report.counts.conflicts += core.store.count('SELECT 1 FROM openConflicts WHERE id = ?', record.id);
  }
  return true;
}

function checkHeader(value: unknown): Header {
  if (Number(Object(value).carryover) > FILE_VERSION)
    throw invalid('A newer Carryover wrote this file. Update Carryover.');
  const { data } = header.safeParse(value);
  if (!data) throw invalid('Its first line is not that of a Carryover export.');
  return data;
}

/** Merges a full export or a team file by fact and version. */
export async function mergeFile(intake: Intake, source: Source): Promise<void> {
  const { core } = intake;
  const maps = { projects: new Map(), sessions: new Map(), turns: new Map(), facts: new Map() };
  const merge: Merge = { ...intake, ...maps, rivals: [], deferred: [] };
  let head: Header | undefined;
  let teamProject: string | undefined;
  let isWhole = false;

  async function take(value: unknown, line: number): Promise<void> {
    if (!head || Object.hasOwn(Object(value), 'carryover')) {
      head = checkHeader(value);
      teamProject =
        head.format === 'team' ? core.store.write(() => mergeTeamProject(merge, head as Header)) : undefined;
    } else if (teamProject) {
      const { data, error } = teamRecord.safeParse(value);
      if (error) noteSkip(merge, misshapen(line, error));
      else await mergeTeamLine(merge, teamProject, data);
    } else {
      const { data, error } = fullRecord.safeParse(value);
      if (error) return noteSkip(merge, misshapen(line, error));
      isWhole = data.type === 'end';
      const step = (): boolean | Promise<boolean> => mergeFullLine(merge, data);
      const isPlaced = data.type === 'fact' ? await step() : core.store.write(step);
      if (!isPlaced) noteSkip(merge, skip(line, 'Its project or session is not in the file.'));
    }
  }

  for await (const entry of readEntries(source)) {
    await merge.pause();
    if (entry.type === 'skip') noteSkip(merge, entry);
    else {
      await take(entry.value, entry.line).catch((error: unknown) => {
        if (!(error instanceof CarryoverError) || error.code !== 'redacted') throw error;
        noteSkip(merge, skip(entry.line, error.message));
      });
    }
  }
  await finishFacts(merge);
  await dropEmptySessions(core, merge.id, 'NOT EXISTS (SELECT 1 FROM facts WHERE sessionId = s.id)');
  if (!teamProject && !isWhole)
    throw invalid('The export is cut short. What it holds was imported; export it again for the rest.');
}

import { createWriteStream, existsSync, realpathSync, statSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname, isAbsolute, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Output, Parsed } from '../../../../shared/api/index.ts';
import { invalid, notFound } from '../../../../shared/errors.ts';
import type { Core } from '../../core.ts';
import { expandHome } from '../../expand-home.ts';
import { newId } from '../../ids.ts';
import { createPacer } from '../../pace.ts';
import { findProject } from '../../projects/resolve.ts';
import { openStore, type Store } from '../../store/store.ts';
import { createCopyLock } from '../../upkeep/copy-lock.ts';
import { isUpload } from '../files/uploads.ts';
import { fullRecords } from './full.ts';
import { markdownPassages } from './markdown.ts';
import { teamRecords } from './team.ts';

type Request = Parsed<'exportTo'>;

function* linesOf(
  store: Store,
  { format }: Request,
  projectId: string | null,
): Generator<{ text: string; type?: unknown }> {
  if (format === 'markdown' && projectId) return yield* markdownPassages(store, projectId);
  const records =
    format === 'team' && projectId ? teamRecords(store, projectId) : fullRecords(store, projectId);
  for (const record of records) {
    const type = 'type' in record ? record.type : 'text' in record && 'fact';
    yield { text: JSON.stringify(record), type };
  }
}

/** A full export has every project unless one is named. */
function chooseProject(core: Core, { format, project, folder }: Request): string | null {
  if (format === 'full' && !project) return null;
  const projectId = findProject(core, { project, folder });
  if (!projectId) throw notFound('project', project ?? folder ?? '');
  return projectId;
}

function checkTarget({ home }: Core, path: string): void {
  if (!isAbsolute(path)) throw invalid('path: give an absolute path.');
  if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory())
    throw invalid(`There is no folder ${dirname(path)}.`);
  if (!existsSync(path)) return;
  if (!statSync(path).isFile()) throw invalid(`${path} is not a file. Name the file to write.`);
  if (realpathSync.native(path).startsWith(realpathSync.native(home) + sep) && !isUpload(home, path)) {
    throw invalid(`${path} is one of Carryover's own files. Export to another place.`);
  }
}

/** Reads one snapshot through a connection of its own, so writes go on. The file appears whole or not at all. */
export async function exportTo(core: Core, request: Request): Promise<Output<'exportTo'>> {
  const path = expandHome(request.path);
  checkTarget(core, path);
  const projectId = chooseProject(core, request);
  const counts = { facts: 0, sessions: 0 };
  const partial = join(dirname(path), `.${newId('export')}`);
  const pause = createPacer();

  async function* write(snapshot: Store): AsyncGenerator<string> {
    for (const { text, type } of linesOf(snapshot, request, projectId)) {
      if (type === 'fact') counts.facts++;
      if (type === 'session') counts.sessions++;
      yield `${text}\n`;
      await pause();
    }
  }

  await core.own(createCopyLock).runExclusive(async () => {
    const snapshot = openStore(core.store.db.name);
    const lines = write(snapshot);
    try {
      snapshot.db.exec('BEGIN');
      await pipeline(lines, createWriteStream(partial, { mode: 0o600, flush: true }));
      await rename(partial, path);
    } catch (error) {
      await rm(partial, { force: true }).catch(() => {});
      const isRefused = /^(?:EACCES|EPERM|EROFS|EBUSY|ENAMETOOLONG)$/.test(
        String((error as { code?: unknown }).code),
      );
      throw isRefused ? invalid(`Carryover may not write ${path}. Choose another place.`) : error;
    } finally {
      await lines.return(undefined);
      snapshot.close();
    }
  });
  return { path, bytes: statSync(path).size, ...counts };
}

import { win32 } from 'node:path';
import type { Alias } from '../../../../shared/api/projects.ts';
import { cleanText } from '../../clean-text.ts';
import type { Core } from '../../core.ts';
import { newId } from '../../ids.ts';
import { findAlias, GENERAL, setAlias } from '../../projects/aliases.ts';
import { noteProject } from '../intake.ts';
import { projectFor } from '../place.ts';
import type { Header, RecordOf } from '../records.ts';
import type { Merge } from './merge.ts';

type Foreign = Omit<RecordOf<'project'>, 'type'>;

function holderOf(core: Core, aliases: Alias[], kind: Alias['kind']): string | undefined {
  return (
    aliases
      .map((alias) => alias.kind === kind && findAlias(core, kind, alias.value)?.projectId)
      .find(Boolean) || undefined
  );
}

/** By id, git remote, folder or name. Two repositories with one name stay two. */
function findHere({ core, projects }: Merge, { id, name, aliases }: Foreign): string | undefined {
  const same =
    core.store.column<string>('SELECT id FROM projects WHERE id = ?', id)[0] ??
    holderOf(core, aliases, 'remote');
  if (same) return same;
  const alike = holderOf(core, aliases, 'folder') ?? findAlias(core, 'name', name)?.projectId;
  const hasRemote = core.store.count("SELECT 1 FROM aliases WHERE projectId = ? AND kind = 'remote'", alike);
  const isOther =
    (hasRemote && aliases.some(({ kind }) => kind === 'remote')) ||
    alike === GENERAL ||
    (alike && projects.has(alike));
  return isOther ? undefined : alike;
}

function create(core: Core, { id, name: wanted, createdAt, aliases }: Foreign): string {
  let name = wanted;
  for (let count = 2; findAlias(core, 'name', name); count++) name = `${wanted} ${count}`;
  core.store.run('INSERT INTO projects VALUES (?, ?, ?)', id, name, createdAt);
  for (const alias of [{ kind: 'name', value: name } as const, ...aliases]) {
    if (!findAlias(core, alias.kind, alias.value)) setAlias(core, id, alias);
  }
  return id;
}

export function mergeProject(merge: Merge, record: Foreign): string {
  const { core, request } = merge;
  const foreign = { ...record, name: cleanText(core, record.name).text || record.id };
  let id = request.project ? projectFor(merge, { project: request.project }) : findHere(merge, foreign);
  if (request.dryRun) id ??= foreign.name;
  else id ??= create(core, foreign);
  for (const [day, at] of request.dryRun ? [] : foreign.useDays) {
    core.store.run('INSERT OR IGNORE INTO useDays VALUES (?, ?, ?)', id, day, at);
  }
  merge.projects.set(record.id, id);
  if (id !== GENERAL) noteProject(merge, id);
  return id;
}

/** A team file names its project and remotes, as ids differ between machines. */
export function mergeTeamProject(merge: Merge, { project: name = GENERAL, remotes }: Header): string {
  const { core, request } = merge;
  const aliases = remotes.map((value) => ({ kind: 'remote' as const, value }));
  const isHere = remotes.length === 0 && win32.basename(request.folder ?? '') === name;
  // Someone who imports in the project's own folder means that folder, even if Carryover has not seen it yet.
  const id =
    name === GENERAL
      ? GENERAL
      : isHere && !request.project
        ? projectFor(merge, { folder: request.folder })
        : newId('p');
  return mergeProject(merge, { id, name, aliases, createdAt: core.now(), useDays: [] });
}

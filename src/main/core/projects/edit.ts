import { win32 } from 'node:path';
import type { Alias } from '../../../shared/api/projects.ts';
import { CarryoverError, invalid } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import { expandHome } from '../expand-home.ts';
import { cleanName } from '../store/clean-name.ts';
import { getProject } from './list.ts';
import { normaliseRemote, placeOf } from './repository.ts';
import { findAlias, GENERAL, setAlias, spellAlias } from './aliases.ts';

export function addAlias(core: Core, id: string, { kind, value: typed }: Alias): void {
  const value = kind === 'folder' ? expandHome(typed) : typed;
  if (kind !== 'remote' && win32.isAbsolute(value) !== (kind === 'folder')) {
    throw invalid(kind === 'folder' ? 'A folder must be an absolute path.' : 'A name cannot be a path.');
  }
  const place = kind === 'folder' ? placeOf(value) : undefined;
  const spelled = kind === 'remote' ? normaliseRemote(value) : (place?.root ?? value);
  const holder = findAlias(core, kind, spelled)?.projectId;
  if (holder && holder !== id) {
    const { name } = getProject(core, holder);
    throw new CarryoverError(
      409,
      'alias_taken',
      `"${spelled}" belongs to the project "${name}". Merge the two projects instead.`,
    );
  }
  setAlias(core, id, { kind, value: spelled }, place?.stamp);
  // Or the folder would leave again for a project of its remote.
  if (place?.remote && !findAlias(core, 'remote', place.remote))
    setAlias(core, id, { kind: 'remote', value: place.remote }, place.stamp);
}

export function removeAlias(core: Core, id: string, { kind, value }: Alias): void {
  if (kind === 'name' && value.toLowerCase() === getProject(core, id).name.toLowerCase()) {
    throw invalid("A project's current name cannot be removed. Rename the project first.");
  }
  core.store.run(
    'DELETE FROM aliases WHERE projectId = ? AND kind = ? AND value = ?',
    id,
    kind,
    spellAlias(kind, value),
  );
  core.changed('projects');
}

export function renameProject(core: Core, id: string, name: string): void {
  if (id === GENERAL) throw invalid('The general project cannot be renamed.');
  core.store.write(() => {
    addAlias(core, id, { kind: 'name', value: name });
    core.store.run('UPDATE projects SET name = ? WHERE id = ?', cleanName(name), id);
  });
  core.changed('facts', 'sessions');
}

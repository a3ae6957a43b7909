import type { Alias } from '../../../shared/api/projects.ts';
import type { Core } from '../core.ts';
import { newId } from '../ids.ts';
import { cleanName } from '../store/clean-name.ts';

/** The project of every request that names none. */
export const GENERAL = 'general';

export interface AliasRow {
  value: string;
  projectId: string;
  /** Of the folder, or for a remote, of the repository that last had it. A remote that was only named has none. */
  stamp: string | null;
}

const WINDOWS_PATH = /^(?:[a-z]:)?\\/i;

/** An alias as it is stored. */
export function spellAlias(kind: Alias['kind'], value: string): string {
  return kind === 'name' ? cleanName(value).toLowerCase() : cleanName(value);
}

export function findAlias(core: Core, kind: Alias['kind'], value: string): AliasRow | undefined {
  const spelling = kind === 'folder' && WINDOWS_PATH.test(value) ? 'COLLATE NOCASE' : '';
  return core.store.get(
    `SELECT * FROM aliases WHERE kind = ? AND value = ? ${spelling}`,
    kind,
    spellAlias(kind, value),
  );
}

export function listAliases(core: Core, projectId: string | undefined, kind: Alias['kind']): AliasRow[] {
  return core.store.all('SELECT * FROM aliases WHERE projectId = ? AND kind = ?', projectId, kind);
}

export function setAlias(core: Core, projectId: string, { kind, value }: Alias, stamp?: string): void {
  core.store.run('REPLACE INTO aliases VALUES (?, ?, ?, ?)', kind, spellAlias(kind, value), projectId, stamp);
  core.changed('projects');
}

export function createProject(core: Core, name: string): string {
  const id = newId('p');
  core.store.write(() => {
    core.store.run('INSERT INTO projects VALUES (?, ?, ?)', id, cleanName(name), core.now());
    setAlias(core, id, { kind: 'name', value: name });
  });
  return id;
}

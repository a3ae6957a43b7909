import { win32 } from 'node:path';
import type { Core } from '../core.ts';
import { type AliasRow, createProject, findAlias, GENERAL, listAliases, setAlias } from './aliases.ts';
import { mergeProjects } from './merge.ts';
import { isHomeFolder, type Place, placeOf } from './repository.ts';

/** The stamp of a path whose folder went elsewhere. The path stays an alias, as old transcripts name it. */
const MOVED = 'moved';

/** Worktrees often share a bare repository that lies hidden beside them. */
function folderName(root: string): string {
  return win32.basename(root.replace(/[\\/]\.bare$/, '')).replace(/\.git$/, '') || root;
}

/** A project that was only ever named, by `--project` or an import, belongs to the first folder with its name. */
function unplacedNamesake(core: Core, root: string): string | undefined {
  const id = findAlias(core, 'name', folderName(root))?.projectId;
  const isPlaced = core.store.count("SELECT 1 FROM aliases WHERE projectId = ? AND kind <> 'name'", id);
  return isPlaced || id === GENERAL ? undefined : id;
}

/** Two folders with one name are two projects, told apart by their parents. */
function freeName(core: Core, root: string): string {
  const base = folderName(root);
  const placed = `${base} (${win32.basename(win32.dirname(root))})`;
  let name = findAlias(core, 'name', base) ? placed : base;
  for (let count = 2; findAlias(core, 'name', name); count++) name = `${placed} ${count}`;
  return name;
}

/** Whether what an alias was made for has gone from its path, and something else stands there. */
function isSucceeded(core: Core, alias: AliasRow, { remote, stamp }: Place): boolean {
  if (!stamp || !alias.stamp || alias.stamp === stamp) return false;
  const remotes = listAliases(core, alias.projectId, 'remote');
  if (remote && remotes.length > 0) return !remotes.some(({ value }) => value === remote);
  // With no remote to go by, then or now, it may be the same work, restored from a backup or put under git.
  return alias.stamp === MOVED || remotes.some((had) => had.stamp === alias.stamp);
}

/** The alias that this folder has had: where it was before a move, or else at its path. */
function findFolder(core: Core, place: Place): AliasRow | undefined {
  const atPath = findAlias(core, 'folder', place.root);
  if (atPath && atPath.stamp === (place.stamp ?? atPath.stamp)) return atPath;
  const moved = core.store.get<AliasRow>(
    "SELECT * FROM aliases WHERE kind = 'folder' AND stamp = ?",
    place.stamp,
  );
  return moved ?? (atPath && !isSucceeded(core, atPath, place) ? atPath : undefined);
}

/** A fork, or the same repository on another host, has the same name. */
function isKin(core: Core, projectId: string, remote: string): boolean {
  return listAliases(core, projectId, 'remote').some(
    ({ value }) => win32.basename(value) === win32.basename(remote),
  );
}

function hasOtherClones(core: Core, projectId: string, { root }: Place): boolean {
  return listAliases(core, projectId, 'folder').some(({ value }) => {
    const other = placeOf(value);
    return (
      other.root !== root && other.remote && findAlias(core, 'remote', other.remote)?.projectId === projectId
    );
  });
}

/**
 * The project that a folder takes along to a remote that is new to it. The repository may have been renamed, or be a
 * template that is now put to its own use, so the project stays with the old remote while another clone has that.
 */
function takeAlong(core: Core, projectId: string, place: Place, remote: string): string | undefined {
  if (isKin(core, projectId, remote)) return projectId;
  if (hasOtherClones(core, projectId, place)) return undefined;
  core.store.run(
    "DELETE FROM aliases WHERE projectId = ? AND kind = 'remote' AND stamp IS NOT NULL",
    projectId,
  );
  return projectId;
}

export function isKnownFolder(core: Core, folder: string): boolean {
  const place = placeOf(folder);
  return Boolean(
    isHomeFolder(place.root) ||
    findFolder(core, place) ||
    unplacedNamesake(core, place.root) ||
    (place.remote && findAlias(core, 'remote', place.remote)),
  );
}

/** The id of the folder's project, which is created on first use. */
export function openFolder(core: Core, folder: string): string {
  const place = placeOf(folder);
  const { root, remote, stamp } = place;
  if (isHomeFolder(root)) return GENERAL;
  const alias = findFolder(core, place);
  const cloned = remote ? findAlias(core, 'remote', remote) : undefined;
  const isSame = alias?.stamp === (stamp ?? alias?.stamp);
  const hasMoved = alias && findAlias(core, 'folder', root)?.value !== alias.value;
  const isRepointed = remote !== undefined && cloned?.projectId !== alias?.projectId;
  const isUnstamped = stamp && cloned?.stamp === null;
  if (alias && isSame && !hasMoved && !isRepointed && !isUnstamped) return alias.projectId;

  return core.store.write(() => {
    // Another folder at the same path does not speak for the earlier one's memory.
    const own =
      alias && isRepointed && (isSame || !alias.stamp || !cloned)
        ? takeAlong(core, alias.projectId, place, remote)
        : undefined;
    const id =
      cloned?.projectId ??
      (isRepointed ? own : alias?.projectId) ??
      unplacedNamesake(core, root) ??
      createProject(core, freeName(core, root));
    // A repository that has no other remote left joins the project of its clones, and brings its memory.
    if (own && own !== id && own !== GENERAL && listAliases(core, own, 'remote').length === 0)
      mergeProjects(core, own, id);
    if (hasMoved) setAlias(core, id, { kind: 'folder', value: alias.value }, MOVED);
    setAlias(core, id, { kind: 'folder', value: root }, stamp);
    if (remote) setAlias(core, id, { kind: 'remote', value: remote }, stamp);
    return id;
  });
}

import { win32 } from 'node:path';
import type { Core } from '../core.ts';
import { expandHome } from '../expand-home.ts';
import { createProject, findAlias, GENERAL } from './aliases.ts';
import { isKnownFolder, openFolder } from './folders.ts';

export interface ProjectChoice {
  /** A name, an id or an absolute folder path. */
  project?: string;
  /** A working folder, which counts only while `project_autodetect` is on. */
  folder?: string;
}

function chosen(core: Core, { project, folder }: ProjectChoice): string {
  if (project)
    return project.startsWith('~') && findAlias(core, 'name', project) ? project : expandHome(project);
  if (!folder || !win32.isAbsolute(folder)) return GENERAL;
  return core.config.get().project_autodetect ? folder : GENERAL;
}

function findNamed(core: Core, name: string): string | undefined {
  return (
    core.store.column<string>('SELECT id FROM projects WHERE id = ?', name)[0] ??
    findAlias(core, 'name', name)?.projectId
  );
}

/** The id of the chosen project, which is created on first use. */
export function openProject(core: Core, choice: ProjectChoice): string {
  const name = chosen(core, choice);
  return win32.isAbsolute(name)
    ? openFolder(core, name)
    : (findNamed(core, name) ?? createProject(core, name));
}

/** Like `openProject`, for reading: an unknown project stays unknown. */
export function findProject(core: Core, choice: ProjectChoice): string | undefined {
  const name = chosen(core, choice);
  if (!win32.isAbsolute(name)) return findNamed(core, name);
  return isKnownFolder(core, name) ? openFolder(core, name) : undefined;
}

/** For list filters: undefined means all projects, and an unknown project gives an id that matches nothing. */
export function projectFilter(core: Core, choice: ProjectChoice): string | undefined {
  return choice.project || choice.folder ? (findProject(core, choice) ?? 'unknown') : undefined;
}

import type { projectRoutes } from '../../../shared/api/projects.ts';
import { invalid, notFound } from '../../../shared/errors.ts';
import { addAlias, removeAlias, renameProject } from '../../core/projects/edit.ts';
import { getProject, listProjects } from '../../core/projects/list.ts';
import { mergeProjects } from '../../core/projects/merge.ts';
import { GENERAL } from '../../core/projects/aliases.ts';
import { findProject, openProject } from '../../core/projects/resolve.ts';
import type { Handlers } from './handlers.ts';

export const projectHandlers: Handlers<typeof projectRoutes> = {
  listProjects: (core) => ({ projects: listProjects(core) }),
  openProject: (core, choice) => ({ project: getProject(core, openProject(core, choice)) }),
  renameProject(core, { id, name }) {
    renameProject(core, getProject(core, id).id, name);
    return { project: getProject(core, id) };
  },
  mergeProject(core, { id, into }) {
    const target = findProject(core, { project: into });
    if (!target) throw notFound('project', into);
    if (id === target) throw invalid('A project cannot be merged into itself.');
    if (id === GENERAL) throw invalid('The general project cannot be merged away. Move its facts instead.');
    mergeProjects(core, getProject(core, id).id, target);
    return { project: getProject(core, target) };
  },
  addAlias(core, { id, ...alias }) {
    addAlias(core, getProject(core, id).id, alias);
    return { project: getProject(core, id) };
  },
  removeAlias(core, { id, ...alias }) {
    removeAlias(core, id, alias);
    return { project: getProject(core, id) };
  },
};

import { isAbsolute } from 'node:path';
import type { Command } from 'commander';
import { tell } from '../output/terminal.ts';
import { openApi } from '../service.ts';
import type { ProjectOptions } from './options.ts';

/** A project that does not exist reads as an empty one, which would hide a mistyped name. */
export async function noteUnknownProject(_program: Command, command: Command): Promise<void> {
  const { project, json } = command.opts<ProjectOptions>();
  if (!project || json || isAbsolute(project) || !process.stderr.isTTY) return;
  const { projects } = await (await openApi()).listProjects();
  const names = projects.flatMap(({ id, name, aliases }) => [id, name, ...aliases.map(({ value }) => value)]);
  if (!names.some((name) => name.toLowerCase() === project.trim().toLowerCase()))
    tell(`There is no project "${project}" yet. See: carryover projects`);
}

import { win32 } from 'node:path';
import { LIMITS } from '../../../shared/limits.ts';
import { cleanText } from '../clean-text.ts';
import { placeOf } from '../projects/repository.ts';
import { findProject, openProject, type ProjectChoice } from '../projects/resolve.ts';
import { type Intake, noteProject } from './intake.ts';
import type { Chat, Note } from './items.ts';
import { isUpload } from './files/uploads.ts';

function choiceFor({ core, request, file }: Intake, item: Chat | Note): ProjectChoice {
  if (request.project) return { project: request.project };
  if (item.projectName) return { project: cleanText(core, item.projectName.slice(0, LIMITS.name)).text };
  const folder = item.folder?.includes('\0') ? undefined : item.folder?.slice(0, LIMITS.name);
  // A chat from the web belongs to no folder, wherever the user happens to stand.
  if (item.type === 'chat') return { folder };
  if (!folder || isUpload(core.home, request.path)) return { folder: request.folder };
  // One loose file, such as a download, is meant for where the user stands. Those that a search found are not.
  const isLoose = file === request.path && !placeOf(folder).isRepository;
  return { folder: isLoose ? (request.folder ?? folder) : folder };
}

/** The project's id. A dry run creates no project, and gets the name that it would have. */
export function projectFor(intake: Intake, choice: ProjectChoice): string {
  const { core, request } = intake;
  return request.dryRun
    ? (findProject(core, choice) ?? win32.basename(choice.project ?? choice.folder ?? ''))
    : openProject(core, choice);
}

export function placeItem(intake: Intake, item: Chat | Note): string {
  const projectId = projectFor(intake, choiceFor(intake, item));
  noteProject(intake, projectId);
  return projectId;
}

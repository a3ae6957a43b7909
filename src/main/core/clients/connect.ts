import { isAbsolute } from 'node:path';
import type { FileClient } from '../../../shared/api/clients.ts';
import type { Output } from '../../../shared/api/index.ts';
import { CarryoverError, invalid, messageOf } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import { ASSISTANTS, type Assistant } from './catalog.ts';
import { planGit } from './git.ts';
import { launcherFor } from './launcher.ts';
import type { Patch } from './patches.ts';
import { type Action, planPatch, type Step } from './plan.ts';

interface Target {
  id: FileClient;
  folder?: string;
}

/** The service need not have the variable that moved a client's folder, so it keeps the folder it was told. */
export function folderOf(core: Core, id: Assistant): string {
  return (
    core.store.column<string | null>('SELECT folder FROM clients WHERE id = ?', id)[0] ??
    ASSISTANTS[id].folder()
  );
}

export function patchesOf(core: Core, id: Assistant, folder: string = folderOf(core, id)): Patch[] {
  return ASSISTANTS[id].patches(folder, launcherFor(core), folder !== ASSISTANTS[id].folder());
}

function planClient(core: Core, { id, folder }: Target, action: Action): Step[] {
  if (folder && !isAbsolute(folder)) throw invalid('folder: give an absolute path.');
  if (id !== 'git') return patchesOf(core, id, folder).flatMap((patch) => planPatch(patch, action));
  if (!folder) throw invalid('folder: name the repository.');
  return planGit(folder, launcherFor(core), action);
}

function present({ id }: Target, action: Action, steps: Step[]): Output<'previewClient'> {
  return {
    changes: steps.map(({ path, diff, backup }) => ({ path, diff, backup })),
    notes: action === 'connect' && id !== 'git' ? ASSISTANTS[id].notes : [],
  };
}

export function previewClient(core: Core, target: Target, action: Action): Output<'previewClient'> {
  return present(target, action, planClient(core, target, action));
}

/** Every file is read and checked before the first is written. */
export function changeClient(core: Core, target: Target, action: Action): Output<'previewClient'> {
  const steps = planClient(core, target, action);
  for (const { path, apply } of steps) {
    try {
      apply();
    } catch (error) {
      throw new CarryoverError(422, 'not_written', `${path} could not be written: ${messageOf(error)}`);
    }
  }
  if (target.id !== 'git' && target.folder) {
    core.store.run(
      'INSERT INTO clients (id, folder) VALUES (?, ?) ON CONFLICT DO UPDATE SET folder = excluded.folder',
      target.id,
      action === 'connect' ? target.folder : null,
    );
  }
  core.changed('connections');
  return present(target, action, steps);
}

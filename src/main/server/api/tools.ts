import type { toolRoutes } from '../../../shared/api/tools.ts';
import { CarryoverError } from '../../../shared/errors.ts';
import { noteActivity } from '../../core/clients/activity.ts';
import { readAsModel, searchAsModel } from '../../core/tools/reads.ts';
import { forgetAsModel, rememberAsModel, updateAsModel } from '../../core/tools/writes.ts';
import type { Audience, Core } from '../../core/core.ts';
import type { ProjectChoice } from '../../core/projects/resolve.ts';
import { audienceFor } from './audience.ts';
import type { Handlers } from './handlers.ts';

function admit(core: Core, caller: ProjectChoice & { client?: string }): Audience {
  if (core.config.get().paused)
    throw new CarryoverError(409, 'paused', 'The user has paused memory. Go on without it.');
  if (caller.client) noteActivity(core, caller.client);
  return audienceFor(core, caller);
}

export const toolHandlers: Handlers<typeof toolRoutes> = {
  toolSearch: async (core, input) => ({ text: await searchAsModel(core, admit(core, input), input) }),
  toolRead: (core, input) => ({ text: readAsModel(core, admit(core, input), input.id) }),
  toolRemember: (core, input) => rememberAsModel(core, admit(core, input), input),
  toolUpdate: (core, input) => updateAsModel(core, admit(core, input), input),
  toolForget: (core, input) => forgetAsModel(core, admit(core, input), input),
};

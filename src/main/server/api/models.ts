import type { modelRoutes, ModelStatus } from '../../../shared/api/models.ts';
import type { Core } from '../../core/core.ts';
import { rebuildKeywords } from '../../core/upkeep/keyword-index.ts';
import type { Handlers } from './handlers.ts';

function readStatus({ models, vectors }: Core): ModelStatus {
  return { models: models.statuses(), index: { model: vectors.model(), ...vectors.progress() } };
}

export const modelHandlers: Handlers<typeof modelRoutes> = {
  modelStatus: readStatus,
  retryModels(core) {
    core.models.retry();
    return readStatus(core);
  },
  async rebuildIndexes(core) {
    await rebuildKeywords(core);
    await core.vectors.rebuild();
    core.models.retry();
    return readStatus(core);
  },
};

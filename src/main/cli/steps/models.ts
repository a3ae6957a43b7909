import type { LocalModelStatus, ModelStatus } from '../../../shared/api/models.ts';
import type { Client } from '../../../shared/client.ts';
import { size } from '../output/format.ts';
import { follow } from '../output/progress.ts';

export function describeModel({ id, state, done, total }: LocalModelStatus): string {
  return state === 'downloading' ? `${id}: downloading, ${size(done)} of ${size(total)}` : `${id}: ${state}`;
}

/** Shows progress until the models have loaded or failed, and the vector index has caught up. */
export function awaitModels(api: Client): Promise<ModelStatus> {
  return follow(
    () => api.modelStatus(),
    ({ models, index }) => {
      const busy = models.find(({ state }) => state !== 'ready' && state !== 'failed');
      if (busy) return describeModel(busy);
      const canEmbed = !models.some(({ role, state }) => role === 'embedder' && state === 'failed');
      return canEmbed && index.waiting > 0
        ? `Embedding… ${index.done} of ${index.done + index.waiting}`
        : undefined;
    },
  );
}

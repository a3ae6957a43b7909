import type { LocalModelStatus } from '../../../shared/api/models.ts';
import type { Settings } from '../../../shared/settings/index.ts';
import type { Ground } from '../core.ts';
import { modelVersion } from './cache.ts';
import { DEFAULT_EMBEDDER, findLocalModel, LOCAL_DIMENSIONS } from './catalog.ts';
import { createLocalEmbedding } from './embed-locally.ts';
import { type EndpointLink, linkEndpoint } from './endpoint.ts';
import type { SearchModel } from './search-model.ts';
import { superviseModels } from './supervisor.ts';
import type { Priority } from './thread/turnstile.ts';

export interface Models {
  /** The default local model's state. Capture and updates are calibrated on it, whichever model serves search. */
  state(): 'loading' | 'ready' | 'unavailable';
  /** Called each time the default local model becomes ready. */
  onReady(listener: () => void): void;
  /** Called when any model's state changes. */
  onChange(listener: () => void): void;
  /** Unit vectors of the default local model, cached; undefined when it is not ready, fails or hangs. */
  embed(texts: string[], priority: Priority): Promise<Float32Array[] | undefined>;
  /** The id of the reranker, while it is ready. */
  reranker(): string | undefined;
  /** Cross-encoder logits; undefined when the reranker is not ready, fails or hangs. */
  rerank(query: string, texts: string[]): Promise<number[] | undefined>;
  /** The model that the settings choose for search, while it works. */
  searchModel(): SearchModel | undefined;
  /** Drops the texts that the cache holds in memory. */
  clearCache(): void;
  statuses(): LocalModelStatus[];
  /** Tries what has failed again now. */
  retry(): void;
  backlog(): number;
  close(): Promise<void>;
}

function listWanted({ embedding_provider: provider, embedding_model: model, reranker }: Settings): string[] {
  return [
    ...new Set([
      DEFAULT_EMBEDDER,
      ...(provider === 'local' ? [model] : []),
      ...(reranker === 'off' ? [] : [reranker]),
    ]),
  ];
}

/** Without `entry`, the model thread's file, no model is ever loaded. */
export function createModels(ground: Ground, entry?: URL): Models {
  const { config, problems, log } = ground;
  const listeners: (() => void)[] = [];
  const supervisor = superviseModels(ground, entry, announce);
  const { embedLocally, clearCache } = createLocalEmbedding(ground, supervisor);
  const applied = { local: '', endpoint: '' };
  let settings = config.get();
  let endpoint: EndpointLink | undefined;
  let closed = false;

  function report(area: string, loss: string, error: string | undefined): void {
    if (error) problems.set(area, `${loss} ${error}`);
    else problems.delete(area);
  }

  function announce(): void {
    const errorOf = (wanted: string): string | undefined =>
      supervisor.statuses().find(({ id, error }) => id === wanted && error)?.error;
    const searchError = endpoint ? endpoint.state().error : errorOf(settings.embedding_model);
    const ownError = errorOf(DEFAULT_EMBEDDER);
    const rerankError = errorOf(settings.reranker);
    report('search model', 'Search is by keyword only, until its model is available.', searchError);
    report(
      'capture model',
      'Only plain statements become facts, until the local model is available.',
      searchError ? undefined : ownError,
    );
    report(
      'reranker',
      'Search is less exact, until the reranker is available.',
      ownError ? undefined : rerankError,
    );
    for (const listener of listeners) listener();
    ground.changed('status');
  }

  function apply(): void {
    if (closed) return;
    const ids = listWanted(settings);
    const source = { mirror: settings.model_mirror, folder: settings.model_folder };
    const {
      embedding_provider: provider,
      embedding_url: url,
      embedding_endpoint_model: model,
      embedding_api_key: key,
    } = settings;
    const target = provider === 'local' ? undefined : { provider, url, model, key };
    const next = { local: JSON.stringify([ids, source]), endpoint: JSON.stringify(target ?? null) };
    if (next.local !== applied.local) supervisor.want(ids, source);
    if (next.endpoint !== applied.endpoint) {
      endpoint?.close();
      endpoint = target && linkEndpoint(target, announce);
    }
    Object.assign(applied, next);
    announce();
  }

  function localSearchModel(id: string): SearchModel | undefined {
    if (!supervisor.threadOf(id)) return undefined;
    const version = modelVersion(findLocalModel(id));
    return {
      id,
      version,
      dimensions: LOCAL_DIMENSIONS,
      remote: false,
      embed: (...input) => embedLocally(id, ...input),
    };
  }

  function state(): ReturnType<Models['state']> {
    const status = supervisor.statuses().find(({ id }) => id === DEFAULT_EMBEDDER);
    if (!status || status.error) return 'unavailable';
    return status.state === 'ready' ? 'ready' : 'loading';
  }

  config.onChange((changed) => {
    settings = changed;
    apply();
  });
  apply();

  return {
    state,
    onChange: (listener) => void listeners.push(listener),
    onReady(listener) {
      let before = state();
      listeners.push(() => {
        const became = state() === 'ready' && before !== 'ready';
        before = state();
        if (became) listener();
      });
    },
    embed: (texts, priority) => embedLocally(DEFAULT_EMBEDDER, texts, priority),
    reranker: () => supervisor.threadOf(settings.reranker) && settings.reranker,
    async rerank(query, texts) {
      try {
        return await supervisor.threadOf(settings.reranker)?.call('score', settings.reranker, query, texts);
      } catch (error) {
        log.error({ err: error }, 'reranking failed');
        return undefined;
      }
    },
    searchModel() {
      // Reading the settings applies an edit of the file, so no text goes to an endpoint that the user has removed.
      const { embedding_model: id } = config.get();
      return endpoint ? endpoint.state().model : localSearchModel(id);
    },
    clearCache,
    statuses: supervisor.statuses,
    retry() {
      if (supervisor.statuses().some(({ state }) => state === 'failed')) applied.local = '';
      if (endpoint?.state().error) applied.endpoint = '';
      apply();
    },
    backlog() {
      const trying = endpoint && !endpoint.state().model && !endpoint.state().error;
      return (
        supervisor.statuses().filter(({ state, error }) => state !== 'ready' && !error).length +
        (trying ? 1 : 0)
      );
    },
    async close() {
      closed = true;
      endpoint?.close();
      await supervisor.close();
    },
  };
}

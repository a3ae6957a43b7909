import { findLocalModel } from '../catalog.ts';
import type { Embedder, Reranker } from '../local.ts';
import type { ModelSource, Progress } from '../prepare.ts';
import { createTurnstile, type Priority } from './turnstile.ts';

/** What a model thread does. */
export interface ModelWork {
  prepare(id: string, source: ModelSource): Promise<void>;
  load(id: string): Promise<void>;
  embed(id: string, texts: string[], priority: Priority, maxTokens?: number): Promise<Float32Array[]>;
  score(id: string, query: string, texts: string[]): Promise<number[]>;
}

/** Each side is imported on first use: a thread that only prepares a model must not load ONNX Runtime. */
export function createModelWork(modelsDir: string, report: (progress: Progress) => void): ModelWork {
  const embedders = new Map<string, Embedder>();
  const rerankers = new Map<string, Reranker>();
  const takeTurns = createTurnstile();

  return {
    async prepare(id, source) {
      const { prepareModel } = await import('../prepare.ts');
      let shown = '';
      await prepareModel(modelsDir, findLocalModel(id), source, (progress) => {
        const megabyte = `${progress.step} ${Math.floor(progress.done / 1e6)}`;
        if (megabyte !== shown) report(progress);
        shown = megabyte;
      });
    },
    async load(id) {
      const { loadEmbedder, loadReranker } = await import('../local.ts');
      if (findLocalModel(id).head === 'relevance') rerankers.set(id, await loadReranker(modelsDir, id));
      else embedders.set(id, await loadEmbedder(modelsDir, id));
    },
    embed: (id, texts, priority, maxTokens) =>
      takeTurns(priority, texts, async (text) => (await embedders.get(id)!.embed([text], maxTokens))[0]!),
    score: (id, query, texts) =>
      takeTurns('now', texts, async (text) => (await rerankers.get(id)!.score(query, [text]))[0]!),
  };
}

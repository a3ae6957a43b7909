import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { PretrainedConfig, PreTrainedModel, Tensor } from '@huggingface/transformers';
import { modelFolder } from './cache.ts';
import { DEFAULT_EMBEDDER, findLocalModel, MAX_TOKENS } from './catalog.ts';
import { loadTokenizer, TOKENIZER_FILE } from './tokens/tokenizer.ts';
import { toUnitLength } from './unit-length.ts';

export interface Embedder {
  /** Unit vectors. A text is cut off after `maxTokens`, at most 512. */
  embed(texts: string[], maxTokens?: number): Promise<Float32Array[]>;
}

export interface Reranker {
  /** Logits; higher is more relevant. Each pair of query and text is cut off after 512 tokens. */
  score(query: string, texts: string[]): Promise<number[]>;
}

export interface RunOptions {
  threads?: number;
}

type Run = (texts: [string] | [string, string], maxTokens?: number) => Promise<Float32Array>;

function toTensor(values: number[]): Tensor {
  return new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
}

/** Texts run one at a time: no work goes into padding, and a result never depends on its neighbours. */
async function loadModel(modelsDir: string, id: string, options: RunOptions): Promise<Run> {
  // ONNX Runtime reports to Microsoft unless told not to. A worker's variables are its own, so the service sets this too.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const folder = modelFolder(modelsDir, findLocalModel(id));
  const encode = loadTokenizer(await readFile(join(folder, TOKENIZER_FILE)));
  const model = await PreTrainedModel.from_pretrained(folder, {
    config: new PretrainedConfig({ model_type: 'custom' }),
    local_files_only: true,
    subfolder: '',
    dtype: 'fp32',
    device: 'cpu',
    session_options: {
      intraOpNumThreads: options.threads ?? Math.min(4, availableParallelism()),
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    },
  });
  return async (texts, maxTokens = MAX_TOKENS) => {
    const { ids, types } = encode(texts, Math.min(maxTokens, MAX_TOKENS));
    const { output } = await model({ input_ids: toTensor(ids), token_type_ids: toTensor(types) });
    return (output as Tensor).data as Float32Array;
  };
}

/** Loads an embedder that `prepareModel` has put in the cache, to run on the calling thread. */
export async function loadEmbedder(
  modelsDir: string,
  id = DEFAULT_EMBEDDER,
  options: RunOptions = {},
): Promise<Embedder> {
  const run = await loadModel(modelsDir, id, options);
  return {
    async embed(texts, maxTokens) {
      const vectors: Float32Array[] = [];
      for (const text of texts) vectors.push(toUnitLength(await run([text], maxTokens)));
      return vectors;
    },
  };
}

/** Loads a reranker that `prepareModel` has put in the cache, to run on the calling thread. */
export async function loadReranker(
  modelsDir: string,
  id: string,
  options: RunOptions = {},
): Promise<Reranker> {
  const run = await loadModel(modelsDir, id, options);
  return {
    async score(query, texts) {
      const logits: number[] = [];
      for (const text of texts) logits.push((await run([query, text]))[0]!);
      return logits;
    },
  };
}

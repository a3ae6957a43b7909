import { createHash } from 'node:crypto';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { Layer } from '../../src/main/core/core.ts';
import { openTestCore } from './core.ts';
import { listenForTest } from './loopback.ts';

/** The same for the same text and model, and otherwise unrelated. */
export function fakeVector(text: string, model = 'first'): number[] {
  const bytes = createHash('shake256', { outputLength: 60 }).update(`${model} ${text}`).digest();
  return [...bytes].map((byte) => byte - 127.5);
}

/** A stand-in for an embedding provider, in OpenAI's and Ollama's formats. It closes with the test. */
export async function startEmbeddingEndpoint() {
  let held: Promise<void> | undefined;
  const url = await listenForTest(async (request, response) => {
    const { model, input } = (await json(request)) as { model: string; input: string[] };
    endpoint.texts.push(...input);
    endpoint.requests.push({ path: request.url, authorization: request.headers.authorization });
    await held;
    const embeddings = input.map((text) => fakeVector(text, model));
    const data = embeddings.map((embedding, index) => ({ embedding, index })).reverse();
    response.statusCode = input.some((text) => endpoint.refuses?.test(text)) ? 400 : endpoint.status;
    response.end(JSON.stringify(request.url === '/api/embed' ? { embeddings } : { data }));
  });

  const endpoint = {
    url,
    status: 200,
    refuses: undefined as RegExp | undefined,
    texts: [] as string[],
    requests: [] as { path?: string; authorization?: string }[],
    /** Keeps replies back until the returned function is called. */
    hold() {
      const { promise, resolve } = Promise.withResolvers<void>();
      held = promise;
      return resolve;
    },
  };
  return endpoint;
}

/** A core whose search model is the stand-in, which is quick enough for thousands of rows. */
export async function openEndpointCore() {
  const endpoint = await startEmbeddingEndpoint();
  const home = mkdtempSync(join(tmpdir(), 'carryover-'));
  const config = `embedding_provider = "openai"\nembedding_url = "${endpoint.url}/v1"\nembedding_endpoint_model = "first"\n`;
  writeFileSync(join(home, 'config.toml'), config);
  const embed = async (text: string) => (await t.core.vectors.embedQuery(text, { private: false }))!;

  const t = {
    ...openTestCore({ home }),
    endpoint,
    say: (project: string, texts: string[]) =>
      t.api.record({
        project,
        id: project,
        turns: texts.map((text) => ({ id: text.slice(0, 50), role: 'assistant', text })),
      }),
    /** The texts of the nearest facts and turns. */
    async find(query: string, project?: string, layers: Layer[] = ['fact', 'turn']) {
      const projectId = project && (await t.api.openProject({ project })).project.id;
      const hits = await t.core.vectors.nearest(await embed(query), { layers, projectId, limit: 5 });
      return hits.map(
        ({ layer, seq }) => t.core.store.column(`SELECT text FROM ${layer}s WHERE seq = ?`, seq)[0],
      );
    },
    similarity: async (query: string, layer: Layer, seq: number) =>
      (await t.core.vectors.similarities(await embed(query), layer, [seq])).get(seq),
    async restart({ between = () => {}, endpointUp = true } = {}) {
      await t.core.close();
      between();
      endpoint.status = endpointUp ? 200 : 503;
      Object.assign(t, openTestCore({ home }));
      await t.settle();
    },
  };
  await t.settle();
  return t;
}

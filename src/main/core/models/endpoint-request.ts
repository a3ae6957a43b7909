import type { Dispatcher } from 'undici';
import { z } from 'zod';
import { toUnitLength } from './unit-length.ts';

export interface Endpoint {
  provider: 'openai' | 'ollama';
  url: string;
  model: string;
  key: string;
}

const numbers = z.array(z.number()).min(1).max(16_384);

const FORMATS = {
  openai: {
    path: '/embeddings',
    reply: z
      .object({ data: z.array(z.object({ index: z.number().default(0), embedding: numbers })) })
      .transform(({ data }) => data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding)),
  },
  ollama: {
    path: '/api/embed',
    reply: z.object({ embeddings: z.array(numbers) }).transform(({ embeddings }) => embeddings),
  },
};

/** A reply's own words are not shown, because they may quote the key or the text. */
const HINTS: Record<number, string> = {
  400: 'Check embedding_endpoint_model.',
  401: 'Check embedding_api_key.',
  403: 'Check embedding_api_key.',
  404: 'Check embedding_url and embedding_endpoint_model.',
  429: 'Its rate limit or quota is used up.',
};

/** Statuses that may be about one text. Ollama answers 500 when a model's vector is not a number. */
const ABOUT_TEXT = [400, 413, 422, 500];

export class Refusal extends Error {}

/** Asks an endpoint for one unit vector for each text. */
export async function requestEmbeddings(
  endpoint: Endpoint,
  texts: string[],
  via: { dispatcher: Dispatcher; signal: AbortSignal },
): Promise<Float32Array[]> {
  const { path, reply } = FORMATS[endpoint.provider];
  const url = new URL(endpoint.url);
  const base = url.pathname.replace(/\/+$/, '');
  url.pathname = base.endsWith(path) ? base : base + path;
  const { fetch } = await import('undici');
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      ...(endpoint.key && { authorization: `Bearer ${endpoint.key}` }),
    },
    body: JSON.stringify({ model: endpoint.model, input: texts }),
    redirect: 'error',
    ...via,
  });
  if (!response.ok) {
    await response.body?.cancel();
    const message = `It answered ${response.status}. ${HINTS[response.status] ?? ''}`.trim();
    throw ABOUT_TEXT.includes(response.status) ? new Refusal(message) : new Error(message);
  }
  const { data: vectors } = reply.safeParse(await response.json().catch(() => undefined));
  if (vectors?.length !== texts.length) throw new Error('Its reply does not hold one vector for each text.');
  // The index packs eight dimensions to a byte; zeros change no cosine.
  return vectors.map((vector) => toUnitLength([...vector, ...Array<number>(-vector.length & 7).fill(0)]));
}

import { isLoopback } from '../../../shared/loopback.ts';
import { messageOf } from '../../../shared/errors.ts';
import { type Endpoint, Refusal, requestEmbeddings } from './endpoint-request.ts';
import { createRetry } from './retry.ts';
import type { Embedded, SearchModel } from './search-model.ts';
import type { Priority } from './thread/turnstile.ts';

const TIME_LIMITS = { now: 10_000, background: 120_000 };
/** Some providers refuse a longer list. */
const TEXTS_PER_REQUEST = 10;
const TRIAL = 'Carryover';

export interface EndpointLink {
  /** With neither a model nor an error, the first request is under way. */
  state(): { model?: SearchModel; error?: string };
  close(): void;
}

/** An endpoint serves search once it has embedded a trial text. After a failure it rests, and is tried again. */
export function linkEndpoint(endpoint: Endpoint, onChange: () => void): EndpointLink {
  if (!endpoint.url || !endpoint.model) {
    const error = `embedding_provider = "${endpoint.provider}" needs embedding_url and embedding_endpoint_model.`;
    return { state: () => ({ error }), close() {} };
  }
  const { host, origin } = new URL(endpoint.url);
  const remote = !isLoopback(endpoint.url);
  // Imported here, so that a start with local models does not pay for it.
  const dispatcher = import('undici').then(
    ({ Agent, EnvHttpProxyAgent }) => new (remote ? EnvHttpProxyAgent : Agent)(),
  );
  const retry = createRetry(() => void tryOut());
  let state: ReturnType<EndpointLink['state']> = {};
  let closed = false;

  async function request(texts: string[], priority: Priority): Promise<Float32Array[]> {
    if (closed) throw new Error('The endpoint is no longer chosen.');
    const signal = AbortSignal.timeout(TIME_LIMITS[priority]);
    return requestEmbeddings(endpoint, texts, { dispatcher: await dispatcher, signal });
  }

  /** Undefined when the endpoint refuses these texts, and still takes the trial one. */
  async function offer(texts: string[], priority: Priority): Promise<Float32Array[] | undefined> {
    try {
      return await request(texts, priority);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await request([TRIAL], priority);
      return undefined;
    }
  }

  function fail(error: unknown): undefined {
    if (closed) return;
    const cause = (error as { cause?: NodeJS.ErrnoException }).cause;
    state = {
      error: `The embedding endpoint at ${host} failed. ${cause?.message || cause?.code || messageOf(error)}`,
    };
    retry.later();
    onChange();
  }

  /** A text is given up only when it has been refused twice, the second time alone. */
  async function embed(texts: string[], priority: Priority, dimensions: number): Promise<Embedded> {
    const vectors: Embedded = [];
    for (let start = 0; start < texts.length; start += TEXTS_PER_REQUEST) {
      const some = texts.slice(start, start + TEXTS_PER_REQUEST);
      const together = await offer(some, priority);
      if (together) vectors.push(...together);
      else for (const text of some) vectors.push((await offer([text], priority))?.[0]);
    }
    if (vectors.some((vector) => vector && vector.length !== dimensions))
      throw new Error('Its vectors have changed in size.');
    if (state.model) retry.reset();
    return vectors;
  }

  async function tryOut(): Promise<void> {
    const dimensions = (await request([TRIAL], 'background').catch(fail))?.[0]!.length;
    if (!dimensions || closed) return;
    const id = `${endpoint.provider}:${endpoint.model}`;
    const version = `${id} ${dimensions} ${origin}`;
    state = {
      model: {
        id,
        version,
        dimensions,
        remote,
        embed: (texts, priority) => embed(texts, priority, dimensions).catch(fail),
      },
    };
    onChange();
  }

  void tryOut();
  return {
    state: () => state,
    close() {
      closed = true;
      retry.reset();
      dispatcher.then((agent) => agent.destroy()).catch(() => {});
    },
  };
}

import { z } from 'zod';
import { isLoopback } from '../../../shared/loopback.ts';
import type { Settings } from '../../../shared/settings/index.ts';

export interface Prompt {
  system: string;
  user: string;
  maxTokens: number;
}

export interface Completion {
  text: string;
  /** In and out, where the provider reports them. */
  tokens?: number;
  /** It reached `maxTokens`, which a model's hidden reasoning counts towards. */
  isCutOff: boolean;
}

interface Provider {
  url: string;
  path: string;
  headers(key: string): Record<string, string>;
  body(prompt: Prompt, url: URL): object;
  reply: z.ZodType<Completion>;
}

const count = z.int().min(0);
const message = z.object({ content: z.string().nullish() });
const reason = z.string().nullish();
const bearer = (key: string): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {});
const toMessages = ({ system, user }: Prompt): object[] => [
  { role: 'system', content: system },
  { role: 'user', content: user },
];

const PROVIDERS: Record<Exclude<Settings['llm_provider'], 'off'>, Provider> = {
  openai: {
    url: 'https://api.openai.com/v1',
    path: '/v1/chat/completions',
    headers: bearer,
    body: (prompt, url) => ({
      messages: toMessages(prompt),
      // OpenAI's newer models refuse the older name, and many compatible servers ignore the newer one.
      [/(?:^|\.)(?:api\.openai|openai\.azure)\.com$/.test(url.hostname)
        ? 'max_completion_tokens'
        : 'max_tokens']: prompt.maxTokens,
    }),
    reply: z
      .object({
        choices: z.array(z.object({ message, finish_reason: reason })).min(1),
        usage: z.object({ total_tokens: count }).nullish(),
      })
      .transform(({ choices, usage }) => ({
        text: choices[0]!.message.content ?? '',
        tokens: usage?.total_tokens,
        isCutOff: choices[0]!.finish_reason === 'length',
      })),
  },
  ollama: {
    url: 'http://127.0.0.1:11434',
    path: '/api/chat',
    headers: bearer,
    body: (prompt) => ({
      messages: toMessages(prompt),
      stream: false,
      think: false,
      format: 'json',
      options: { num_predict: prompt.maxTokens, num_ctx: 12_288, temperature: 0 },
    }),
    reply: z
      .object({
        message,
        done_reason: reason,
        prompt_eval_count: count.default(0),
        eval_count: count.default(0),
      })
      .transform((reply) => ({
        text: reply.message.content ?? '',
        isCutOff: reply.done_reason === 'length',
        tokens: reply.prompt_eval_count + reply.eval_count,
      })),
  },
  anthropic: {
    url: 'https://api.anthropic.com',
    path: '/v1/messages',
    headers: (key) => ({ 'x-api-key': key, 'anthropic-version': '2023-06-01' }),
    body: ({ system, user, maxTokens }) => ({
      system,
      messages: [{ role: 'user', content: user }],
      max_tokens: maxTokens,
    }),
    reply: z
      .object({
        content: z.array(z.object({ text: z.string().default('') })),
        stop_reason: reason,
        usage: z.object({ input_tokens: count, output_tokens: count }).nullish(),
      })
      .transform(({ content, stop_reason, usage }) => ({
        isCutOff: stop_reason === 'max_tokens',
        text: content.map(({ text }) => text).join(''),
        tokens: usage ? usage.input_tokens + usage.output_tokens : undefined,
      })),
  },
};

/** Users give the base with or without its version (`/v1`, `/api/paas/v4`), or the whole endpoint. */
function endpointOf(provider: Provider, base: string): URL {
  const url = new URL(base || provider.url);
  // Ollama's own API lies beside the OpenAI-compatible one whose address its guides give.
  const path = url.pathname.replace(provider === PROVIDERS.ollama ? /(?:\/v1)?\/?$/ : /\/$/, '');
  const [, version, ...rest] = provider.path.split('/');
  const tail = `/${rest.join('/')}`;
  const hasVersion = path.endsWith(`/${version}`) || (provider === PROVIDERS.openai && path !== '');
  url.pathname = path.endsWith(tail) ? path : path + (hasVersion ? tail : provider.path);
  return url;
}

/** Ollama relays a model whose tag ends in "cloud" to its own servers. */
export function isLocal({ llm_provider, llm_url, llm_model }: Settings): boolean {
  if (llm_provider === 'off' || /[:-]cloud$/i.test(llm_model)) return false;
  return isLoopback(endpointOf(PROVIDERS[llm_provider], llm_url));
}

/** The provider answered with an error status, so it charged nothing. */
export class Refusal extends Error {}

export async function complete(settings: Settings, prompt: Prompt, signal: AbortSignal): Promise<Completion> {
  if (settings.llm_provider === 'off') throw new Refusal('it is switched off');
  const provider = PROVIDERS[settings.llm_provider];
  const url = endpointOf(provider, settings.llm_url);
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...provider.headers(settings.llm_api_key) },
    body: JSON.stringify({ model: settings.llm_model, ...provider.body(prompt, url) }),
    // A redirect would take the key, or a private session, to another host.
    redirect: 'manual',
    signal,
  });
  if (response.ok) return provider.reply.parse(await response.json());
  // The body is not shown: providers quote the key in it.
  await response.body?.cancel();
  throw new Refusal(`${url.host} answered ${response.status}`);
}

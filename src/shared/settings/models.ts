import { z } from 'zod';

const notAddress = 'expected an http or https address';
export const address = z.union(
  [z.literal(''), z.url({ protocol: /^https?$/, error: notAddress })],
  notAddress,
);

export const modelSettings = {
  embedding_provider: z
    .enum(['local', 'openai', 'ollama'])
    .default('local')
    .describe(
      'What makes the vectors for search: a model on this machine, or an OpenAI-compatible or Ollama endpoint.',
    ),
  embedding_model: z
    .enum(['granite-97m-multilingual', 'minilm-english'])
    .default('granite-97m-multilingual')
    .describe('The local model for search. A change embeds everything again in the background.'),
  embedding_url: address
    .default('')
    .describe('The endpoint, such as https://api.openai.com/v1 or http://127.0.0.1:11434.'),
  embedding_endpoint_model: z
    .string()
    .trim()
    .max(200)
    .default('')
    .describe("The model's name at that endpoint."),
  embedding_api_key: z
    .string()
    .trim()
    .max(4096)
    .default('')
    .describe('The key for that endpoint, if it needs one.'),
  reranker: z
    .enum(['mmarco-minilm-multilingual', 'msmarco-minilm-english', 'off'])
    .default('off')
    .describe(
      'A local model that reorders the best results of a search: a little more precise, and much slower.',
    ),
  model_mirror: address
    .default('')
    .describe('Download models from this mirror of huggingface.co, such as https://hf-mirror.com.'),
  model_folder: z
    .string()
    .trim()
    .max(4096)
    .default('')
    .describe('Take models from this folder, and download nothing.'),
};

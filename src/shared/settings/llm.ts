import { z } from 'zod';
import { address } from './models.ts';

export const llmProvider = z.enum(['off', 'openai', 'ollama', 'anthropic']);

export const llmSettings = {
  llm_provider: llmProvider
    .default('off')
    .describe(
      'A language model for better facts, summaries and conflict verdicts. "openai" is any compatible API.',
    ),
  llm_model: z.string().trim().max(200).default('').describe("The model's name at its provider."),
  llm_url: address.default('').describe("The API's base address. Empty means the provider's usual one."),
  llm_api_key: z
    .string()
    .trim()
    .max(1000)
    .default('')
    .describe('Never returned by the API, and never exported.'),
  llm_daily_tokens: z
    .int()
    .min(0)
    .default(100_000)
    .describe('The most tokens, in and out, that the language model may use in a day.'),
};

import { readFileSync } from 'node:fs';
import { packageFile } from '../../../package-files.ts';

// All weights are log-odds. docs/recall.md says what each signal is, and how its weight was set.

export const MIN_SCORE = 0.5;

/** Whether a memory bears on the query at all, from its own text. It also orders facts. */
export type Relevance = Record<'vector' | 'mass' | 'lone' | 'translated' | 'key' | 'link', number>;

/** What the query and the size of the store say about the chance that any memory applies. */
export type Prior = Record<
  'base' | 'long' | 'short' | 'everyday' | 'question' | 'general' | 'pointing' | 'task' | 'few' | 'many',
  number
>;

/** What training/recall/train.ts writes. */
export interface Fitted {
  relevance: Relevance;
  prior: Prior;
  /** For the best candidate alone: see `measureEcho`. */
  echo: number;
  /** The default model's mean vector of everyday prompts, for each language. */
  meanPrompts: Record<'en' | 'zh', number[]>;
}

export const FITTED_FILE = 'resources/recall/weights.json';

export function loadFitted(): Fitted {
  return JSON.parse(readFileSync(packageFile(FITTED_FILE), 'utf8'));
}

/** Which turn or summary is the one, among those that match. */
export const ORDER = {
  vector: 2.3,
  mass: 1.8,
  coverage: 1.8,
  asked: 2.4,
  before: 0.8,
  after: 0.8,
  around: 1.5,
  sessionBest: 1.9,
  sessionCoverage: 1.6,
  speaker: 1.1,
  side: 2,
  substance: 0.9,
  question: -0.9,
  date: 4.5,
  when: 1.1,
};

/** A memory loses this much for each unit by which it trails the best of its layer, and `step` for trailing at all. */
export const TRAILING = { fact: 1.6, said: 0.6, step: 1.6 };

export const LAYER_BIAS = { fact: 0, summary: -0.7, turn: -1.7 };

/** A question may be answered by what was once said. A task or a remark seldom needs it. */
export const UNSOUGHT = -2;

/** A fact's date says little beside its text. */
export const FACT_DATE = 1;

/** What `recency_weight = 1` adds for a memory of this moment. */
export const RECENCY = 3;

/** For the cross-encoder's logit. Given more say, it made the order worse. */
export const RERANK = 0.1;

export function weigh<Name extends string>(
  weights: Record<Name, number>,
  signals: Partial<Record<NoInfer<Name>, number>>,
): number {
  let sum = 0;
  for (const name in weights) sum += weights[name] * (signals[name] ?? 0);
  return sum;
}

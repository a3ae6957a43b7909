import { dot } from '../../src/main/core/models/dot.ts';
import { sigmoid } from '../../src/main/core/recall/ranking/rank.ts';
import {
  type Fitted,
  type Prior,
  type Relevance,
  weigh,
} from '../../src/main/core/recall/ranking/weights.ts';

export type Weights = Pick<Fitted, 'relevance' | 'prior' | 'echo'>;

/** What recall measured for one prompt. */
export interface Example {
  prior: Prior;
  candidates: { signals: Partial<Relevance>; echo: number; isRight: boolean }[];
  weight: number;
}

/** The data has no keys or links, so their weights stay as they are here. */
const START: Relevance = { vector: 7, mass: 1, lone: 0, translated: 0, key: 4, link: 2.3 };
/** A prompt whose best candidate applies counts this many times. It sets how readily a fact is given. */
const RIGHT_WEIGHT = 8.5;
const ROUNDS = 3;
const STEPS = 1500;
const RATE = 2;
const MOMENTUM = 0.95;

export function leaderOf({ candidates }: Example, relevance: Relevance): Example['candidates'][number] {
  return candidates.reduce((best, next) =>
    weigh(relevance, next.signals) > weigh(relevance, best.signals) ? next : best,
  );
}

function descend(weights: number[], rows: { values: number[]; isRight: boolean; weight: number }[]): void {
  const total = rows.reduce((sum, { weight }) => sum + weight, 0);
  const speeds = weights.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    for (const { values, isRight, weight } of rows) {
      const error = ((sigmoid(dot(weights, values)) - Number(isRight)) * weight) / total;
      for (let at = 0; at < values.length; at++) speeds[at]! -= RATE * error * values[at]!;
    }
    for (let at = 0; at < weights.length; at++) weights[at]! += speeds[at]! *= MOMENTUM;
  }
}

/** Logistic regression on whether each prompt's best candidate applies. The weights choose that candidate, so it repeats. */
export function fitWeights(examples: Example[]): Weights {
  const fitted = { relevance: { ...START }, prior: { ...examples[0]!.prior }, echo: 0 };
  const names = Object.keys({ ...fitted.relevance, ...fitted.prior }) as (keyof (Relevance & Prior))[];
  const weights = [...names.map((name) => (START as Partial<Relevance & Prior>)[name] ?? 0), 0];
  for (let round = 0; round < ROUNDS; round++) {
    const rows = examples.map((example) => {
      const { signals, echo, isRight } = leaderOf(example, fitted.relevance);
      const known = { ...signals, ...example.prior };
      const weight = example.weight * (isRight ? RIGHT_WEIGHT : 1);
      return { values: [...names.map((name) => known[name] ?? 0), echo], isRight, weight };
    });
    descend(weights, rows);
    fitted.echo = +weights.at(-1)!.toFixed(2);
    for (const [at, name] of names.entries())
      Object.assign(name in START ? fitted.relevance : fitted.prior, { [name]: +weights[at]!.toFixed(2) });
  }
  return fitted;
}

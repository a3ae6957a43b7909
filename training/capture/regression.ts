import { type Head, toProbability, valuesOf } from '../../src/main/core/capture/linear.ts';
import { meanOf } from '../mean.ts';

export interface Example {
  features: string[];
  vector?: Float32Array;
  label: boolean;
}

/** The variance of the prior on each sort of weight: the larger, the less it is held back. */
export interface Priors {
  word: number;
  signal: number;
  vector: number;
}

const STEPS = 200;
const LEAST_COUNT = 2;

function nameFeatures(examples: Example[]): string[] {
  const counts = new Map<string, number>();
  for (const { features } of examples)
    for (const name of features) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].flatMap(([name, count]) => (count >= LEAST_COUNT ? [name] : [])).sort();
}

/** Adam with a falling rate, from zero, so that the same data always gives the same weights. */
function minimise(scales: Float64Array, gradientAt: (weights: Float64Array) => Float64Array): Float64Array {
  const [weights, drift, spread] = [0, 0, 0].map(() => new Float64Array(scales.length)) as [
    Float64Array,
    Float64Array,
    Float64Array,
  ];
  for (let step = 1; step <= STEPS; step++) {
    const gradient = gradientAt(weights);
    const rate = (0.15 * (1 - step / (STEPS + 1)) * Math.sqrt(1 - 0.99 ** step)) / (1 - 0.9 ** step);
    for (let at = 0; at < weights.length; at++) {
      const slope = gradient[at]! + weights[at]! / scales[at]! ** 2;
      drift[at] = 0.9 * drift[at]! + 0.1 * slope;
      spread[at] = 0.99 * spread[at]! + 0.01 * slope * slope;
      weights[at]! -= (rate * scales[at]! * drift[at]!) / (Math.sqrt(spread[at]!) + 1e-9);
    }
  }
  return weights;
}

export const round = (value: number): number => Math.round(value * 1000) / 1000;

/** L2-regularised logistic regression. Embeddings are centred for the fit, and the centre is folded into the bias. */
export function fitHead(examples: Example[], priors: Priors): Head {
  const size = examples[0]?.vector?.length ?? 0;
  const names = nameFeatures(examples);
  const slots = new Map(names.map((name, index) => [name, size + 1 + index]));
  const mean = Float64Array.from(meanOf(examples.flatMap(({ vector }) => vector ?? [])));
  const rows = examples.map(({ features, vector, label }) => ({
    on: Int32Array.from([size, ...features.flatMap((name) => slots.get(name) ?? [])]),
    values: Float64Array.from([1, ...valuesOf(features).filter((_, index) => slots.has(features[index]!))]),
    dense: mean.map((centre, at) => vector![at]! - centre),
    label: Number(label),
  }));
  const variances = [
    ...mean.map(() => priors.vector),
    4,
    ...names.map((name) => (name.startsWith('s:') ? priors.signal : priors.word)),
  ];
  const weights = minimise(Float64Array.from(variances, Math.sqrt), (now) => {
    const gradient = new Float64Array(now.length);
    for (const { on, values, dense, label } of rows) {
      let logit = 0;
      for (let at = 0; at < size; at++) logit += now[at]! * dense[at]!;
      for (let at = 0; at < on.length; at++) logit += now[on[at]!]! * values[at]!;
      const error = toProbability(logit) - label;
      for (let at = 0; at < size; at++) gradient[at]! += error * dense[at]!;
      for (let at = 0; at < on.length; at++) gradient[on[at]!]! += error * values[at]!;
    }
    return gradient;
  });
  const vector = Array.from(weights.subarray(0, size), round);
  return {
    bias: round(weights[size]! - vector.reduce((sum, weight, at) => sum + weight * mean[at]!, 0)),
    features: Object.fromEntries(
      names
        .map((name) => [name, round(weights[slots.get(name)!]!)] as const)
        .filter(([, weight]) => Math.abs(weight) >= 0.04),
    ),
    vector,
  };
}

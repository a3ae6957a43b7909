import { toUnitLength } from '../models/unit-length.ts';
import { centred } from '../updates/meaning.ts';
import { valuesOf } from './linear.ts';

/** By the words alone, or by the words and their embedding by the default local model. */
export type Reader = 'words' | 'embedded';

/** For each feature, in base64, three bytes for each passage that has it: two for the passage and one for the value. */
export type Postings = Record<string, string>;

/** A support-vector machine for each reader, over one set of training passages. It is used as stored, so it loads fast. */
export interface Machines {
  postings: Postings;
  /** The mean embedding. Sentences lie close together, so they are compared from here. */
  centre: number[];
  /** The passages' centred unit vectors, end to end, as signed bytes in base64. */
  vectors: string;
  weights: Record<Reader, number[]>;
  /** Turns a machine's score into a logit. */
  scales: Record<Reader, { slope: number; bias: number }>;
}

/** An embedding's parts lie within ±0.25 and a feature's value below 0.5, so bytes lose little. */
export const BYTE_SCALE = 500;
const SIGNAL_GAIN = 1.5;

/** Squared, so that pairs of features count: "never" means one thing before a verb and another after "I". */
export function kernel(reader: Reader, lexical: number, semantic: number): number {
  return 0.2 + (reader === 'words' ? (lexical + 0.5) ** 2 / 1.5 : (lexical + 0.6 * semantic + 0.5) ** 2 / 3);
}

export function unitValuesOf(features: string[]): Float32Array {
  return toUnitLength(
    Float32Array.from(valuesOf(features), (value, at) =>
      features[at]!.startsWith('s:') ? SIGNAL_GAIN * value : value,
    ),
  );
}

/** The cosine of one passage's features with those of each of `count` others. */
export function compareFeatures(features: string[], postings: Postings, count: number): Float32Array {
  const cosines = new Float32Array(count);
  unitValuesOf(features).forEach((value, at) => {
    const bytes = Buffer.from(postings[features[at]!] ?? '', 'base64');
    for (let entry = 0; entry < bytes.length; entry += 3)
      cosines[256 * bytes[entry]! + bytes[entry + 1]!]! += (value * bytes[entry + 2]!) / BYTE_SCALE;
  });
  return cosines;
}

/** Gives a function for the logit that a passage is a durable statement. */
export function openMachines(machines: Machines): (features: string[], vector?: Float32Array) => number {
  const { postings, centre, weights, scales } = machines;
  const stored = new Int8Array(Buffer.from(machines.vectors, 'base64'));
  const cosineWith = (own: Float32Array, row: number): number => {
    let sum = 0;
    for (let at = 0; at < own.length; at++) sum += own[at]! * stored[row * own.length + at]!;
    return sum / BYTE_SCALE;
  };
  return (features, vector) => {
    const reader = vector ? 'embedded' : 'words';
    const own = vector && centred(vector, centre);
    const cosines = compareFeatures(features, postings, weights[reader].length);
    const score = weights[reader].reduce(
      (sum, weight, row) =>
        weight === 0 ? sum : sum + weight * kernel(reader, cosines[row]!, own ? cosineWith(own, row) : 0),
      0,
    );
    return scales[reader].slope * score + scales[reader].bias;
  };
}

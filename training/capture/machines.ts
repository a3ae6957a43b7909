import {
  BYTE_SCALE,
  compareFeatures,
  kernel,
  type Machines,
  type Postings,
  type Reader,
  unitValuesOf,
} from '../../src/main/core/capture/machines.ts';
import { dot } from '../../src/main/core/models/dot.ts';
import { centred } from '../../src/main/core/updates/meaning.ts';
import { meanOf } from '../mean.ts';
import { FOLDS, type Labelled } from './fit.ts';
import { fitHead, round } from './regression.ts';

interface Fitted {
  weights: Float64Array;
  scale: { slope: number; bias: number };
  /** Each passage's logit, by a machine that has not seen it. */
  heldOut: number[];
}

const MOST_WEIGHT = 2;
const EPOCHS = 20;
/** A prime: stepping by it visits the passages out of their files' order. */
const STRIDE = 7919;

/** Dual coordinate descent on the hinge loss, over the rows that `isUsed` allows. It scores all rows. */
function descend(
  matrix: Float32Array[],
  signs: number[],
  isUsed: (row: number) => boolean,
): { weights: Float64Array; scores: Float64Array } {
  const [weights, scores] = [new Float64Array(signs.length), new Float64Array(signs.length)];
  for (let step = 0; step < EPOCHS * signs.length; step++) {
    const row = (step * STRIDE) % signs.length;
    if (!isUsed(row)) continue;
    const [sign, likeness] = [signs[row]!, matrix[row]!];
    const wanted = sign * weights[row]! + (1 - sign * scores[row]!) / likeness[row]!;
    const change = sign * Math.min(MOST_WEIGHT, Math.max(0, wanted)) - weights[row]!;
    if (Math.abs(change) < 1e-4) continue;
    weights[row]! += change;
    for (let other = 0; other < signs.length; other++) scores[other]! += change * likeness[other]!;
  }
  return { weights, scores };
}

/** The scale is a logistic regression on held-out scores, which are as rough as those met in use. */
function fitMachine(passages: Labelled[], matrix: Float32Array[]): Fitted {
  const signs = passages.map(({ statement }) => (statement ? 1 : -1));
  const byFold = Array.from(
    { length: FOLDS },
    (_, fold) => descend(matrix, signs, (row) => passages[row]!.fold !== fold).scores,
  );
  const scores = passages.map(({ fold }, row) => byFold[fold]![row]!);
  const { bias, vector } = fitHead(
    scores.map((score, row) => ({ features: [], vector: Float32Array.of(score), label: signs[row]! > 0 })),
    { word: 1, signal: 1, vector: 10 },
  );
  const slope = vector[0]!;
  return {
    weights: descend(matrix, signs, () => true).weights,
    scale: { slope, bias },
    heldOut: scores.map((score) => slope * score + bias),
  };
}

function toPostings(passages: Labelled[]): Postings {
  const entries = passages.flatMap(({ features }, row) =>
    Array.from(unitValuesOf(features), (value, at) => ({
      name: features[at]!,
      bytes: [row >> 8, row & 255, Math.min(255, Math.round(value * BYTE_SCALE))],
    })),
  );
  return Object.fromEntries(
    [...Map.groupBy(entries, ({ name }) => name)].map(([name, some]) => [
      name,
      Buffer.from(some.flatMap(({ bytes }) => bytes)).toString('base64'),
    ]),
  );
}

function fitMatrix(reader: Reader, passages: Labelled[], vectors: Float32Array[]): Float32Array[] {
  const postings = toPostings(passages);
  const matrix: Float32Array[] = [];
  for (const [row, { features }] of passages.entries())
    matrix.push(
      compareFeatures(features, postings, passages.length).map((lexical, other) =>
        other < row
          ? matrix[other]![row]!
          : kernel(reader, lexical, reader === 'words' ? 0 : dot(vectors[row]!, vectors[other]!)),
      ),
    );
  return matrix;
}

export function fitMachines(passages: Labelled[]): { machines: Machines; heldOut: Record<Reader, number[]> } {
  const centre = meanOf(passages.map(({ vector }) => vector)).map((value) => Number(value.toFixed(5)));
  const vectors = passages.map(({ vector }) => centred(vector, centre));
  const words = fitMachine(passages, fitMatrix('words', passages, vectors));
  const embedded = fitMachine(passages, fitMatrix('embedded', passages, vectors));
  const rows = [...passages.keys()].filter(
    (row) => round(words.weights[row]!) || round(embedded.weights[row]!),
  );
  const bytes = Int8Array.from(
    rows.flatMap((row) => [...vectors[row]!]),
    (value) => Math.max(-127, Math.min(127, Math.round(value * BYTE_SCALE))),
  );
  const weightsOf = ({ weights }: Fitted): number[] => rows.map((row) => round(weights[row]!));
  return {
    machines: {
      postings: toPostings(rows.map((row) => passages[row]!)),
      centre,
      vectors: Buffer.from(bytes.buffer).toString('base64'),
      weights: { words: weightsOf(words), embedded: weightsOf(embedded) },
      scales: { words: words.scale, embedded: embedded.scale },
    },
    heldOut: { words: words.heldOut, embedded: embedded.heldOut },
  };
}

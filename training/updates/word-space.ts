import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dot } from '../../src/main/core/models/dot.ts';
import { centred, type WordSpace, wordsOf } from '../../src/main/core/updates/meaning.ts';
import { readStatement } from '../../src/main/core/updates/reading.ts';
import { meanOf } from '../mean.ts';
import { descend } from './fit.ts';

function fitNames(vectors: Float32Array[], labels: boolean[]): number[] {
  const weights: number[] = Array.from({ length: vectors[0]!.length + 1 }, () => 0);
  const inputs = vectors.map((vector) => [...vector]);
  for (let epoch = 0; epoch < 30; epoch++) {
    inputs.forEach((input, at) => {
      const share = 1 / (1 + Math.exp(-dot(input, weights) - weights.at(-1)!));
      // Names are the rarer class, and a missed one costs more than a false one.
      descend(weights, input, labels[at] ? 3 * (share - 1) : share, 0.2 / (1 + epoch));
    });
  }
  return weights;
}

/** The names are the words that the statements capitalise in mid-sentence, and those of names.txt. */
export async function findWordSpace(
  texts: string[],
  embed: (texts: string[]) => Promise<Float32Array[]>,
): Promise<WordSpace> {
  const listed = readFileSync(new URL('names.txt', import.meta.url), 'utf8')
    .replace(/^#.*/, '')
    .trim()
    .split(/\s+/);
  const capitalised = texts.flatMap((text) => text.match(/(?<= )[A-Z]\w*[a-z]\w*/g) ?? []);
  const names = new Set([...listed, ...capitalised.map((word) => word.toLowerCase())]);
  const used = texts.flatMap((text) => wordsOf(readStatement(text)).map(({ surface }) => surface));
  const words = [...new Set([...used, ...listed])].sort((a, b) =>
    hash('sha1', a).localeCompare(hash('sha1', b)),
  );
  const raw = await embed(words);
  const centre = meanOf(raw);
  const vectors = raw.map((vector) => centred(vector, centre));
  return {
    centre,
    names: fitNames(
      vectors,
      words.map((word) => names.has(word)),
    ),
  };
}

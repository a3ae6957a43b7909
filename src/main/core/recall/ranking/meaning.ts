import { LRUCache } from 'lru-cache';
import type { Core } from '../../core.ts';
import { DEFAULT_EMBEDDER } from '../../models/catalog.ts';
import { dot } from '../../models/dot.ts';
import { toUnitLength } from '../../models/unit-length.ts';
import { measureScale, type Scale } from './probes.ts';
import { isChinese } from '../query.ts';
import { loadFitted } from './weights.ts';

/** A query in the search model's space. */
export interface Meaning {
  model: string;
  /** What to search with. */
  vector: Float32Array;
  /** From a similarity to `vector` to a scale that all models share: 0 is unrelated, and 1 a direct answer. */
  scale(similarity: number): number;
  /** The query's own vector, and the same for comparing it with another query's. */
  plain: Float32Array;
  scalePlain(similarity: number): number;
  /** How much more than most the query is like the mean prompt, which has no subject. Only the default model says. */
  everyday?: number;
}

const DEFAULT_SCALE: Scale = { unrelated: 0.74, direct: 0.88 };
/** Some texts lie close to every prompt. Taking this share of the mean prompt out of the query takes that edge away. */
const CENTRING = 0.5;
/** The default model's cosine between the mean prompt and an ordinary memory. */
const ORDINARY = 0.75;

const createScales = (): LRUCache<string, Promise<Scale | undefined>> => new LRUCache({ max: 8 });

async function scaleOf(core: Core, model: string): Promise<Scale | undefined> {
  if (model === DEFAULT_EMBEDDER) return DEFAULT_SCALE;
  const scales = core.own(createScales);
  if (!scales.has(model)) scales.set(model, measureScale(core));
  const scale = await scales.get(model);
  if (!scale) scales.delete(model);
  return scale;
}

/** Undefined while search is by keyword. `text` is already short. */
export async function embedMeaning(
  core: Core,
  text: string,
  isPrivate: boolean,
): Promise<Meaning | undefined> {
  const model = core.vectors.model();
  if (!model) return undefined;
  const plain = await core.vectors.embedQuery(text, { private: isPrivate });
  const ends = plain && (await scaleOf(core, model));
  if (!plain || !ends) return undefined;
  const scalePlain = (similarity: number): number =>
    (similarity - ends.unrelated) / (ends.direct - ends.unrelated);
  if (model !== DEFAULT_EMBEDDER) return { model, vector: plain, scale: scalePlain, plain, scalePlain };

  const centre = core.own(loadFitted).meanPrompts[isChinese(text) ? 'zh' : 'en'];
  const centred = plain.map((value, index) => value - CENTRING * centre[index]!);
  const length = Math.sqrt(dot(centred, centred));
  const scale = (similarity: number): number => scalePlain(similarity * length + CENTRING * ORDINARY);
  const everyday = Math.max(0, scalePlain(dot(plain, centre)) - scalePlain(dot(centre, centre)));
  return { model, vector: toUnitLength(centred), scale, plain, scalePlain, everyday };
}

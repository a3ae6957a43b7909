import type { Memory, Signal } from '../../../shared/api/recall.ts';
import type { Audience, Core, Layer } from '../core.ts';
import { LAYERS } from '../vectors/keys.ts';
import { type Lookup, shelvesOf, uses } from './ranking/candidates.ts';
import { excerptOf } from './excerpt.ts';
import { embedMeaning } from './ranking/meaning.ts';
import { cleanQuery, fitTokens, readQuery, SEARCH_GIST } from './query.ts';
import { presentRanked, rank, type Ranked } from './ranking/rank.ts';
import { rerank } from './ranking/rerank.ts';
import { withoutRetired } from './retired.ts';
import { findSpeakers } from './ranking/speakers.ts';

export interface Search {
  query: string;
  limit: number;
  layers?: Layer[];
  allProjects?: boolean;
  since?: number;
  until?: number;
  /** Keeps turns and summaries that say something no longer in force. For the user's eyes; a model is not shown them. */
  withOutdated?: boolean;
  rerank?: boolean;
  signals?: Signal[];
}

const EXCERPT_TOKENS = 120;
const LEAST_DEPTH = 40;

async function rankLayers(core: Core, audience: Audience, request: Search, text: string): Promise<Ranked[]> {
  const { limit, since, until, signals } = request;
  const reach = { ...audience, allProjects: request.allProjects };
  const layers = LAYERS.filter((layer) => request.layers?.includes(layer) ?? true);
  const during =
    (since ?? until) === undefined ? undefined : { from: since ?? -Infinity, to: until ?? Infinity };
  const named =
    uses(signals, 'speaker') && layers.includes('turn') ? findSpeakers(core, reach, text) : undefined;

  const read = (wording: string): Pick<Lookup, 'query' | 'meaning'> => {
    const gist = fitTokens(wording, SEARCH_GIST);
    const meaning = uses(signals, 'vector') ? embedMeaning(core, gist, audience.private) : undefined;
    const query = { ...readQuery(core, wording), speakers: named?.speakers ?? [] };
    return { query: uses(signals, 'date') ? query : { ...query, periods: [] }, meaning };
  };
  const depth = Math.max(LEAST_DEPTH, limit);
  const byWording = Map.groupBy(layers, (layer) => (layer === 'turn' && named ? named.rest : text));
  const rankings = [...byWording].flatMap(([wording, some]) => {
    if (!some.some((layer) => shelvesOf(core, { reach, layer }).length > 0)) return [];
    const lookup = { ...read(wording), reach, depth, during, signals };
    return some.map((layer) => rank(core, { ...lookup, layer }));
  });
  return (await Promise.all(rankings)).flat().sort((a, b) => b.score - a.score);
}

function present(core: Core, found: Ranked, { withOutdated }: Search): Memory[] {
  const { row, matched } = found;
  const excerpt = excerptOf(row.text, matched, EXCERPT_TOKENS);
  const memory = { ...presentRanked(found), ...(excerpt !== row.text && { excerpt }) };
  if (withOutdated || row.layer === 'fact') return [memory];
  if (row.layer === 'turn') return withoutRetired(core, row, excerpt) ? [memory] : [];
  const text = withoutRetired(core, row, row.text);
  return text ? [{ ...memory, text, excerpt: undefined }] : [];
}

/** The best memories, with no threshold. It counts no hit and leaves no receipt. */
export async function search(core: Core, audience: Audience, request: Search): Promise<Memory[]> {
  const text = cleanQuery(core, request.query);
  if (!text) return [];
  const fused = await rankLayers(core, audience, request, text);
  const reranks = request.rerank !== false && uses(request.signals, 'rerank');
  const ranked = reranks ? await rerank(core, text, fused) : fused;
  return ranked
    .values()
    .flatMap((found) => present(core, found, request))
    .take(request.limit)
    .toArray();
}

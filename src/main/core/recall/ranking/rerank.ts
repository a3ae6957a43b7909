import type { Core } from '../../core.ts';
import { excerptOf } from '../excerpt.ts';
import { fitTokens, PROMPT_GIST } from '../query.ts';
import { type Ranked, sigmoid } from './rank.ts';
import { RERANK } from './weights.ts';

const CANDIDATES = 12;
const PASSAGE_TOKENS = 64;

/** Reorders the best few with the cross-encoder, if one is set. They trade places and scores among themselves. */
export async function rerank(core: Core, query: string, ranked: Ranked[]): Promise<Ranked[]> {
  const head = ranked.slice(0, CANDIDATES);
  if (head.length < 2 || !core.models.reranker()) return ranked;
  const passages = head.map(
    ({ row, matched }) => `${row.name ? `${row.name}: ` : ''}${excerptOf(row.text, matched, PASSAGE_TOKENS)}`,
  );
  const logits = await core.models.rerank(fitTokens(query, PROMPT_GIST), passages);
  if (!logits) return ranked;
  const reordered = head
    .map((found, index) => ({
      found,
      logit: logits[index]!,
      odds: Math.log(found.score / (1 - found.score)),
    }))
    .sort((a, b) => b.odds - a.odds + RERANK * (b.logit - a.logit))
    .map(({ found, logit }, index) => ({
      ...found,
      score: head[index]!.score,
      parts: { ...found.parts, rerank: sigmoid(logit) },
    }));
  return [...reordered, ...ranked.slice(CANDIDATES)];
}

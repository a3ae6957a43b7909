import type { Core } from '../../core.ts';
import { wordsOf } from '../../keywords/terms.ts';
import { DEFAULT_EMBEDDER } from '../../models/catalog.ts';
import { countTokens } from '../block.ts';
import { inTime, type Lookup } from './candidates.ts';
import { embedMeaning } from './meaning.ts';
import type { Measured } from './signals.ts';

/** In a longer prompt, a few words hardly move the vector. */
const MOST_TOKENS = 24;
/** Stands in where a second embedding would be too dear, or too late. */
const USUAL_ECHO = 0.35;

/**
 * How much of a memory's similarity to a short prompt is lost when the words that they share are taken out of the prompt.
 * "Who sold us the Kafka licence?" only echoes a fact about Kafka's retention; "how long does Kafka keep data?" still fits.
 */
export async function measureEcho(
  core: Core,
  lookup: Lookup,
  { row, terms, signals }: Measured,
): Promise<number> {
  const { query, reach, layer, forPrompt, dueAt } = lookup;
  if (terms.length === 0 || terms.length === query.words.size || countTokens(query.text) > MOST_TOKENS)
    return 0;
  if (!forPrompt || (await lookup.meaning)?.model !== DEFAULT_EMBEDDER) return USUAL_ECHO;

  const shared = wordsOf(query.text).flatMap(({ word, term }) => (terms.includes(term) ? word : []));
  const rest = shared
    .sort((a, b) => b.length - a.length)
    .reduce((left, word) => left.replaceAll(word, ''), query.text.normalize('NFKC'));
  const meaning = await inTime(dueAt, embedMeaning(core, rest.replace(/ +/g, ' '), reach.private));
  const similarity =
    meaning && (await core.vectors.similarities(meaning.vector, layer, [row.seq])).get(row.seq);
  return meaning && similarity !== undefined
    ? Math.max(0, signals.vector - meaning.scale(similarity))
    : USUAL_ECHO;
}

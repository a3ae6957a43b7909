import type { Memory, Miss, Place } from '../../../shared/api/recall.ts';
import type { Core } from '../core.ts';
import { inForeground } from '../foreground.ts';
import type { Ask, Block, Recalled } from './ask.ts';
import { findCorrections, heldVersions } from './corrections.ts';
import { findSaidHere, type Held, readHeld } from './held.ts';
import { type Intent, readIntent } from './intent.ts';
import { RECALL_LIMIT } from './limit.ts';
import { findEpisode, startMatching, withReplies } from './matches.ts';
import { findStanding } from './opening.ts';
import { onlyAsks } from './ranking/prior.ts';
import { presentRanked, type Ranked } from './ranking/rank.ts';
import { quote, type Selection, startSelection, unranked } from './selection.ts';
import { MIN_SCORE } from './ranking/weights.ts';

export { isCurrent } from './corrections.ts';

/** Of the deadline; the rest is for keywords and for writing the block. */
const MODEL_SHARE = 0.7;
/** Facts of an episode, and again summaries or turns of it. */
const MOST_PAST = 4;
/** The user has asked for the past, so a weaker match will do; failing that, a still weaker one that shares a word. */
const PAST_LENIENCY = 0.5;
const NEAR_MISSES = 5;
const LEAST_NEAR = 0.05;
const PLACES: Place[] = ['opening', 'correction', 'past', 'prompt'];

interface Filling {
  selection: Selection;
  misses: Map<string, { found: Ranked; miss: Miss }>;
  minScore: number;
}

export function minScoreOf(core: Core): number {
  return core.config.get().min_score ?? MIN_SCORE;
}

export function joinBlocks({ opening, prompt }: Pick<Recalled, 'opening' | 'prompt'>): string {
  return [opening.text, prompt.text].filter(Boolean).join('\n\n');
}

function writeOpening(core: Core, ask: Ask, held: Held): Block {
  const { opening_tokens, read_on_start } = core.config.get();
  const selection = startSelection(
    core,
    ask.audience,
    held,
    Math.min(opening_tokens, ask.budget ?? Infinity),
  );
  if (!ask.opening || !read_on_start) return selection.finish();
  const { pinned, personal, confirmed, todos } = findStanding(core, ask.audience);
  // To-dos stand last, but get their room before the project's many facts take it all.
  for (const group of [pinned, personal, todos, confirmed]) {
    let refusals = 0;
    for (const row of group)
      if (selection.offer(unranked(row), 'opening') === 'budget' && ++refusals > 2) break;
  }
  const groupOf = ({ id }: Memory): number =>
    [pinned, personal, confirmed, todos].findIndex((rows) => rows.some((row) => row.id === id));
  return selection.finish((a, b) => groupOf(a) - groupOf(b));
}

/** Offers the best of a ranking. Says whether any of it answers the prompt, now or from an earlier block. */
function fill(
  { selection, misses, minScore }: Filling,
  ranked: Ranked[],
  place: Place,
  most: number,
): boolean {
  let taken = 0;
  for (const found of ranked.slice(0, 2 * most + NEAR_MISSES)) {
    const result = found.score < minScore ? 'score' : taken >= most ? 'top_k' : selection.offer(found, place);
    // A memory that the conversation has keeps its rank, or each repeat of a prompt would dredge up weaker ones.
    if (result === 'added' || result === 'replaced' || result === 'sent') taken++;
    if (result !== 'added' && result !== 'barred')
      misses.set(found.row.id, { found, miss: result === 'replaced' ? 'overridden' : result });
  }
  return taken > 0;
}

/** Says whether vectors took part. */
async function fillPrompt(
  core: Core,
  ask: Ask,
  intent: Intent,
  filling: Filling,
  dueAt: number,
): Promise<boolean> {
  const { top_k } = core.config.get();
  const lenient = { ...filling, minScore: filling.minScore * PAST_LENIENCY };
  const hasVectors = core.vectors.model() !== undefined;
  if (intent.refersToPast && !intent.hasTopic)
    for (const ranked of Object.values(findEpisode(core, ask, intent)))
      fill(lenient, ranked, 'past', MOST_PAST);
  if (!intent.hasTopic && !intent.inContext) return hasVectors;

  const { match, hybrid } = startMatching(core, ask, intent.text, dueAt);
  const facts = intent.hasTopic ? await match('fact') : [];
  if (intent.refersToPast) {
    const said = (await Promise.all([match('summary'), match('turn')]))
      .flat()
      .sort((a, b) => b.score - a.score);
    fill(lenient, facts, 'past', top_k);
    const exchanges = withReplies(core, ask, said.slice(0, MOST_PAST));
    const sharingWords = exchanges.filter(({ matched }) => matched.length > 0);
    const isFound =
      fill(lenient, exchanges, 'past', top_k + 1) ||
      fill({ ...lenient, minScore: lenient.minScore * PAST_LENIENCY }, sharingWords, 'past', 2);
    // The subject may be named in other words than were used then, or in the other language.
    const episode = !isFound && intent.saysWhen ? findEpisode(core, ask, intent).said : [];
    fill(
      lenient,
      episode.filter(({ row }) => row.layer === 'summary'),
      'past',
      top_k,
    );
  } else if (fill(filling, facts, 'prompt', top_k)) {
    return hybrid();
  } else if (intent.inContext) {
    const wider = startMatching(core, ask, intent.inContext, dueAt);
    fill(filling, await wider.match('fact'), 'prompt', top_k);
  } else {
    const [summaries, turns] = await Promise.all([
      match('summary', { unsought: true }),
      match('turn', { unsought: true }),
    ]);
    const telling = turns.filter(({ row }) => row.role !== 'user' || !onlyAsks(row.text));
    if (!fill(filling, summaries, 'prompt', top_k)) fill(filling, telling, 'prompt', top_k);
  }
  return hybrid();
}

function byPlaceThenDate(a: Memory, b: Memory): number {
  const apart = PLACES.indexOf(a.place!) - PLACES.indexOf(b.place!);
  return apart || (a.place === 'past' ? a.at.localeCompare(b.at) : 0);
}

async function choose(core: Core, ask: Ask): Promise<Recalled> {
  const startedAt = performance.now();
  const versions = heldVersions(ask.has ?? []);
  const saidHere = findSaidHere(core, ask);
  const corrections = findCorrections(core, ask.audience, versions).filter(({ id }) => !saidHere.has(id));
  const held = readHeld(core, [...versions.keys()], saidHere);
  const opening = writeOpening(core, ask, held);

  const budget = Math.min(core.config.get().prompt_tokens, (ask.budget ?? Infinity) - opening.tokens);
  const selection = startSelection(core, ask.audience, held, budget);
  for (const { id, row } of corrections) {
    if (row) selection.offer(unranked(row), 'correction');
    else selection.withdraw(id);
  }
  const filling: Filling = { selection, misses: new Map(), minScore: ask.minScore ?? minScoreOf(core) };
  const dueAt = startedAt + (ask.deadline ?? RECALL_LIMIT) * MODEL_SHARE;
  const hybrid = await fillPrompt(core, ask, readIntent(core, ask), filling, dueAt);
  const prompt = selection.finish(byPlaceThenDate);

  const given = new Set([...opening.given, ...prompt.given].map(({ id }) => id));
  const nearMisses = [...filling.misses.values()]
    .filter(({ found }) => found.score >= LEAST_NEAR && !given.has(found.row.id))
    .sort((a, b) => b.found.score - a.found.score)
    .slice(0, NEAR_MISSES)
    .map(({ found, miss }) => ({
      ...presentRanked(found),
      text: quote(core, found),
      miss,
    }))
    .filter(({ text }) => text);
  const ms = Math.round((performance.now() - startedAt) * 10) / 10;
  return {
    opening,
    prompt,
    nearMisses,
    stillNeeded: [...filling.misses].flatMap(([id, { miss }]) => (miss === 'sent' ? id : [])),
    minScore: filling.minScore,
    search: hybrid ? 'hybrid' : 'keyword',
    ms,
  };
}

/** What a prompt gets. It writes nothing: `writeReceipt` counts the hits once the block is sent. */
export function recall(core: Core, ask: Ask): Promise<Recalled> {
  return inForeground(core, choose(core, ask));
}

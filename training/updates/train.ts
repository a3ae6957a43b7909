// Trains resources/updates/relations.json. With --check it cross-validates instead; --mistakes lists what went wrong.
import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { dot } from '../../src/main/core/models/dot.ts';
import { cacheVectors } from '../../bench/speed/vector-cache.ts';
import { loadEmbedder } from '../../src/main/core/models/local.ts';
import { compareMeaning, compareWords, type Comparison } from '../../src/main/core/updates/compare.ts';
import { decide } from '../../src/main/core/updates/decide.ts';
import { estimateOdds, type Network, RELATIONS } from '../../src/main/core/updates/network.ts';
import { readStatement } from '../../src/main/core/updates/reading.ts';
import { type Relations, RELATIONS_FILE } from '../../src/main/core/updates/relations.ts';
import { competes } from '../../src/main/core/updates/contest.ts';
import { fitNetwork } from './fit.ts';
import { type Pair, readPairs, readProjects } from './pairs.ts';
import { findWordSpace } from './word-space.ts';

type Case = Pair & Comparison;

const NETWORKS = 5;
const FOLDS = 4;
const SAME_TOPIC = 0.86;
/** Two lines this close may well be about one thing, so they are not labelled unrelated. */
const SAME_FACT = 0.875;
const SAME_CLAIM = 0.91;

const { values: flags } = parseArgs({
  options: { check: { type: 'boolean' }, mistakes: { type: 'boolean' } },
});
const modelsDir = process.env.CARRYOVER_MODELS ?? join(homedir(), '.carryover', 'models');
const { embed } = cacheVectors(await loadEmbedder(modelsDir, undefined, { threads: 1 }), '.cache/vectors');

const labelled = readPairs();
const projects = readProjects();
const texts = [...new Set([...labelled.flatMap(({ older, newer }) => [older, newer]), ...projects.flat()])];
const vectors = new Map((await embed(texts)).map((vector, at) => [texts[at]!, vector]));
const similarity = (a: string, b: string): number => dot(vectors.get(a)!, vectors.get(b)!);
const space = await findWordSpace(texts, embed);

/** Sets each statement against the nearest fact of another line of its file, as a full project would, and some against any. */
function findUnrelated(): Pair[] {
  const written = labelled.filter(({ isWritten }) => isWritten);
  const facts = [...new Map(written.map((pair) => [pair.line, pair])).values()];
  const isChinese = (text: string): boolean => /\p{sc=Han}/u.test(text);
  return written.flatMap((pair, at): Pair[] => {
    const others = facts.filter(
      ({ line, older }) =>
        line !== pair.line &&
        isChinese(older) === isChinese(pair.newer) &&
        similarity(older, pair.older) < SAME_FACT &&
        similarity(older, pair.newer) < SAME_CLAIM,
    );
    const [nearest] = others
      .map(({ older }) => ({ older, score: similarity(older, pair.newer) }))
      .sort((a, b) => b.score - a.score);
    const distant =
      at % 2 ? [{ ...pair, older: others[(at * 37) % others.length]!.older, isWritten: false }] : [];
    return [{ ...pair, older: nearest!.older }, ...distant].map((made) => ({
      ...made,
      relation: 'unrelated',
    }));
  });
}

/** Sets each fact of a project against its nearest neighbours there, and short statements against the long facts. */
function findNeighbours(): Pair[] {
  const nearest = (text: string, facts: string[], count: number): string[] =>
    facts
      .filter((fact) => fact !== text)
      .map((fact) => ({ fact, score: similarity(fact, text) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, count)
      .map(({ fact }) => fact);
  const within = projects.flatMap((facts, line) =>
    facts.flatMap((newer) =>
      nearest(newer, facts, 4).map((older): Pair => {
        const relation = similarity(older, newer) >= SAME_TOPIC ? 'coexists' : 'unrelated';
        return { older, newer, relation, line, isWritten: false };
      }),
    ),
  );
  const across = labelled
    .filter(({ isWritten }, at) => isWritten && at % 2 === 0)
    .map((pair): Pair => ({
      ...pair,
      older: nearest(pair.newer, projects.flat(), 1)[0]!,
      relation: 'unrelated',
    }));
  return [...within, ...across.filter(({ older, newer }) => similarity(older, newer) < SAME_FACT)];
}

function fit(cases: Case[], count: number): Network[] {
  const examples = cases.map(({ features, relation }) => ({ features, label: RELATIONS.indexOf(relation) }));
  return Array.from({ length: count }, (_, seed) => fitNetwork(examples, seed + 1));
}

function check(cases: Case[]): void {
  const counts = Object.fromEntries(
    RELATIONS.map((relation) => [relation, { repeat: 0, replaced: 0, conflict: 0, added: 0 }]),
  );
  for (let fold = 0; fold < FOLDS; fold++) {
    const networks = fit(
      cases.filter(({ line }) => line % FOLDS !== fold),
      3,
    );
    for (const item of cases.filter(({ line, isWritten }) => isWritten && line % FOLDS === fold)) {
      const odds = estimateOdds(networks, item.features);
      const outcome = decide(item, odds);
      counts[item.relation]![outcome]++;
      const isHarmful =
        outcome === 'repeat'
          ? item.relation !== 'repeats'
          : outcome === 'replaced' && item.relation !== 'replaces';
      if (flags.mistakes && isHarmful)
        console.log(
          outcome,
          Math.max(odds.repeats, odds.replaces).toFixed(2),
          item.relation,
          item.older,
          '|',
          item.newer,
        );
    }
  }
  console.table(counts);
}

const byMeaning: Case[] = [];
const byWords: Case[] = [];
for (const pair of [...labelled, ...findUnrelated(), ...findNeighbours()]) {
  const [older, newer] = [readStatement(pair.older), readStatement(pair.newer)];
  const words = compareWords(older, newer);
  if (pair.relation === 'unrelated' && competes(words.alignment)) continue;
  byMeaning.push({
    ...pair,
    ...(await compareMeaning(older, newer, similarity(pair.older, pair.newer), space, embed)),
  });
  byWords.push({ ...pair, ...words });
}

if (flags.check) {
  console.log('With the embedder');
  check(byMeaning);
  console.log('By words alone');
  check(byWords);
} else {
  const trained: Relations = { space, meaning: fit(byMeaning, NETWORKS), words: fit(byWords, NETWORKS) };
  const round = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toFixed(4)) : value;
  writeFileSync(RELATIONS_FILE, `${JSON.stringify(trained, round)}\n`);
}

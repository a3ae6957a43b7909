/** Fits the weights that decide whether a prompt gets a memory, and cross-validates them. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MODELS, percent, printTable } from '../../bench/harness.ts';
import { toStatement } from '../../src/main/core/facts/save.ts';
import { insertFact, userChange } from '../../src/main/core/facts/write.ts';
import { openCore } from '../../src/main/core/open-core.ts';
import { openProject } from '../../src/main/core/projects/resolve.ts';
import { measureEcho } from '../../src/main/core/recall/ranking/echo.ts';
import { embedMeaning } from '../../src/main/core/recall/ranking/meaning.ts';
import { fitTokens, isChinese, PROMPT_GIST, readQuery } from '../../src/main/core/recall/query.ts';
import { measure } from '../../src/main/core/recall/ranking/rank.ts';
import { type Fitted, FITTED_FILE, loadFitted, weigh } from '../../src/main/core/recall/ranking/weights.ts';
import { entryFile, packageFile } from '../../src/main/package-files.ts';
import { type Example, fitWeights, leaderOf } from './fit.ts';
import { FOLDS, listSituations, readEverydayPrompts, type Situation } from './situations.ts';

type Case = Example & Pick<Situation, 'name' | 'fold'> & { wantsFact: boolean };

const MEAN_OF = 150;
/** No candidate this far from its prompt is given, whatever its echo. */
const FAR = 0.25;
const home = mkdtempSync(join(tmpdir(), 'carryover-train-'));
const core = openCore({ home, modelsDir: MODELS, modelThread: entryFile('model-thread') });

async function settle(): Promise<void> {
  while (core.models.backlog() + core.vectors.backlog() > 0) await sleep(5);
}

async function findMeanPrompt(inChinese: boolean): Promise<number[]> {
  const texts = readEverydayPrompts().filter((text) => text.length < 200 && isChinese(text) === inChinese);
  const sample = texts.filter((_, index) => index % Math.ceil(texts.length / MEAN_OF) === 0);
  const vectors = (await core.models.embed(sample, 'now'))!;
  return Array.from(vectors[0]!, (_, at) =>
    Number((vectors.reduce((sum, vector) => sum + vector[at]!, 0) / vectors.length).toFixed(4)),
  );
}

async function measureCases({ name, fold, facts, prompts }: Situation, project: string): Promise<Case[]> {
  const reach = { projectId: openProject(core, { project }), owner: '', private: false };
  core.store.write(() => {
    for (const text of facts) insertFact(core, toStatement(core, reach, { text }), userChange('added'));
  });
  await settle();
  const cases: Case[] = [];
  for (const { text, relevant, weight } of prompts) {
    const query = readQuery(core, text);
    if (query.words.size === 0) continue;
    const meaning = embedMeaning(core, fitTokens(text, PROMPT_GIST), false);
    const lookup = { reach, layer: 'fact', query, meaning, depth: 20, forPrompt: true } as const;
    const { measured, prior } = await measure(core, lookup);
    const candidates: Case['candidates'] = [];
    for (const each of measured) {
      const echo = each.signals.vector > FAR ? await measureEcho(core, lookup, each) : 0;
      candidates.push({ signals: each.signals, echo, isRight: relevant.includes(each.row.text) });
    }
    cases.push({ name, fold, prior, candidates, weight, wantsFact: relevant.length > 0 });
  }
  return cases;
}

function crossValidate(cases: Case[]): string[][] {
  const byFold = Array.from({ length: FOLDS }, (_, held) =>
    fitWeights(cases.filter(({ fold }) => fold !== held)),
  );
  return [...Map.groupBy(cases, ({ name }) => name)].map(([name, some]) => {
    const outcomes = some.map((each) => {
      const { relevance, prior, echo: perEcho } = byFold[each.fold]!;
      const { signals, echo, isRight } = leaderOf(each, relevance);
      const isGiven = weigh(relevance, signals) + weigh(prior, each.prior) + perEcho * echo >= 0;
      return { wantsFact: each.wantsFact, isMet: each.wantsFact ? isGiven && isRight : !isGiven };
    });
    const rates = [true, false].map((wanted) => {
      const kind = outcomes.filter(({ wantsFact }) => wantsFact === wanted);
      return percent(kind.filter(({ isMet }) => isMet).length, kind.length);
    });
    return [name, ...rates];
  });
}

try {
  await settle();
  const meanPrompts = { en: await findMeanPrompt(false), zh: await findMeanPrompt(true) };
  core.own(loadFitted).meanPrompts = meanPrompts;
  const cases: Case[] = [];
  for (const [index, situation] of listSituations().entries())
    cases.push(...(await measureCases(situation, `project-${index}`)));
  printTable('The best candidate, cross-validated', [['Project', 'Hit', 'Silence'], ...crossValidate(cases)]);
  const weights = fitWeights(cases);
  console.log(weights);
  writeFileSync(
    packageFile(FITTED_FILE),
    `${JSON.stringify({ ...weights, meanPrompts } satisfies Fitted)}\n`,
  );
} finally {
  await core.close();
  rmSync(home, { recursive: true });
}

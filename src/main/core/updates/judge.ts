import { dot } from '../models/dot.ts';
import type { Outcome } from '../../../shared/api/facts.ts';
import type { Core } from '../core.ts';
import type { Statement, Verdict } from '../facts/peers.ts';
import type { FactRow } from '../facts/row.ts';
import { queueSecondOpinion } from '../llm/second-opinion.ts';
import { within } from '../time.ts';
import { findCandidates } from './candidates.ts';
import { compareMeaning, compareWords, type Comparison } from './compare.ts';
import { competes } from './contest.ts';
import { retiresValue } from './may-retire.ts';
import type { Embed } from './meaning.ts';
import type { Odds } from './network.ts';
import { LONGEST_STATEMENT, readStatement } from './reading.ts';
import { loadRelations, relate } from './relations.ts';

interface Finding extends Comparison {
  fact: FactRow;
  outcome: Outcome;
  odds: Odds;
}

/** How many candidates are compared word by word through the embedder, which is most of a verdict's cost. */
const FINALISTS = 4;
const LEAST_PROMISE = { sharingWords: 0.8, otherwise: 0.86 };
const MOST_LINKS = 3;
const LINK_ODDS = 0.7;
const LIKELY_CHANGE = 0.6;
/** Enough to load the model from disk. A download takes longer, and words alone decide meanwhile. */
const MODEL_WAIT = 15_000;

/** Created on the first verdict, so the wait is paid once and not for each fact. */
function waitForModel({ models }: Core): Promise<unknown> {
  const settled = Promise.withResolvers<void>();
  const check = (): unknown => models.state() === 'loading' || settled.resolve();
  models.onChange(check);
  check();
  return within(MODEL_WAIT, settled.promise);
}

/** A change of mind can share little with the old fact but the name of what it gives up, or a product's job. */
function promiseOf({ alignment, odds }: Finding, similarity: number): number {
  const { older, newer } = alignment;
  const mayShareWords = older.partners.size > 0 || older.isChinese !== newer.isChinese;
  const least = mayShareWords ? LEAST_PROMISE.sharingWords : LEAST_PROMISE.otherwise;
  return similarity + 0.08 * (odds.repeats + odds.replaces) + (competes(alignment) ? 0.2 : 0) - least;
}

async function examine(core: Core, statement: Statement, facts: FactRow[]): Promise<Finding[]> {
  const relations = core.own(loadRelations);
  const embed: Embed = (texts) => core.models.embed(texts, 'now');
  const toFinding = (fact: FactRow, comparison: Comparison): Finding => ({
    fact,
    ...comparison,
    ...relate(relations, comparison),
  });
  const newer = readStatement(statement.text);
  const [vector, ...vectors] =
    (await embed([statement, ...facts].map(({ text }) => text.slice(0, LONGEST_STATEMENT)))) ?? [];
  const byWords = facts.map((fact, at) => {
    const older = readStatement(fact.text);
    const similarity = vector ? dot(vector, vectors[at]!) : 0;
    const finding = toFinding(fact, compareWords(older, newer));
    return { finding, older, similarity, promise: promiseOf(finding, similarity) };
  });
  if (!vector) return byWords.map(({ finding }) => finding);

  const finalists = byWords.filter(({ promise }) => promise >= 0).sort((a, b) => b.promise - a.promise);
  const findings: Finding[] = [];
  for (const { finding, older, similarity } of finalists.slice(0, FINALISTS))
    findings.push(
      toFinding(finding.fact, await compareMeaning(older, newer, similarity, relations.space, embed)),
    );
  return findings;
}

/** What the statement does to each stored fact that it may concern, likeliest first. */
async function findFindings(core: Core, statement: Statement): Promise<Finding[]> {
  await core.own(waitForModel);
  const candidates = await findCandidates(core, statement);
  if (candidates.length === 0) return [];
  const weight = (finding: Finding): number =>
    finding.odds.repeats + finding.odds.replaces + Number(givesUp(finding));
  return (
    (await examine(core, statement, candidates))
      // A fact that was edited while the embedder ran is no longer the one that was compared.
      .filter(({ fact }) =>
        core.store.count('SELECT 1 FROM facts WHERE id = ? AND text = ?', fact.id, fact.text),
      )
      .sort((a, b) => weight(b) - weight(a))
  );
}

/** A conflict in which the statement plainly drops the fact's value, or puts another product in its place. */
function givesUp({ outcome, alignment }: Finding): boolean {
  return outcome === 'conflict' && (retiresValue(alignment) || competes(alignment));
}

/** A to-do and a standing fact never stand for each other, and a long note is only ever linked. */
function isComparable(fact: FactRow, statement: Statement): boolean {
  const areShort = Math.max(fact.text.length, statement.text.length) <= LONGEST_STATEMENT;
  return areShort && (fact.kind === 'todo') === (statement.kind === 'todo');
}

function choose(findings: Finding[]): Verdict {
  const find = (outcome: Outcome, ...statuses: string[]): Finding[] =>
    findings.filter((finding) => finding.outcome === outcome && statuses.includes(finding.fact.status));
  const replaced = find('replaced', 'active');
  // A statement that would retire either of two facts is not clear about which.
  if (replaced.length > 1) for (const finding of replaced) finding.outcome = 'conflict';
  const [best] = [
    ...find('repeat', 'active'),
    ...find('replaced', 'active'),
    ...find('conflict', 'active'),
    ...find('repeat', 'pending', 'archived'),
    ...find('replaced', 'pending'),
  ];
  // A suggestion that was overtaken before it was reviewed need not be asked about.
  const overtaken = find('conflict', 'pending').find(givesUp);
  if (!best && overtaken) return { outcome: 'replaced', factId: overtaken.fact.id };
  return { outcome: best?.outcome ?? 'added', factId: best?.fact.id };
}

/** How a statement stands to the stored facts. The same key and the same words are settled before this. */
export async function judge(core: Core, statement: Statement): Promise<Verdict> {
  const findings = await findFindings(core, statement);
  const verdict = choose(findings.filter(({ fact }) => isComparable(fact, statement)));
  const related = findings.filter(
    ({ fact, odds }) => fact.status === 'active' && 1 - odds.unrelated >= LINK_ODDS,
  );
  const links = related.slice(0, MOST_LINKS).map(({ fact }) => fact.id);
  const doubted =
    verdict.outcome === 'added' ? links[0] : verdict.outcome === 'conflict' ? verdict.factId : undefined;
  if (doubted) queueSecondOpinion(core, doubted, statement);
  return { ...verdict, links };
}

/** The stored facts that a statement very likely changes. */
export async function findOverturned(core: Core, statement: Statement): Promise<FactRow[]> {
  const overturns = (finding: Finding): boolean =>
    finding.outcome === 'replaced' ||
    givesUp(finding) ||
    (finding.outcome === 'conflict' && finding.odds.replaces >= LIKELY_CHANGE);
  return (await findFindings(core, statement))
    .filter((finding) => isComparable(finding.fact, statement) && overturns(finding))
    .map(({ fact }) => fact);
}

import type { Core } from '../core.ts';
import { findPeers, type Statement } from '../facts/peers.ts';
import type { FactRow } from '../facts/row.ts';
import { findSimilarFacts } from '../keywords/similar-facts.ts';
import { GENERAL } from '../projects/aliases.ts';
import { MINUTE } from '../time.ts';
import { findProducts } from './products.ts';
import { LONGEST_STATEMENT } from './reading.ts';

const BY_KEYWORD = 8;
const BY_VECTOR = 8;
const BY_PRODUCT = 6;
const MOST_FAMILIES = 2;
/** The vector index is written in batches, so it may lack the newest facts. */
const NEWEST = 16;

function findNewest(core: Core, statement: Statement): FactRow[] {
  return findPeers(
    core,
    statement,
    `f.seq IN (SELECT seq FROM facts WHERE projectId IS @projectId AND status = 'active' ORDER BY updatedAt DESC LIMIT ${NEWEST})`,
    {},
  );
}

/** A write does not wait on a remote embedder. */
async function findByVector(core: Core, statement: Statement): Promise<number[]> {
  const model = core.models.searchModel();
  const [vector] =
    (!model?.remote && (await model?.embed([statement.text.slice(0, LONGEST_STATEMENT)], 'now'))) || [];
  if (!vector) return [];
  const projectId = statement.projectId ?? GENERAL;
  const hits = await core.vectors.nearest(vector, { layers: ['fact'], projectId, limit: BY_VECTOR });
  return hits.map(({ seq }) => seq);
}

/** "We run on Render" shares no word with "deployed on Heroku", and may be far from it in meaning too. */
function findByProduct(core: Core, statement: Statement): number[] {
  const families = new Set(
    findProducts(statement.text.slice(0, LONGEST_STATEMENT)).map(({ family }) => family),
  );
  return [...families]
    .slice(0, MOST_FAMILIES)
    .flatMap(({ spellings }) =>
      findSimilarFacts(core, { ...statement, text: spellings.join(' ') }, BY_PRODUCT),
    );
}

/** The stored facts that a statement may concern, in a number that does not grow with the store. */
export async function findCandidates(core: Core, statement: Statement): Promise<FactRow[]> {
  const newest = findNewest(core, statement);
  const isAny =
    newest.length > 0 || core.store.count('SELECT 1 FROM facts WHERE projectId IS ?', statement.projectId);
  if (!isAny) return [];
  const seqs = [
    ...(await findByVector(core, statement)),
    ...findSimilarFacts(core, statement, BY_KEYWORD),
    ...findByProduct(core, statement),
    ...newest.filter(({ confirmedAt }) => confirmedAt > core.now() - MINUTE).map(({ seq }) => seq),
  ];
  return findPeers(core, statement, 'f.seq IN (SELECT value FROM json_each(@seqs))', {
    seqs: JSON.stringify(seqs),
  });
}

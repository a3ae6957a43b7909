import type { Core } from '../core.ts';
import type { FactRow } from '../facts/row.ts';
import { eraseFromLedger } from '../ledger/upkeep.ts';
import { createPacer, inSlices } from '../pace.ts';
import { GENERAL } from '../projects/aliases.ts';
import { eraseReceipts } from '../recall/receipts/erase.ts';
import { findSessionRow, selectTurns } from '../sessions/row.ts';
import { CHOSEN } from '../store/store.ts';
import { dropFromReports } from '../transfer/reports.ts';
import { deleteFacts, deleteSession, deleteSessions } from './delete-rows.ts';
import { memoryIdsOf, type Plan } from './plan.ts';
import { createQuotes, type Quotes } from './quotes.ts';
import { factsTouchedBy, scrubFact } from './scrub-facts.ts';
import { type OnScrub, scrubAbout, scrubTurn } from './scrub-sessions.ts';
import { plainOf } from './sentences.ts';

const PAGE = 100;
const IN_REACH = `(@projects IS NULL OR projectId IN (SELECT value FROM json_each(@projects)))
  AND owner IN (SELECT value FROM json_each(@owners))`;

function reachOf({ projects, owners }: Plan): object {
  return { projects: projects && JSON.stringify(projects), owners: JSON.stringify(owners) };
}

/** Takes quotations out of what stays, in the projects that could have seen the words. Gives the changed memories. */
async function scrubRest(core: Core, plan: Plan, quotes: Quotes, onScrub?: OnScrub): Promise<string[]> {
  const { store } = core;
  const pause = createPacer();
  const changed: string[] = [];
  const doomed = new Set([...plan.facts, ...plan.sessions]);
  for (const id of store.column<string>(`SELECT id FROM facts WHERE ${IN_REACH}`, reachOf(plan))) {
    const fact = doomed.has(id) ? undefined : store.get<FactRow>('SELECT * FROM facts WHERE id = ?', id);
    if (fact && store.write(() => scrubFact(core, plan, quotes, fact))) changed.push(id);
    await pause();
  }
  for (const id of store.column<string>(`SELECT id FROM sessions WHERE ${IN_REACH}`, reachOf(plan))) {
    const session = doomed.has(id) ? undefined : findSessionRow(core, id);
    if (!session) continue;
    // A title is the start of a turn, and may break off in the middle of the erased words.
    const opening = plainOf(session.title).slice(0, 40);
    let lostTitle = false;
    const watch: OnScrub = (before, after, externalId) => {
      lostTitle ||= plainOf(before).startsWith(opening);
      onScrub?.(before, after, externalId);
    };
    for (let after: number | undefined = -1; after !== undefined; await pause()) {
      const turns = selectTurns(
        core,
        'sessionId = ? AND position > ? ORDER BY position LIMIT ?',
        id,
        after,
        PAGE,
      );
      for (const turn of turns) changed.push(...scrubTurn(core, plan, quotes, session, turn, watch));
      after = turns[PAGE - 1]?.position;
    }
    changed.push(...scrubAbout(core, plan, quotes, session, lostTitle));
  }
  return changed;
}

/** A prompt's receipt holds the prompt, and names what was found for it. */
async function scrubReceipts(core: Core, plan: Plan, quotes: Quotes): Promise<void> {
  const { store } = core;
  await inSlices(
    core,
    store.column<number>(`SELECT seq FROM receipts WHERE ${IN_REACH}`, reachOf(plan)),
    (seqs) => {
      const rows = store.all<{ seq: number; query: string; block: string; sessionId: string | null }>(
        `SELECT seq, query, block, sessionId FROM receipts WHERE seq ${CHOSEN}`,
        JSON.stringify(seqs),
      );
      for (const { seq, query, block, sessionId } of rows) {
        const level = sessionId === null || plan.near.has(sessionId) ? 'near' : 'reply';
        if (quotes.without(query, level) === query && quotes.without(block, 'fact') === block) continue;
        store.run('DELETE FROM receipts WHERE seq = ?', seq);
      }
    },
  );
}

function deleteProject(core: Core, id: string): void {
  const { store } = core;
  // What a client still at work has added meanwhile.
  deleteFacts(core, store.column('SELECT id FROM facts WHERE projectId = ?', id));
  for (const sessionId of store.column<string>('SELECT id FROM sessions WHERE projectId = ?', id))
    deleteSession(core, sessionId);
  const [name] = store.column<string>('SELECT name FROM projects WHERE id = ?', id);
  store.run('DELETE FROM receipts WHERE projectId = ?', id);
  if (id === GENERAL || name === undefined) return;
  // Its connections go on relaying, and must not start to record into another project.
  store.run('UPDATE connections SET projectId = NULL, record = 0, inject = 0 WHERE projectId = ?', id);
  store.run(
    `UPDATE versions SET state = json_set(state, '$.projectId', f.projectId, '$.scope', f.scope)
     FROM facts f WHERE f.id = factId AND state ->> 'projectId' = ?`,
    id,
  );
  dropFromReports(core, name);
  store.run('DELETE FROM projects WHERE id = ?', id);
}

/** Carries out a plan on one database. The target goes last, so that after a crash the plan can be made again. */
export async function applyErasure(core: Core, plan: Plan, onScrub?: OnScrub): Promise<void> {
  const { store } = core;
  const quotes = createQuotes(plan);
  const isSought = plan.phrases.length + plan.said.size > 0;
  const changed = isSought ? await scrubRest(core, plan, quotes, onScrub) : [];
  const ids = [...changed, ...plan.facts, ...memoryIdsOf(core, plan.sessions)];
  const forgetGiven = (): void => {
    eraseReceipts(core, ids);
    eraseFromLedger(core, { ids, scrub: (text) => quotes.without(text, 'fact') });
  };
  // Once while the rows can still be planned from, and once for what was recalled as they went.
  store.write(forgetGiven);
  if (isSought) await scrubReceipts(core, plan, quotes);
  await inSlices(core, plan.facts, (facts) => deleteFacts(core, facts));
  await inSlices(core, factsTouchedBy(core, plan.sessions), (facts) => {
    for (const fact of facts) if (scrubFact(core, plan, quotes, fact)) ids.push(fact.id);
  });
  await deleteSessions(core, plan.sessions);
  store.write(() => {
    forgetGiven();
    if (plan.target.kind === 'project') deleteProject(core, plan.target.id);
  });
}

import type { Core } from '../core.ts';
import { turnId } from '../ids.ts';
import { selectTurns } from '../sessions/row.ts';
import { CHOSEN } from '../store/store.ts';
import { summaryId } from './delete-rows.ts';
import { createQuotes, type Phrase, phrasesOf } from './quotes.ts';
import { hasWords, plainOf, sentencesOf } from './sentences.ts';

export interface Target {
  kind: 'fact' | 'session' | 'project';
  id: string;
  /** False leaves no hashes and touches nothing outside the target. */
  remember: boolean;
}

/** What an erasure removes from one database. It can be sent to another thread. */
export interface Plan {
  target: Target;
  facts: string[];
  sessions: string[];
  /** Wordings that go from facts that stay. */
  wordings: { factId: string; wording: string }[];
  /** The erased facts' words, looked for in `projects`, or in all when that is null. */
  phrases: Phrase[];
  projects: string[] | null;
  owners: string[];
  /** Turns that stated the facts, and the plain form of the sentences that did. */
  sources: number[];
  sentences: Set<string>;
  /** The plain sentences of an erased session, which replies and receipts may repeat. */
  said: Set<string>;
  /** Sessions that stated the memories or were given them. */
  near: Set<string>;
}

interface Worded {
  factId: string;
  wording: string;
  text: string;
  projectId: string | null;
}

const WORDED = "SELECT factId, wording, text, state ->> 'projectId' projectId FROM versions v";

/** Wordings that first came from the sessions, and that no turn outside them has repeated. */
function wordingsFrom({ store }: Core, sessions: string[]): Worded[] {
  return store.all(
    `WITH gone AS (SELECT value FROM json_each(?)), touched AS (
       SELECT id FROM facts WHERE sessionId IN gone
       UNION SELECT factId FROM versions WHERE batch IN gone
       UNION SELECT factId FROM turns CROSS JOIN citations ON turnSeq = seq WHERE sessionId IN gone)
     ${WORDED} WHERE factId IN touched AND state ->> 'sessionId' IN gone
       AND version = (SELECT min(version) FROM versions WHERE factId = v.factId AND +wording = v.wording)
       AND NOT EXISTS (
         SELECT 1 FROM citations c CROSS JOIN turns t ON t.seq = c.turnSeq
         CROSS JOIN versions cited ON cited.factId = c.factId AND cited.version = c.version
         WHERE c.factId = v.factId AND cited.wording = v.wording AND t.sessionId NOT IN gone)`,
    JSON.stringify(sessions),
  );
}

export function memoryIdsOf({ store }: Core, sessions: string[]): string[] {
  const seqsOf = (table: string): number[] =>
    store.column(`SELECT seq FROM ${table} WHERE sessionId ${CHOSEN}`, JSON.stringify(sessions));
  return [...seqsOf('turns').map(turnId), ...seqsOf('summaries').map(summaryId)];
}

function plainSentences(texts: string[]): string[] {
  return texts
    .flatMap(sentencesOf)
    .filter((sentence) => hasWords(sentence))
    .map(plainOf);
}

/** `live` is the plan for the database in use, when this one is for a backup of it. */
export function planErasure(core: Core, target: Target, live?: Plan): Plan {
  const { store } = core;
  const { kind, id, remember } = target;
  const of = (table: string, named: Target['kind']): string[] =>
    kind === 'project'
      ? store.column(`SELECT id FROM ${table} WHERE projectId = ?`, id)
      : kind === named
        ? [id]
        : [];
  const sessions = [...new Set([...of('sessions', 'session'), ...(live?.sessions ?? [])])];
  const taught = wordingsFrom(core, sessions);
  const alone = [...Map.groupBy(taught, ({ factId }) => factId)]
    .filter(
      ([factId, own]) =>
        own.length === store.count('SELECT count(DISTINCT wording) FROM versions WHERE factId = ?', factId),
    )
    .map(([factId]) => factId);
  const ofSession = store.column<string>(
    `SELECT id FROM facts WHERE sessionId ${CHOSEN} AND scope = 'session'`,
    JSON.stringify(sessions),
  );
  const doomed = new Set([...of('facts', 'fact'), ...alone, ...ofSession, ...(live?.facts ?? [])]);
  const facts = [...doomed];
  const wordings = taught.filter(({ factId }) => !doomed.has(factId));

  // A project's own facts were never shown outside it, so only its global ones are looked for.
  const worded = [
    ...store.all<Worded>(`${WORDED} WHERE factId ${CHOSEN}`, JSON.stringify(facts)),
    ...wordings,
  ].filter(({ projectId }) => remember && (kind !== 'project' || projectId !== id));
  const sought = JSON.stringify(
    [...new Set(worded.map(({ factId }) => factId))].filter((factId) => doomed.has(factId)),
  );
  const sources = store.column<number>(
    `SELECT DISTINCT turnSeq FROM citations WHERE factId ${CHOSEN}`,
    sought,
  );
  const sourceTurns = selectTurns(core, `seq ${CHOSEN}`, JSON.stringify(sources));
  const own = phrasesOf(
    core,
    worded.map(({ text }) => text),
    facts,
    sources.length,
  );
  const phrases = [...own, ...(live?.phrases ?? [])];
  const places = [
    ...worded.map(({ projectId }) => projectId),
    ...store.column<string>(
      `SELECT projectId FROM sessions WHERE id ${CHOSEN}`,
      JSON.stringify([...sessions, ...sourceTurns.map((turn) => turn.sessionId)]),
    ),
    ...(live ? (live.projects ?? [null]) : []),
  ];
  const quotes = createQuotes({ phrases, sentences: new Set(), said: new Set() });
  const stating = sourceTurns
    .flatMap(({ text }) => sentencesOf(text))
    .filter((sentence) => quotes.has(sentence, 'source'));
  const isSession = kind === 'session' && remember;
  const given = store.column<string>(
    `SELECT DISTINCT sessionId FROM receiptMemories CROSS JOIN receipts ON seq = receiptSeq WHERE memoryId ${CHOSEN} AND place IS NOT NULL`,
    JSON.stringify([...(JSON.parse(sought) as string[]), ...(isSession ? memoryIdsOf(core, sessions) : [])]),
  );
  return {
    target,
    facts,
    sessions,
    wordings,
    phrases,
    projects: places.every((place) => place !== null) ? [...new Set(places)] : null,
    owners: [
      ...store.column<string>(
        `SELECT owner FROM facts WHERE id ${CHOSEN} UNION SELECT owner FROM sessions WHERE id ${CHOSEN}`,
        JSON.stringify(facts),
        JSON.stringify(sessions),
      ),
      ...(live?.owners ?? []),
    ],
    sources,
    sentences: new Set([...plainSentences(stating), ...(live?.sentences ?? [])]),
    said:
      live?.said ??
      new Set(
        isSession ? plainSentences(selectTurns(core, 'sessionId = ?', id).map(({ text }) => text)) : [],
      ),
    near: new Set([...sourceTurns.map(({ sessionId }) => sessionId), ...given, ...(live?.near ?? [])]),
  };
}

import type { Core } from '../core.ts';
import { createPacer } from '../pace.ts';
import { findSessionRow, selectTurns } from '../sessions/row.ts';
import { CHOSEN } from '../store/store.ts';
import { IMPORTS, markErased } from './erased.ts';
import type { Plan } from './plan.ts';
import { hasWords, sentencesOf } from './sentences.ts';

/** A shorter turn, such as "run the tests again", will be said anew in other sessions. */
const LEAST_WORDS_OF_TURN = 8;

/** Words that are common enough to come again are refused only in the session that they were erased from. */
export function markScrubbed(core: Core, before: string, after: string, session: string): void {
  if (!after) markErased(core, before, { within: session });
  for (const sentence of sentencesOf(before)) {
    if (!after.includes(sentence.trim()))
      markErased(core, sentence, { within: hasWords(sentence) ? undefined : session });
  }
}

/** Leaves the salted hashes that keep re-sent history and imports from bringing the words back. */
export async function markPlan(core: Core, { facts, sessions, phrases }: Plan): Promise<void> {
  const { store } = core;
  const ids = JSON.stringify(facts);
  store.write(() => {
    for (const { text } of phrases) markErased(core, text, { phrase: true });
    for (const text of store.column<string>(
      `SELECT DISTINCT text FROM versions WHERE factId ${CHOSEN}`,
      ids,
    )) {
      markErased(core, text, { within: IMPORTS });
    }
    store.run(
      `INSERT OR IGNORE INTO erasedFacts SELECT id, iif(scope = 'project' AND owner = '' AND NOT private, projectId, NULL), ?
       FROM facts WHERE id ${CHOSEN}`,
      core.now(),
      ids,
    );
  });
  const pause = createPacer();
  for (const id of sessions) {
    const session = findSessionRow(core, id);
    if (!session) continue;
    const about = [
      session.title,
      ...store.column<string>(
        'SELECT text FROM summaries WHERE sessionId = @id UNION ALL SELECT text FROM withheld WHERE sessionId = @id',
        { id },
      ),
    ];
    store.write(() => {
      for (const text of about) markErased(core, text, { within: session.externalId });
      for (const { text } of selectTurns(core, 'sessionId = ?', id)) {
        markErased(core, text, {
          within: hasWords(text, LEAST_WORDS_OF_TURN) ? undefined : session.externalId,
        });
      }
    });
    await pause();
  }
}

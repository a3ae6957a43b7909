import type { Output, Parsed } from '../../../shared/api/index.ts';
import { invalid } from '../../../shared/errors.ts';
import { HAN } from '../prose/patterns.ts';
import type { Audience, Core } from '../core.ts';
import { isErased } from '../erasure/erased.ts';
import { raiseConflict } from '../facts/conflicts.ts';
import { type FactRow, getFactRow, stateOf } from '../facts/row.ts';
import { learnFact } from '../facts/save.ts';
import { type Change, changeFact, cleanFactText, insertFact } from '../facts/write.ts';
import { newId } from '../ids.ts';
import { getVisibleMemory } from '../recall/read.ts';
import { asJson, wholeId } from './reads.ts';
import { bearsOut, disowns, type Evidence, findQuote } from './quote.ts';

type Written = Output<'toolRemember'>;
type Quoting = Pick<Parsed<'toolRemember'>, 'quote' | 'client'>;

const CONFIDENCE = { quoted: 0.9, inferred: 0.6 };
const CONTEXT_LENGTH = 300;
const REFUSED = 'Not stored: the user declined, forgot or erased this before, or it is only a secret.';
const WAITS = 'It takes effect once the user accepts it (carryover review); tell them so.';

function modelChange(evidence: Evidence | undefined): Change {
  const reason = evidence ? "Written by a model, from the user's words" : 'Suggested by a model';
  return { author: 'model', reason, batch: newId('b') };
}

function sourceOf(evidence: Evidence | undefined): Pick<FactRow, 'sessionId' | 'turnSeq' | 'context'> {
  return {
    sessionId: evidence?.sessionId ?? null,
    turnSeq: evidence?.turnSeq ?? null,
    context: evidence?.context.slice(0, CONTEXT_LENGTH) ?? null,
  };
}

/** A write is as private as the words that it quotes or, without any, as the calling client's open session. */
function isPrivate(core: Core, { projectId }: Audience, { client }: Quoting, found?: Evidence): boolean {
  const latest = `SELECT private FROM sessions WHERE projectId = ? AND door = ? AND endedAt IS NULL
    ORDER BY lastTurnAt DESC LIMIT 1`;
  return found?.private ?? core.store.count(latest, projectId, client) === 1;
}

function done(verb: string, { id, text }: FactRow, { batch }: Change): Written {
  return {
    id,
    batch,
    text: `${verb} ${id}: ${asJson(text)}\nThe user can take this back with: carryover undo ${batch}`,
  };
}

export async function rememberAsModel(
  core: Core,
  audience: Audience,
  input: Parsed<'toolRemember'>,
): Promise<Written> {
  const { text, kind, scope, quote } = input;
  const found = findQuote(core, audience, quote);
  const evidence = found && bearsOut(found, text) ? found : undefined;
  const change = modelChange(evidence);
  const { sessionId, ...source } = sourceOf(found);
  const saved = await learnFact(
    core,
    { ...audience, sessionId: sessionId ?? undefined, private: isPrivate(core, audience, input, found) },
    evidence
      ? { text, kind, scope, ...source, status: 'active', confidence: CONFIDENCE.quoted }
      : { text, kind, scope, ...source, status: 'pending', confidence: CONFIDENCE.inferred },
    change,
  );
  if (!saved) return { text: REFUSED };
  const { outcome, fact } = saved;
  if (fact.private) return { text: 'Kept as a private memory.' };
  if (fact.status !== 'active')
    return { id: fact.id, batch: change.batch, text: `Suggested as ${fact.id}. ${WAITS}` };
  return outcome === 'repeat'
    ? { id: fact.id, text: `Already known as ${fact.id}: ${asJson(fact.text)}` }
    : done('Stored', fact, change);
}

function activeFact(core: Core, audience: Audience, given: string): FactRow {
  const id = wholeId(core, audience, given);
  if (getVisibleMemory(core, audience, id).layer !== 'fact')
    throw invalid('Only a fact (f_…) can be changed.');
  const row = getFactRow(core, id);
  if (row.status !== 'active') throw invalid(`${id} is ${row.status}, so it is not in use.`);
  return row;
}

/** The fact stays as it is. Accepting the suggestion opens a conflict, which the user settles. */
function suggest(core: Core, audience: Audience, input: Quoting, old: FactRow, text: string): Written {
  const found = findQuote(core, audience, input.quote);
  const change = modelChange(undefined);
  const fields = {
    text,
    key: null,
    pinned: false,
    status: 'pending',
    confidence: CONFIDENCE.inferred,
  } as const;
  const [waiting] = core.store.column<string>(
    "SELECT id FROM facts WHERE id IN (SELECT newerId FROM conflicts WHERE olderId = ?) AND +status = 'pending' AND text = ?",
    old.id,
    text,
  );
  if (waiting) return { id: waiting, text: `Already suggested. ${WAITS}` };
  const { id } = core.store.write(() => {
    const state = {
      ...stateOf(old),
      ...fields,
      ...sourceOf(found),
      owner: old.owner,
      private: isPrivate(core, audience, input, found),
    };
    const row = insertFact(core, state, change);
    raiseConflict(core, old.id, row.id);
    return row;
  });
  return { id, batch: change.batch, text: `${old.id} is unchanged, and the change is suggested. ${WAITS}` };
}

/** Words said in private do not change what others can see. */
function mayApply(core: Core, found: Evidence | undefined): found is Evidence {
  return found !== undefined && !found.private && core.config.get().auto_write;
}

export function updateAsModel(core: Core, audience: Audience, input: Parsed<'toolUpdate'>): Written {
  const old = activeFact(core, audience, input.id);
  if (isErased(core, input.text)) return { text: REFUSED };
  const text = cleanFactText(core, input.text);
  if (text === old.text) return { id: old.id, text: `${old.id} says so already.` };
  const found = findQuote(core, audience, input.quote);
  if (!mayApply(core, found) || !bearsOut(found, text, old.text))
    return suggest(core, audience, input, old, text);
  const change = modelChange(found);
  return done('Updated', changeFact(core, old.id, { text, ...sourceOf(found) }, change), change);
}

export function forgetAsModel(core: Core, audience: Audience, input: Parsed<'toolForget'>): Written {
  const old = activeFact(core, audience, input.id);
  const found = findQuote(core, audience, input.quote);
  if (!mayApply(core, found) || !disowns(found, old.text))
    return suggest(
      core,
      audience,
      input,
      old,
      `${HAN.test(old.text) ? '不再成立：' : 'No longer true: '}${old.text}`,
    );
  const change = modelChange(found);
  return done('Forgot', changeFact(core, old.id, { status: 'forgotten' }, change), change);
}

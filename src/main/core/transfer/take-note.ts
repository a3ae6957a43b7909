import { CarryoverError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { describeFact } from '../capture/describe.ts';
import { loadWeights } from '../capture/weights.ts';
import type { Core } from '../core.ts';
import { IMPORTS, isErased } from '../erasure/erased.ts';
import type { Statement } from '../facts/peers.ts';
import { wordingOf } from '../facts/row.ts';
import { toStatement } from '../facts/save.ts';
import { insertFact } from '../facts/write.ts';
import { GENERAL } from '../projects/aliases.ts';
import { type Intake, noteSample, noteSkip } from './intake.ts';
import { type Note, skip } from './items.ts';
import { placeItem } from './place.ts';
import { judgeImported, raiseRivalry, rivalOf } from './rival.ts';

/** Words that any version had are not news, even if the fact has since changed or been forgotten. */
function wasStored(core: Core, { text, owner, projectId }: Statement): boolean {
  return Boolean(
    core.store.count(
      `SELECT 1 FROM versions v CROSS JOIN facts f ON f.id = v.factId
       WHERE v.wording = ? AND f.owner = ? AND (f.projectId IS NULL OR f.projectId = ?)`,
      wordingOf(text),
      owner,
      projectId,
    ),
  );
}

function statementOf(intake: Intake, note: Note): Statement {
  const { core, request, format } = intake;
  const { scope, kind, tags = [] } = describeFact(note.text, core.own(loadWeights));
  // A repository's rules stay its own, however personal they sound.
  const isPlaced = request.project ?? note.folder ?? note.projectName;
  const isGlobal = !isPlaced && (note.global || (scope === 'global' && format === 'mem0'));
  const isKindApt = kind !== 'todo' && isGlobal === (scope === 'global');
  const audience = {
    projectId: isGlobal ? GENERAL : placeItem(intake, note),
    owner: note.owner?.slice(0, LIMITS.name) ?? '',
    private: false,
  };
  return toStatement(core, audience, {
    text: note.text,
    scope: isGlobal ? 'global' : 'project',
    kind: isKindApt ? kind : format === 'rules' && !isGlobal ? 'convention' : undefined,
    tags: [...(note.tags ?? []), ...tags]
      .filter((tag) => tag.trim() && tag.length <= LIMITS.name)
      .slice(0, LIMITS.tags),
    expiresAt: note.expiresAt,
    status: note.guessed ? 'pending' : 'active',
    confidence: note.guessed ? 0.6 : 1,
  });
}

async function storeStatement(intake: Intake, statement: Statement, at: number | undefined): Promise<void> {
  const { core, id, format, report } = intake;
  const verdict = await judgeImported(intake, statement);
  await intake.pause();
  // What one file holds side by side is neither a repeat nor a change of mind.
  const isSibling = core.store.count(
    'SELECT 1 FROM versions WHERE factId = ? AND batch = ?',
    verdict.factId,
    id,
  );
  const isActive = core.store.count("SELECT 1 FROM facts WHERE id = ? AND status = 'active'", verdict.factId);
  if (verdict.outcome === 'repeat' && isActive && !isSibling) return void report.counts.known++;
  core.store.write(() => {
    const change = { author: 'import', reason: `Imported from ${format}`, batch: id, at } as const;
    const fact = insertFact(core, statement, change);
    const rival = rivalOf(verdict);
    if (rival && isActive && !isSibling && raiseRivalry(core, fact.id, rival)) report.counts.conflicts++;
  });
  report.counts.facts++;
}

export async function takeNote(intake: Intake, note: Note): Promise<void> {
  const { core, request, report, seen } = intake;
  if (!note.text.trim()) return;
  if (note.text.length > LIMITS.factText) {
    return noteSkip(intake, skip(note.line, `A fact may have at most ${LIMITS.factText} characters.`));
  }
  if (note.text.includes('\uFFFD'))
    return noteSkip(
      intake,
      skip(note.line, 'It is not UTF-8 text. Save the file as UTF-8, then import it again.'),
    );
  if (note.expiresAt && note.expiresAt <= core.now())
    return noteSkip(intake, skip(note.line, 'It has expired.'));
  let statement;
  try {
    statement = statementOf(intake, note);
  } catch (error) {
    if (!(error instanceof CarryoverError) || error.code !== 'redacted') throw error;
    return noteSkip(intake, skip(note.line, error.message));
  }
  if (!statement.text || isErased(core, statement.text, IMPORTS))
    return noteSkip(intake, skip(note.line, 'It was erased, or is empty.'));
  const mark = `${statement.projectId} ${statement.owner} ${wordingOf(statement.text)}`;
  if (seen.has(mark) || wasStored(core, statement)) return void report.counts.known++;
  if (!request.dryRun) return storeStatement(intake, statement, note.at && Math.min(note.at, core.now()));
  seen.add(mark);
  noteSample(intake, statement.text);
  report.counts.facts++;
  if (note.guessed) report.counts.pending++;
}

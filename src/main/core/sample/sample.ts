import type { Project } from '../../../shared/api/projects.ts';
import type { Core } from '../core.ts';
import { eraseProject } from '../erasure/erase.ts';
import { raiseConflict } from '../facts/conflicts.ts';
import { toStatement } from '../facts/save.ts';
import { changeFact, insertFact } from '../facts/write.ts';
import { getProject } from '../projects/list.ts';
import { findAlias, setAlias } from '../projects/aliases.ts';
import { shelveSession } from '../sessions/end.ts';
import { recordTurns } from '../sessions/record.ts';
import { selectTurns, type TurnRow } from '../sessions/row.ts';
import { writeSummary } from '../sessions/summary.ts';
import { MINUTE } from '../time.ts';
import { chinese } from './chinese.ts';
import { english } from './english.ts';
import type { SampleFact, SampleSession } from './story.ts';

/** A fixed id, so that no project of the user's is taken for the sample because of its name. */
const SAMPLE = 'p_sample';
const AUDIENCE = { projectId: SAMPLE, owner: '', private: false };

export function findSample(core: Core): Project | null {
  return core.store.count('SELECT 1 FROM projects WHERE id = ?', SAMPLE) ? getProject(core, SAMPLE) : null;
}

function factWithKey(core: Core, key?: string): string | undefined {
  return core.store.column<string>('SELECT id FROM facts WHERE key = ? AND projectId = ?', key, SAMPLE)[0];
}

function storeFact(
  core: Core,
  { seq, sessionId, at }: TurnRow,
  { pending, contradicts, ...fact }: SampleFact,
): void {
  const change = { author: 'rule', reason: 'Said in a conversation', batch: sessionId, at } as const;
  const earlier = factWithKey(core, fact.key);
  if (earlier) return void changeFact(core, earlier, { text: fact.text, sessionId, turnSeq: seq }, change);
  const draft = { ...fact, turnSeq: seq, ...(pending && { status: 'pending' as const, confidence: 0.6 }) };
  const { id } = insertFact(core, toStatement(core, { ...AUDIENCE, sessionId }, draft), change);
  const rival = factWithKey(core, contradicts);
  if (rival) raiseConflict(core, rival, id);
}

function storeSession(
  core: Core,
  { hoursAgo, title, summary, exchanges }: SampleSession,
  index: number,
): void {
  const start = core.now() - hoursAgo * 60 * MINUTE;
  const turns = exchanges
    .flatMap(([said, reply]) => [
      { role: 'user', text: said },
      { role: 'assistant', text: reply },
    ])
    .map((turn, position) => ({ ...turn, id: String(position), at: start + position * MINUTE }));
  const { sessionId } = recordTurns(core, {
    audience: AUDIENCE,
    id: `sample-${index}`,
    door: 'sample',
    title,
    turns,
  });

  // Its facts are written out, and capture could file one of its remarks as a global fact about the user.
  shelveSession(core, sessionId);
  core.store.run('UPDATE turns SET captured = 1 WHERE sessionId = ?', sessionId);

  writeSummary(core, sessionId, summary, 'rule');
  for (const turn of selectTurns(core, "sessionId = ? AND role = 'user' ORDER BY position", sessionId)) {
    const fact = exchanges[Number(turn.externalId) / 2]?.[2];
    if (fact) storeFact(core, turn, fact);
  }
}

/** Loading it while it is there changes nothing. */
export function loadSample(core: Core, language: 'en' | 'zh'): Project {
  const { name, sessions } = language === 'zh' ? chinese : english;
  return core.store.write(() => {
    if (!findSample(core)) {
      core.store.run('INSERT INTO projects VALUES (?, ?, ?)', SAMPLE, name, core.now());
      if (!findAlias(core, 'name', name)) setAlias(core, SAMPLE, { kind: 'name', value: name });
      sessions.forEach((session, index) => storeSession(core, session, index));
      core.changed('projects');
    }
    return getProject(core, SAMPLE);
  });
}

export async function removeSample(core: Core): Promise<void> {
  if (findSample(core)) await eraseProject(core, SAMPLE, { remember: false });
}

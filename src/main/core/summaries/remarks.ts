import { ownLines } from '../prose/own-lines.ts';
import { countWords } from '../prose/patterns.ts';
import { splitSentences } from '../prose/sentences.ts';
import type { Core } from '../core.ts';
import { selectTurns, type TurnRow } from '../sessions/row.ts';

/** One sentence of prose. Code, logs and pasted material make none. */
export interface Remark {
  text: string;
  byUser: boolean;
  turnSeq: number;
}

/** A checkpoint reads the session again, so what it reads is bounded. */
const MOST_TURNS = { user: 1000, assistant: 60 };
const MOST_SENTENCES = 12;
const ENDS = 1500;

/** An answer gives its result first or last. */
function sentencesOf(text: string, byUser: boolean): string[] {
  const lines = ownLines(byUser ? text : text.replaceAll('**', ''));
  let length = 0;
  const total = lines.reduce((sum, line) => sum + line.length, 0);
  const atEnds = lines.filter(
    (line) => (length += line.length) - line.length < ENDS || length > total - ENDS,
  );
  const sentences = splitSentences(atEnds)
    .map((sentence) => sentence.text.trim())
    .filter((sentence) => countWords(sentence) >= 1);
  return sentences.length > 2 * MOST_SENTENCES
    ? [...sentences.slice(0, MOST_SENTENCES), ...sentences.slice(-MOST_SENTENCES)]
    : sentences;
}

/** A session's turns, in order, without those whose facts the user has declined or forgotten. */
export function readTurns(core: Core, sessionId: string): TurnRow[] {
  return selectTurns(
    core,
    `seq IN (SELECT seq FROM (SELECT seq FROM turns WHERE sessionId = @sessionId ORDER BY position LIMIT 2)
       UNION SELECT seq FROM (SELECT seq FROM turns WHERE sessionId = @sessionId AND role = 'user' ORDER BY position DESC LIMIT @user)
       UNION SELECT seq FROM (SELECT seq FROM turns WHERE sessionId = @sessionId AND role <> 'user' ORDER BY position DESC LIMIT @assistant))
     AND NOT EXISTS (SELECT 1 FROM citations c CROSS JOIN facts f ON f.id = c.factId WHERE c.turnSeq = turns.seq AND f.status = 'forgotten')
     ORDER BY position`,
    { sessionId, ...MOST_TURNS },
  );
}

export function remarksOf(turns: TurnRow[]): Remark[] {
  return turns.flatMap(({ text, role, seq }) =>
    sentencesOf(text, role === 'user').map((sentence) => ({
      text: sentence,
      byUser: role === 'user',
      turnSeq: seq,
    })),
  );
}

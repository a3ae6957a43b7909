import { ownLines } from '../prose/own-lines.ts';
import { cleanText } from '../clean-text.ts';
import type { Audience, Core } from '../core.ts';
import { coverage, termsOf } from '../keywords/terms.ts';
import { selectTurns } from '../sessions/row.ts';
import { DAY } from '../time.ts';

/** Where the user said what a model quotes. */
export interface Evidence {
  sessionId: string;
  turnSeq: number;
  private: boolean;
  /** The user's sentences that hold the quote. */
  context: string;
}

const RECENT_SESSIONS = 10;
const RECENT_TURNS = 40;
const DENIAL = /\b(?:no|not|never|avoid|stop)\b|n['’]t\b|[不别勿没]|禁止|避免/i;
const UNSETTLED = /[?？]$|^(?:if|what if|suppose|imagine|maybe)\b|^(?:如果|假如|假设|也许)|吗。?$/i;
const ASKS_TO_KEEP = /\b(?:remember|note) that\b|记住/i;

function letters(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The shortest run of sentences that holds the quote. */
function sentencesAround(text: string, wanted: string): string | undefined {
  const sentences = ownLines(text).flatMap((line) => line.split(/(?<=[.!?])\s+|(?<=[。！？])/));
  const plain = sentences.map(letters);
  const start = plain.join('').indexOf(wanted);
  if (start < 0) return undefined;
  let end = 0;
  const overlaps = (_: string, at: number): boolean => {
    const from = end;
    end += plain[at]?.length ?? 0;
    return end > start && from < start + wanted.length;
  };
  return sentences.filter(overlaps).join(' ');
}

/** Looks for a quote in what the user wrote in this project within a day. What they pasted does not count. */
export function findQuote(core: Core, audience: Audience, quote: string = ''): Evidence | undefined {
  const wanted = letters(cleanText(core, quote).text);
  if (!wanted) return undefined;
  const sessions = core.store.all<{ id: string; private: number }>(
    `SELECT id, private FROM sessions WHERE projectId = ? AND owner = ? AND lastTurnAt > ? AND turnCount > 0
     ORDER BY lastTurnAt DESC LIMIT ${RECENT_SESSIONS}`,
    audience.projectId,
    audience.owner,
    core.now() - DAY,
  );
  for (const session of sessions) {
    const rest = `sessionId = ? AND role = 'user' ORDER BY position DESC LIMIT ${RECENT_TURNS}`;
    for (const turn of selectTurns(core, rest, session.id)) {
      const context = sentencesAround(turn.text, wanted);
      if (context)
        return { sessionId: session.id, turnSeq: turn.seq, private: session.private === 1, context };
    }
  }
  return undefined;
}

/** A true quote, such as "yes", must not carry a fact that it does not state. `known` is the fact's earlier text. */
export function bearsOut({ context }: Evidence, text: string, known: string = ''): boolean {
  const old = new Set(termsOf(known));
  const news = new Set(termsOf(text).filter((term) => !old.has(term)));
  const numbers = new Set(`${context} ${known}`.match(/\d+/g));
  return (
    (!UNSETTLED.test(context) || ASKS_TO_KEEP.test(context)) &&
    coverage(news, new Set(termsOf(context))) >= 0.5 &&
    (text.match(/\d+/g) ?? []).every((number) => numbers.has(number)) &&
    DENIAL.test(context) === DENIAL.test(text)
  );
}

const DISOWNS =
  /\b(?:forget|delete|remove|drop|wrong|outdated|obsolete|no longer|any ?more|not true)\b|忘|删|去掉|不再|不对|错了|过时|作废/i;
const POINTS_BACK =
  /\b(?:forget|delete|remove) (?:that|this|it)(?: memory| fact| one)?\W*$|(?:忘[掉了记]|删[掉除])(?:它|[这那][个条])/i;

/** Whether the user asks to drop this fact, by naming its subject or by pointing at it. */
export function disowns({ context }: Evidence, text: string): boolean {
  const subject = new Set(termsOf(text));
  return (
    POINTS_BACK.test(context) || (DISOWNS.test(context) && termsOf(context).some((term) => subject.has(term)))
  );
}

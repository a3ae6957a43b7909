import { isHollow } from '../redaction/redact.ts';
import { areAlternatives, findProducts } from '../updates/products.ts';
import { type Cue, findCued, isAsking } from './cues.ts';
import { toProbability } from './linear.ts';
import { isOneOff } from './one-off.ts';
import { ownLines } from '../prose/own-lines.ts';
import { findPassages, type Passage } from './passages.ts';
import { countWords, flatten } from '../prose/patterns.ts';
import { PRETENCE, RETRACTION, WITHDRAWAL } from './pretence.ts';
import { isReason } from './reason.ts';
import { splitSentences } from '../prose/sentences.ts';
import type { Weights } from './weights.ts';
import { wordStatement } from '../prose/wording.ts';

export interface Candidate {
  passage: Passage;
  /** The words to keep: the passage, from its cue on if it has one, with a reason that follows it. */
  said: string;
  cue?: Cue;
  /** How likely it is to be durable, going by its words alone. A cue or a change makes it 1. */
  promise: number;
  /** The user's line that it stands on. */
  line: string;
}

/** Below this, the embedding makes a fact of about one durable statement in a hundred. */
const LEAST_PROMISE = 0.15;
const LONGEST_STATEMENT = 80;
/** In the middle of a longer turn, "we decided" is as likely to be part of a pasted document. */
const MOST_TYPED_SENTENCES = 15;

function explains(next: Passage | undefined, passage: Passage): next is Passage {
  if (!next || next.sentence.line !== passage.sentence.line) return false;
  if (passage.to < passage.sentence.clauses.length || next.from > 0) return false;
  return isReason(next.text);
}

/** "Heroku is too dear." is the reason for the switch that follows it, and no fact by itself. */
function leadsUpTo(passage: Passage | undefined, next: Passage | undefined): boolean {
  if (!passage || passage.isChange || !next?.isChange || next.sentence.line !== passage.sentence.line)
    return false;
  const [left] = findProducts(passage.text);
  return (
    left !== undefined &&
    !isAsking(passage.text) &&
    findProducts(next.text).some((taken) => areAlternatives(left, taken))
  );
}

/** Drops the clauses that only gave a secret. If that is all of them, they stay, and the fact is withheld by name. */
function withoutSecrets(said: string): string {
  const clauses = splitSentences([said]).flatMap((sentence) => sentence.clauses);
  const rest = clauses.filter((clause) => !isHollow(clause)).join('');
  return countWords(wordStatement(rest)) >= 3 ? rest : said;
}

/** What the user means in earnest: up to any make-believe, and without a sentence that the next one takes back. */
function inEarnest(passages: Passage[]): Passage[] {
  const flats = passages.map(({ sentence }) => flatten(sentence.text));
  const pretence = flats.findIndex((flat) => PRETENCE.test(flat));
  return passages
    .slice(0, pretence < 0 ? undefined : pretence)
    .filter((_, index) => !RETRACTION.test(flats[index + 1] ?? ''));
}

/** The passages of a turn that could be facts, in the order said. No model is needed yet. */
export function findCandidates(turn: string, weights: Weights): Candidate[] {
  const lines = ownLines(turn);
  const passages = inEarnest(findPassages(lines, weights.clause));
  return passages.flatMap((passage, index) => {
    if (WITHDRAWAL.test(flatten(passage.text)) && passage.to - passage.from === 1) return [];
    const [previous, next] = [passages[index - 1], passages[index + 1]];
    if (leadsUpTo(passage, next)) return [];
    const { line } = passage.sentence;
    const cued = findCued(passage, next);
    const isTyped = passages.length <= MOST_TYPED_SENTENCES || line === 0 || line === lines.length - 1;
    const cue = isTyped || /^(?:remember|记住)/i.test(lines[line]!) ? cued?.cue : undefined;
    const isMarked = cue !== undefined || passage.isChange;
    if (!isMarked && isOneOff(passage.text)) return [];
    const promise = isMarked ? 1 : toProbability(weights.durable(passage.features) + passage.prior);
    if (promise < LEAST_PROMISE) return [];
    const lead = !cued && leadsUpTo(previous, passage) ? previous!.text : '';
    const said = withoutSecrets(
      lead + (cued?.said ?? passage.text) + (explains(next, passage) ? next.text : ''),
    );
    const size = countWords(wordStatement(said));
    return size >= 2 && size <= LONGEST_STATEMENT
      ? [{ passage, said, cue, promise, line: lines[line]! }]
      : [];
  });
}

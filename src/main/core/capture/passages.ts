import { findChange } from './changes.ts';
import { choosesProduct } from './choices.ts';
import { clauseFeatures, passageFeatures, turnFeatures } from './features.ts';
import { type Head, logitOf } from './linear.ts';
import { countTaskSigns } from './one-off.ts';
import { flatten } from '../prose/patterns.ts';
import { type Sentence, splitSentences } from '../prose/sentences.ts';
import { MARKS, SIGNALS } from '../prose/signals.ts';
import { withoutFiller } from '../prose/wording.ts';

/** The part of a sentence that could be a statement. */
export interface Passage {
  sentence: Sentence;
  text: string;
  features: string[];
  /** Added to its logit, for what is far commoner in use than in the training data. */
  prior: number;
  /** The clauses of the sentence that it spans, as the bounds of a slice. */
  from: number;
  to: number;
  /** It is worded as a change of mind. */
  isChange: boolean;
}

/** Losing a reason costs more than keeping a stray clause. */
const KEEP_BIAS = 0.4;
/** More than any other run of clauses scores, so a change is never trimmed away. */
const CHANGE_SCORE = 1000;
const TASK_SIGN_COST = 1;
const SELF_EVIDENT_GAIN = 2;
const USUAL_SENTENCES = 3;
const SENTENCES_AT_AN_END = 30;
const MOST_CLAUSES = 24;
const LONGEST_SENTENCE = 800;

/** The run of neighbouring scores with the greatest sum, as the bounds of a slice. */
function bestRun(scores: number[]): { from: number; to: number; sum: number } {
  let best = { from: 0, to: 1, sum: -Infinity };
  let from = 0;
  let sum = 0;
  for (const [index, score] of scores.entries()) {
    if (sum < 0) [from, sum] = [index, 0];
    sum += score;
    if (sum > best.sum) best = { from, to: index + 1, sum };
  }
  return best;
}

/** Forms that nearly always last, and are too rare in the training data to get their due weight. */
function isSelfEvident(text: string): boolean {
  const flat = flatten(withoutFiller(text));
  const { trait, revalued, founding, absolute, pointing } = SIGNALS;
  const isRule = absolute.test(flat) && !pointing.test(flat);
  return isRule || [trait, revalued, founding].some((signal) => signal.test(flat)) || choosesProduct(text);
}

/** One passage for each sentence, with the request and the chatter trimmed from its ends. */
export function findPassages(lines: string[], clauseHead: Head): Passage[] {
  const ofTurn = turnFeatures(lines);
  const sentences = splitSentences(lines);
  // A long turn holds no more facts than a short one, so each of its sentences is less likely to be one.
  const crowding = Math.min(0, Math.log(USUAL_SENTENCES / sentences.length));
  const isDeepInTask = lines.some((line) => MARKS.mention.test(line) || MARKS.numbered.test(line));
  const read = sentences.filter(
    ({ text, clauses }, index) =>
      text.length <= LONGEST_SENTENCE &&
      clauses.length <= MOST_CLAUSES &&
      (index < SENTENCES_AT_AN_END || index >= sentences.length - SENTENCES_AT_AN_END),
  );
  return read.map((sentence) => {
    const { clauses } = sentence;
    const change = findChange(clauses);
    const { from, to } = bestRun(
      clauses.map((_, index) =>
        index === change ? CHANGE_SCORE : logitOf(clauseHead, clauseFeatures(clauses, index)) + KEEP_BIAS,
      ),
    );
    const [before, text, after] = [clauses.slice(0, from), clauses.slice(from, to), clauses.slice(to)].map(
      (part) => part.join(''),
    ) as [string, string, string];
    return {
      sentence,
      text,
      features: [...passageFeatures(before, text, after), ...ofTurn],
      prior:
        crowding +
        (isSelfEvident(text) ? SELF_EVIDENT_GAIN : 0) -
        TASK_SIGN_COST * (Number(isDeepInTask) + countTaskSigns(sentence.text)),
      from,
      to,
      isChange: change !== undefined,
    };
  });
}

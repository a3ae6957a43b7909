import { clauseFeatures } from '../../src/main/core/capture/features.ts';
import type { Head } from '../../src/main/core/capture/linear.ts';
import { ownLines } from '../../src/main/core/prose/own-lines.ts';
import { findPassages } from '../../src/main/core/capture/passages.ts';
import { splitSentences } from '../../src/main/core/prose/sentences.ts';
import type { Heads } from '../../src/main/core/capture/weights.ts';
import { wordStatement } from '../../src/main/core/prose/wording.ts';
import type { Embedder } from '../../src/main/core/models/local.ts';
import { KINDS, type Message, type Statement, statementAt } from './messages.ts';
import { type Example, fitHead, type Priors } from './regression.ts';

export const FOLDS = 5;
const CLAUSE_PRIORS: Priors = { word: 0.5, signal: 1, vector: 1 };
const WORD_PRIORS: Priors = { word: 0.4, signal: 1, vector: 1 };
const EMBEDDED_PRIORS: Priors = { word: 0.3, signal: 0.7, vector: 70 };

export interface Labelled {
  fold: number;
  message: Message;
  text: string;
  features: string[];
  prior: number;
  vector: Float32Array;
  statement?: Statement;
}

/** Learns from messages that hold a statement, since it only has to say where one starts and ends. */
export function fitClauses(messages: Message[]): Head {
  const examples = messages
    .filter(({ statements }) => statements.length > 0)
    .flatMap((message) =>
      splitSentences(ownLines(message.text)).flatMap(({ clauses }) =>
        clauses.map((clause, index) => ({
          features: clauseFeatures(clauses, index),
          label: statementAt(message, clause) !== undefined,
        })),
      ),
    );
  return fitHead(examples, CLAUSE_PRIORS);
}

/** Each message is trimmed by a head that has not seen it, so the passages are as rough as those met in use. */
export async function labelPassages(messages: Message[], embedder: Embedder): Promise<Labelled[]> {
  const labelled: Labelled[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const clauseHead = fitClauses(messages.filter((_, index) => index % FOLDS !== fold));
    for (const message of messages.filter((_, index) => index % FOLDS === fold)) {
      for (const { text, features, prior } of findPassages(ownLines(message.text), clauseHead)) {
        const [vector] = await embedder.embed([wordStatement(text)]);
        labelled.push({
          fold,
          message,
          text,
          features,
          prior,
          vector: vector!,
          statement: statementAt(message, text),
        });
      }
    }
  }
  return labelled;
}

export function fitHeads(passages: Labelled[], embedded: boolean): Heads {
  const fit = (rows: Labelled[], isYes: (statement?: Statement) => boolean): Head =>
    fitHead(
      rows.map(({ features, vector, statement }): Example => ({
        features,
        vector: embedded ? vector : undefined,
        label: isYes(statement),
      })),
      embedded ? EMBEDDED_PRIORS : WORD_PRIORS,
    );
  const stated = passages.filter(({ statement }) => statement);
  return {
    global: fit(stated, (statement) => statement!.global),
    kinds: Object.fromEntries(
      Object.values(KINDS).map((kind) => [kind, fit(stated, (statement) => statement!.kind === kind)]),
    ) as Heads['kinds'],
  };
}

import type { Core } from '../core.ts';
import { coverage, termsOf, wordsOf } from '../keywords/terms.ts';
import { CHOSEN } from '../store/store.ts';
import { dropSentences, hasWords, plainOf, sentencesOf } from './sentences.ts';

/** One sentence of an erased fact. */
export interface Phrase {
  text: string;
  plain: string;
  /** Long enough to be looked for inside other sentences. */
  isLong: boolean;
  /** As the text spells them, in lower case. */
  words: string[];
  terms: Set<string>;
  /** Terms that point to this fact: rare, and in no fact that stays. */
  telling: Set<string>;
}

/**
 * How readily a sentence counts as a quotation, by where it stands. Each level includes those before it.
 * fact: the very words. said: all their terms. reply: most of them. near: a telling one, in a reply or summary of a
 * session that knew the fact. source: any sentence that is largely about it, in the turn that stated it.
 */
const LEVELS = ['fact', 'said', 'reply', 'near', 'source'] as const;
export type Level = (typeof LEVELS)[number];

export interface Quotes {
  has(sentence: string, level: Level): boolean;
  without(text: string, level: Level): string;
}

const MOST = 0.6;

function isTelling({ store }: Core, term: string, facts: string[], sources: number): boolean {
  const rare = 20 + 5 * sources;
  const uses = store.count('SELECT count(*) FROM (SELECT 1 FROM keywords(?) LIMIT ?)', `"${term}"`, rare + 1);
  return (
    uses <= rare &&
    !store.count(
      `SELECT 1 FROM indexed i CROSS JOIN facts f ON f.seq = i.seq
       WHERE layer = 'fact' AND instr(terms, ?) AND f.status = 'active' AND f.id NOT ${CHOSEN}`,
      ` ${term} `,
      JSON.stringify(facts),
    )
  );
}

export function phrasesOf(core: Core, texts: string[], facts: string[], sources: number): Phrase[] {
  // "Really." at the end of a fact is not the fact.
  const parts = texts.flatMap((text) => {
    const long = sentencesOf(text).filter((sentence) => hasWords(sentence));
    return long.length > 0 ? [...long, text] : [text];
  });
  return [...new Map(parts.map((text) => [plainOf(text), text]))]
    .filter(([plain]) => plain)
    .map(([plain, text]) => {
      const words = wordsOf(text);
      const terms = new Set(words.map(({ term }) => term));
      const telling = new Set(
        [...terms].filter((term) => term.length > 1 && isTelling(core, term, facts, sources)),
      );
      return {
        text,
        plain,
        isLong: hasWords(text),
        words: words.map(({ word }) => word.toLowerCase()),
        terms,
        telling,
      };
    });
}

function isQuoted(phrase: Phrase, plain: string, terms: Set<string>, level: number): boolean {
  if (plain === phrase.plain || (phrase.isLong && ` ${plain} `.includes(` ${phrase.plain} `))) return true;
  const covered = coverage(phrase.terms, terms);
  // "Port 3000" and "port 4000" are two facts.
  const hasNumbers = [...phrase.terms].every((term) => !/\d/.test(term) || terms.has(term));
  return [
    phrase.terms.size >= 3 && covered === 1,
    covered >= MOST &&
      covered * phrase.terms.size >= 2 &&
      hasNumbers &&
      !phrase.telling.isDisjointFrom(terms),
    !phrase.telling.isDisjointFrom(terms),
    covered >= 0.5 || coverage(terms, phrase.terms) > 0.5,
  ]
    .slice(0, level)
    .includes(true);
}

export function createQuotes({
  phrases,
  sentences,
  said,
}: {
  phrases: Phrase[];
  sentences: Set<string>;
  said: Set<string>;
}): Quotes {
  function has(sentence: string, level: Level): boolean {
    const rank = LEVELS.indexOf(level);
    const plain = plainOf(sentence);
    if (!plain) return false;
    if (
      (rank >= LEVELS.indexOf('said') && sentences.has(plain)) ||
      (rank >= LEVELS.indexOf('near') && said.has(plain))
    )
      return true;
    const terms = new Set(rank > 0 ? termsOf(sentence) : []);
    return phrases.some((phrase) => isQuoted(phrase, plain, terms, rank));
  }

  /** Cutting a text into terms is slow, and nearly all texts have few of the words. */
  function mayQuote(text: string): boolean {
    const lower = text.normalize('NFKC').toLowerCase();
    return phrases.some(
      ({ words }) => words.filter((word) => lower.includes(word)).length >= words.length / 3,
    );
  }

  return {
    has,
    without(text, level) {
      if (level !== 'near' && level !== 'source' && !mayQuote(text)) return text;
      const plain = plainOf(text);
      return phrases.some((phrase) => phrase.plain === plain)
        ? ''
        : dropSentences(text, (sentence) => has(sentence, level));
    },
  };
}

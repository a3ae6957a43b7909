import { QUOTED } from './patterns.ts';

export interface Sentence {
  text: string;
  /** Joined, they give the text again. */
  clauses: string[];
  /** Which of the user's lines it stands on. */
  line: number;
}

const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|vs|etc|mr|mrs|ms|dr|approx)|\.)\.\s+|[!?]\s+|[。！？](?![。！？])\s*|(?<=\p{sc=Han})[!?](?=\p{sc=Han})/giu;
const CLAUSE_END =
  /[,;:]\s+|[，；：]\s*|(?<=\p{sc=Han})[,;]|(?:\.{3}|…)\s*(?![.…])|\s[-–—]{1,2}\s|——|(?<=\p{sc=Han}{2}) (?=\p{sc=Han}{2})|(?<![,;:])\s(?=(?:so|btw|and (?:please|then|remember|can you)|can you|could you)\s)/giu;
const BRACKETED = /\([^()\n]{1,200}\)|（[^（）\n]{1,200}）|\[[^[\]\n]{1,200}\]/g;

/** Cuts after each match that is outside quotation marks and brackets. */
function cutAfter(text: string, boundary: RegExp): string[] {
  const blank = (inner: string): string => '_'.repeat(inner.length);
  const masked = text.replace(QUOTED, blank).replace(BRACKETED, blank);
  const ends = [...masked.matchAll(boundary)].map((match) => match.index + match[0].length);
  return [0, ...ends].map((start, index) => text.slice(start, ends[index])).filter((piece) => piece !== '');
}

export function splitSentences(lines: string[]): Sentence[] {
  return lines.flatMap((whole, line) =>
    cutAfter(whole, SENTENCE_END).map((text) => ({ text, clauses: cutAfter(text, CLAUSE_END), line })),
  );
}

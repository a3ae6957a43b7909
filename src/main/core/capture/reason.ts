import { isAsking } from './cues.ts';
import { anyOf, countWords, flatten } from '../prose/patterns.ts';

const LONGEST_REASON = 25;
const EXPLAINS = anyOf(
  /^(?:because|otherwise|it|its|they|theyre|that|thats|this (?:is|way|keeps|avoids)|the reason|reason|even)\b/,
  /^(?:we|i) (?:(?:need|want)\b.* (?:so|because|since|anyway)|already|know)\b/,
  /^(?:因为|原因|否则|不然|它|这样|这是|之前|原来|主要是)/,
);

/** Whether a sentence begins like the reason for the one before it. */
export function isReason(sentence: string): boolean {
  return countWords(sentence) <= LONGEST_REASON && EXPLAINS.test(flatten(sentence)) && !isAsking(sentence);
}

import { findProducts } from '../updates/products.ts';
import { QUOTED } from '../prose/patterns.ts';

const VERB = '(?:is|are|uses?|runs?|lives?|go(?:es)?|listens?|expires?|ha(?:s|ve)|must)';
const SUBJECT =
  "(?!(?:if|when|unless|once|it|its|they|their|them|he|she|th(?:at|is|ese|ose) (?:is|are)|that|then|so|there|both|only|nothing|everything|the (?:rest|others?))\\b)(?:[\\w./'’-]+ ){1,4}";
const STATES = new RegExp(`^${SUBJECT}${VERB} \\S`, 'i');
const JOINT = /, and |; | and (?=we )/;
const CHINESE_JOINT = /[，；]/;
const CHINESE_CHOICE = /^(?![我不也但再还])\p{sc=Han}{2,6}[用是] ?[a-z]/iu;
/** A reason may belong to both halves, and a quotation may hold the joint. */
const BINDS = new RegExp(
  `\\b(?:because|since|so|but|which|where|now)\\b|[.!?] |[(（]|${QUOTED.source}`,
  'iu',
);

/** Two statements in one sentence become two facts, so that one can change without the other. */
export function splitCompound(text: string): string[] {
  if (BINDS.test(text)) return [text];
  const english = text.split(JOINT);
  if (english.every((part) => STATES.test(part))) return english;
  const chinese = text.split(CHINESE_JOINT);
  const families = new Set(chinese.map((part) => CHINESE_CHOICE.test(part) && findProducts(part)[0]?.family));
  return families.size === chinese.length && [...families].every(Boolean) ? chinese : [text];
}

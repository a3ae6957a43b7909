import { stemmer } from 'stemmer';
import { HAN } from '../prose/patterns.ts';
import { openSegmenter } from '../keywords/terms.ts';
import { type Cue, CUES } from './cues.ts';
import { type Family, findProducts, type Product } from './products.ts';
import { readChineseNumber, type TermKind, VOCABULARY } from './vocabulary.ts';

export interface Word {
  kind: TermKind;
  /** The stem, or the name of the word's group: what is compared. */
  name: string;
  surface: string;
  /** Of a well-known product. */
  family?: Family;
}

export type Token = Word | { kind: 'cue'; cue: Cue; surface: string };

/** A run of Chinese, a sign with a meaning, or a word with the punctuation that names and numbers hold. */
const PIECE =
  /\p{sc=Han}+|[=%$€£¥<>≤≥\p{Extended_Pictographic}]|(?:(?<!\S)[-/.~]{1,2})?(?:(?!\p{sc=Han})[\p{L}\d_])+(?:[.:/@+#-]{1,3}[a-z\d_]+)*[+#]{0,2}/gu;
const QUANTITY = /^(-?\d+(?:\.\d+)?)-?(?:st|nd|rd|th|([a-z]{1,7}))$/;
const CHINESE_QUANTITY =
  /^([零一二两三四五六七八九十百千万]+)(个?[月人]|小时|分钟|年级|[个次天周年秒点号位条片岁倍行页台份元块张遍])?$/;
const LONGEST_PHRASE = 3;
const PLACEHOLDER = /^_product_(\d+)$/;

/** Puts one word in the place of each product, while the text still has the capitals that tell "Go" from "go". */
export function markProducts(text: string): { marked: string; products: Product[] } {
  const products = findProducts(text);
  const marked = products.reduceRight(
    (rest, { start, end }, at) =>
      `${rest.slice(0, start)} _product_${at} ${rest.slice(end).replace(/^['’]s\b/, '')}`,
    text,
  );
  return { marked, products };
}

function splitPiece(piece: string): string[] {
  if (piece === '=') return ['is'];
  const words = HAN.test(piece) ? openSegmenter().cut(piece, false) : [piece];
  return words.flatMap((word) => {
    if (CUES.has(word) || VOCABULARY.has(word)) return [word];
    if (/^\d+(?:\.\d+)?k$/.test(word)) return [String(Math.round(parseFloat(word) * 1000))];
    const [, amount, unit] = QUANTITY.exec(word) ?? [];
    if (amount && (!unit || unit === 's' || VOCABULARY.has(unit)))
      return unit ? [amount, unit === 's' ? 'sec' : unit] : [amount];
    const [, numeral, measure] = CHINESE_QUANTITY.exec(word) ?? [];
    if (numeral) return [String(readChineseNumber(numeral)), ...(measure ? [measure] : [])];
    if (/^[不没别][^同错断足少仅过]/.test(word) && word.length <= 4) return [word[0]!, word.slice(1)];
    return /^[a-z]+(?:-[a-z]+)+$/.test(word) ? word.split('-') : [word];
  });
}

function lookUp(phrase: string): Token | undefined {
  const cue = CUES.get(phrase);
  if (cue) return { kind: 'cue', cue, surface: phrase };
  const known = VOCABULARY.get(phrase);
  return known && { ...known, surface: phrase.replaceAll('_', ' ') };
}

function toWord(surface: string, products: Product[]): Word {
  const product = products[Number(PLACEHOLDER.exec(surface)?.[1])];
  if (product) return { ...toWord(product.name, []), family: product.family };
  if (/^v?-?\d[\d.:/-]*$/.test(surface)) return { kind: 'number', name: surface.replace(/^v/, ''), surface };
  return { kind: 'word', name: /^[a-z]+$/.test(surface) ? stemmer(surface) : surface, surface };
}

/** Splits one lower-case clause into cues and words, taking the longest known phrase first. */
export function tokenize(clause: string, products: Product[]): Token[] {
  const pieces = (clause.match(PIECE) ?? []).flatMap(splitPiece);
  const tokens: Token[] = [];
  let loose = '';
  for (let at = 0; at < pieces.length;) {
    const piece = pieces[at]!;
    let length = Math.min(LONGEST_PHRASE, pieces.length - at);
    const phrase = (): Token | undefined =>
      lookUp(pieces.slice(at, at + length).join(HAN.test(piece) ? '' : '_'));
    while (length > 1 && !phrase()) length--;
    const known = phrase();
    // The dictionary leaves a word that it lacks, such as 单测, as single characters.
    const isLoose = !known && piece.length === 1 && HAN.test(piece);
    if (isLoose && loose) tokens.pop();
    loose = isLoose ? loose + piece : '';
    tokens.push(known ?? toWord(loose || piece, products));
    at += length;
  }
  return tokens;
}

import { HAN } from '../prose/patterns.ts';
import { PRODUCT_NAMES } from './product-names.ts';

/** Things that do one job, such as Heroku and Render. */
export interface Family {
  /** Words for the job. */
  topics: string[];
  /** Several of them are often in use side by side, as languages are. */
  mixes: boolean;
  spellings: string[];
}

export interface Product {
  /** Its first spelling. */
  name: string;
  family: Family;
}

export interface Mention extends Product {
  start: number;
  end: number;
}

const SPELLINGS: ReadonlyMap<string, Product & { isEveryday: boolean }> = new Map(
  PRODUCT_NAMES.split(';').flatMap((entry) => {
    const [topics = [], products = []] = entry.split(':').map((part) => part.trim().split(/\s+/));
    const spell = (written: string): string => written.replace('*', '').replaceAll('_', ' ');
    const family = {
      topics,
      mixes: topics.includes('+'),
      spellings: products.flatMap((product) => product.split('/').map(spell)),
    };
    return products.flatMap((product) => {
      const all = product.split('/');
      return all.map((written) => [
        spell(written),
        { name: spell(all[0]!), family, isEveryday: written.startsWith('*') },
      ]);
    });
  }),
);

const ANY_SPELLING = [...SPELLINGS.keys()]
  .sort((a, b) => b.length - a.length)
  .map((spelling) => {
    const source = spelling.replace(/[.+]/g, '\\$&').replaceAll(' ', '[ _]');
    return HAN.test(spelling) ? source : `${source}(?![\\w+#]|[./-][a-z])`;
  });
const MENTION = new RegExp(`(?:(?<![\\w./-])|(?=[^ -~]))(?:${ANY_SPELLING.join('|')})`, 'gi');

const BEFORE_NAME =
  /\b(?:us(?:e|es|ing)|prefer|on|in|to|from|off|with|via|not|is|over|of|than|dropped|ditched|\d|two|four) $/i;
const AFTER_NAME =
  /^(?:$|[,.;:!)]| (?:\d|(?:now|for|instead|because|since|and|not|from|to|as|in|over|rather|last|any ?more|here|everywhere|these)\b))/i;

/** "Render" in "it runs on render", and not in "to render the page". */
function isUsedAsName(text: string, { start, end }: Mention): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 12), start), text.slice(end, end + 16)];
  if (HAN.test(before + after)) return true;
  const opensSentence = /(?:^|[.!?] )$/.test(before);
  if (opensSentence) return /^(?: (?!this\b|its\b)\w+s\b|,? (?:not|over|instead)\b)/.test(after);
  return /^[A-Z][a-z]/.test(text.slice(start, end)) || (BEFORE_NAME.test(before) && AFTER_NAME.test(after));
}

/** The well-known products that a text names, in order. */
export function findProducts(text: string): Mention[] {
  const mentions: Mention[] = [];
  // `matchAll` would copy the long pattern on each call.
  text.replace(MENTION, (written, start: number) => {
    const { name, family, isEveryday } = SPELLINGS.get(written.toLowerCase().replaceAll('_', ' '))!;
    const mention = { name, family, start, end: start + written.length };
    if (!isEveryday || isUsedAsName(text, mention)) mentions.push(mention);
    return '';
  });
  return mentions;
}

export function areAlternatives(a: Partial<Product>, b: Partial<Product>): boolean {
  return a.family !== undefined && a.family === b.family && a.name !== b.name;
}

/** Whether the first product is followed by another for the same job. */
export function hasRivals(products: Product[]): boolean {
  return products.some((product) => areAlternatives(products[0]!, product));
}

import { HAN } from '../prose/patterns.ts';
import type { Cue } from './cues.ts';
import { areAlternatives, findProducts, hasRivals } from './products.ts';
import { markProducts, type Token, tokenize, type Word } from './tokens.ts';
import { SECONDS } from './vocabulary.ts';

export interface Term extends Word {
  clause: number;
  /** The term just before this one, if nothing stands between them: "audit" for "logs". */
  modifier?: Term;
  /** Says what the statement is about, as opposed to its value. */
  isSubject: boolean;
  negated: boolean;
  /** Named as what is given up: "Flask" in "we moved from Flask to FastAPI". */
  retired: boolean;
  /** Named as what takes its place: "FastAPI". */
  adopted: boolean;
  /** A product, place, person or identifier, as far as its spelling shows. */
  isName: boolean;
  /** The length of time, on both the number and its unit. */
  seconds?: number;
}

/** What can be read off a statement's words alone. */
export interface Reading {
  terms: Term[];
  cues: Set<Cue>;
  /** The statement with its terms blanked out. */
  frame: string;
  clauses: number;
  isChinese: boolean;
}

/** Longer texts are notes, not statements; they are compared by their start and never merged or replaced. */
export const LONGEST_STATEMENT = 600;

const CLAUSE_BREAK =
  /[,;.!?:](?:\s|$)|[,;!?:](?=\p{sc=Han})|(?<=\p{sc=Han})[,;!?:]|[。\n()]| (?=but |because |so |别|不要)|(?<=_product_\d+ ) (?=not )/u;
const PREDICATES: Cue[] = ['verb', 'many', 'permission', 'change', 'swap', 'ending', 'negation'];

function cueOf(token: Token): Cue | undefined {
  return token.kind === 'cue' ? token.cue : undefined;
}

/** The stretch of a clause that an ending, or a "from", gives up. */
function findRetired(tokens: Token[]): [number, number] {
  const cues = tokens.map(cueOf);
  const isChange = cues.some((cue) => cue === 'change' || cue === 'swap');
  const from = tokens.findIndex(
    (token) => cueOf(token) === 'from' && (isChange || !/^(?:from|off|从|由)$/.test(token.surface)),
  );
  const start = from >= 0 ? from : cues.findIndex((cue) => cue === 'ending' || cue === 'swap');
  if (start < 0) return cues.includes('negation') && cues.at(-1) === 'perfect' ? [0, cues.length] : [0, 0];
  const stop = cues.findIndex(
    (cue, at) => at > start && (cue === 'to' || cue === 'purpose' || cue === 'change'),
  );
  const end = stop < 0 ? cues.length : stop;
  return cues.slice(start, end).includes(undefined) ? [start, end] : [0, start];
}

function findAdopted(tokens: Token[]): number {
  const isChange = tokens.some((token) => ['change', 'swap', 'ending'].includes(cueOf(token) ?? ''));
  const at = tokens.findLastIndex(
    (token) =>
      token.kind === 'cue' && (token.cue === 'to' || (token.cue === 'change' && HAN.test(token.surface))),
  );
  return at < 0 || !isChange ? tokens.length : at;
}

function readClause(tokens: Token[], clause: number, isChinese: boolean): Term[] {
  const cues = tokens.map(cueOf);
  const predicate = cues.findIndex((cue) => cue && PREDICATES.includes(cue));
  const firstValue = tokens.findIndex(({ kind }, at) => at > 0 && (kind === 'number' || kind === 'date'));
  const subjectEnd = predicate >= 0 ? predicate : firstValue >= 0 ? firstValue : tokens.length - 1;
  const hasSubject = cues.slice(0, subjectEnd).includes(undefined);
  const purpose = hasSubject ? -1 : cues.indexOf('purpose');
  const [retiredStart, retiredEnd] = findRetired(tokens);
  const adoptedStart = findAdopted(tokens);
  const terms: Term[] = [];
  tokens.forEach((token, at) => {
    if (token.kind === 'cue') return;
    terms.push({
      ...token,
      clause,
      modifier:
        at > 0 && (!cues[at - 1] || /^[的个]$/.test(tokens[at - 1]!.surface)) ? terms.at(-1) : undefined,
      isSubject: at < subjectEnd || (purpose >= 0 && at > purpose),
      negated: cues.filter((cue) => cue === 'negation').length % 2 === 1,
      retired: at >= retiredStart && at < retiredEnd,
      adopted: at > adoptedStart || (retiredEnd > 0 && at >= retiredEnd),
      isName:
        token.family !== undefined ||
        (token.kind === 'word' && (isChinese ? /[a-z]/ : /[\d_./#+]|^[a-z]$/).test(token.surface)),
    });
  });
  for (const unit of terms) {
    const number = unit.modifier;
    if (unit.kind === 'unit' && number?.kind === 'number')
      unit.seconds = number.seconds = Number(number.name) * SECONDS[unit.name]!;
  }
  return terms;
}

/** "Nothing over 400 lines" denies nothing: it gives a maximum. */
function restateLimits(text: string): string {
  return text.replace(
    /\b(?:no|not|nothing|never|dont|cant|shouldnt) ([^,.;]{0,40}?)\b(?:(over|above|past|exceed|(?:more|longer|bigger) than)|under|below|less than) (?=\W?\d)/g,
    (_, between: string, isMost?: string) => `${between}${isMost ? 'max' : 'min'} `,
  );
}

/** "I moved to Linz" is about where one lives, and "I joined Nokia" about where one works. */
function restateMoves(text: string): string {
  return text
    .replace(
      /\b[Ii](?:['’]?ve| have)?(?: just| recently)? (?:moved|relocated) to (?=[A-Z]|[a-z]+(?:$|[,.]))/,
      'i live changed to ',
    )
    .replace(
      /\b[Ii](?:['’]?ve| have)?(?: just| recently)? (?:joined|(?:started|got|took) a (?:new )?job at) (?=[A-Z])/,
      'i work changed to ',
    )
    .replace(/(?<=我[^,们]{0,24})搬家?[到去]/, '住换到')
    .replace(/(?<=我[^,们]{0,24})(?:跳槽[到去]|入职)/, '上班换到');
}

export function readStatement(text: string): Reading {
  const { marked, products } = markProducts(text.slice(0, LONGEST_STATEMENT).normalize('NFKC'));
  const plain = restateMoves(marked)
    .replace(/(?<=[a-z] )A\b/g, 'a_')
    .replace(/\bUS\b|^us /g, 'usa ')
    .toLowerCase()
    .replace(/每个?(?=(?:周|星期)[一二三四五六日](?![次天个小]))/g, '')
    .replace(/\b(?:move|migrate)(?= (?:over |back )?to )/g, 'switch')
    .replace(/(?<=, (?:so )?let['’]?s )(?:go with|use)\b/, (verb) =>
      hasRivals(findProducts(text)) ? 'switch to' : verb,
    )
    .replace(/\bi['’]d\b/g, 'i')
    .replace(/\btoo (?!now\b)(?=[a-z])/g, '')
    .replace(/\b(it|that)['’]s\b/g, '$1 is')
    .replace(/['’]s\b|(?<=[a-z])['’](?=[a-z])|(?<=\d),(?=\d{3}\b)/g, '');
  const clauses = restateLimits(plain)
    .split(CLAUSE_BREAK)
    .map((clause) => tokenize(clause, products))
    .filter((tokens) => tokens.length > 0);
  const isChinese = HAN.test(text);
  const terms = clauses.flatMap((tokens, at) => readClause(tokens, at, isChinese));
  // "Heroku is too dear, so we are moving to Render" gives Heroku up without saying so.
  for (const term of terms)
    term.retired ||=
      !term.adopted &&
      terms.some((other) => other.adopted && other.clause > term.clause && areAlternatives(term, other));
  return {
    terms,
    cues: new Set(clauses.flat().flatMap((token) => cueOf(token) ?? [])),
    frame: clauses
      .map((tokens) =>
        tokens
          .map((token) => (token.kind === 'cue' ? token.surface : '*'))
          .join(' ')
          .replace(/\*( \*)+/g, '*'),
      )
      .join(),
    clauses: clauses.length,
    isChinese,
  };
}

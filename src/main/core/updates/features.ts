import {
  type Alignment,
  announcesChange,
  flipsPolarity,
  hasOwn,
  hasSubstitution,
  heavyWords,
  isReordered,
  narrowsSubject,
  type Side,
} from './alignment.ts';
import type { Cue } from './cues.ts';
import type { Term } from './reading.ts';
import { competes, findContest } from './contest.ts';

const CUES: Cue[] = [
  'negation',
  'ending',
  'change',
  'swap',
  'from',
  'recency',
  'addition',
  'reminder',
  'many',
  'permission',
  'verb',
  'perfect',
];

/** How much of `terms` the other statement has, from -1 to 1; 0 where there are none. */
function coverage(side: Side, terms: Term[]): number {
  if (terms.length === 0) return 0;
  return (2 * terms.filter((term) => side.partners.has(term)).length) / terms.length - 1;
}

function describeSide(side: Side): (number | boolean)[] {
  const main = side.terms.filter(({ clause }) => clause === side.terms[0]!.clause);
  const subject = main.filter(({ isSubject }) => isSubject);
  const value = main.filter(({ isSubject }) => !isSubject);
  const latin = side.isChinese
    ? side.terms.filter(({ kind, surface }) => kind === 'word' && /^[a-z]/.test(surface))
    : [];
  return [
    coverage(side, side.terms),
    coverage(side, main),
    coverage(side, subject),
    coverage(side, value),
    coverage(side, main.slice(0, 1)),
    coverage(side, main.slice(-1)),
    coverage(side, subject.slice(-1)),
    coverage(side, latin),
    coverage(
      side,
      side.terms.filter(({ kind }) => kind === 'number' || kind === 'date'),
    ),
    coverage(
      side,
      side.terms.filter(({ kind }) => kind === 'unit'),
    ),
    coverage(
      side,
      side.terms.filter(({ retired }) => retired),
    ),
    Math.log1p(side.own.filter(({ kind }) => kind === 'word').length),
    Math.log1p(heavyWords(side.own).filter(({ clause, negated }) => clause === 0 && !negated).length),
    heavyWords(side.own).length === 0,
    coverage(side, heavyWords(main)),
    Math.log1p(side.partners.size),
    side.own.length === 0,
    hasOwn(side, 'qualifier'),
    hasOwn(side, 'bound'),
    narrowsSubject(side),
    subject.length === 0,
    side.clauses > 1,
  ];
}

/** What the words of two statements say about their relation. */
export function describeWords(alignment: Alignment): number[] {
  const { older, newer } = alignment;
  const shared = [...older.partners];
  return [
    ...describeSide(older),
    ...describeSide(newer),
    ...CUES.map((cue) => newer.cues.has(cue)),
    older.cues.has('negation'),
    older.cues.has('change') || older.cues.has('ending') || older.cues.has('swap'),
    older.cues.has('many'),
    older.cues.has('verb'),
    older.isChinese,
    older.isChinese !== newer.isChinese,
    older.frame === newer.frame,
    announcesChange(alignment),
    flipsPolarity(alignment),
    findContest(alignment) !== undefined,
    competes(alignment),
    shared.some(([term]) => term.family !== undefined),
    isReordered(alignment),
    hasSubstitution(alignment),
    shared.some(([term, partner]) => !term.isSubject && partner.retired),
    shared.some(([term, partner]) => !term.isSubject && partner.isSubject),
    shared.some(([term, partner]) => term.isSubject && !partner.isSubject),
  ].map(Number);
}

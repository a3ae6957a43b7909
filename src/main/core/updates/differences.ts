import {
  type Alignment,
  announcesChange,
  flipsPolarity,
  hasOwn,
  isReordered,
  type Side,
} from './alignment.ts';
import type { Term } from './reading.ts';

const LABELS = /^(?:number|no|id|item|note|fact|ticket|issue|step|phase|rule|task|第|编号)$/;

/** In the order given, since "web on 80, admin on 81" is not "web on 81, admin on 80". */
function numbersOf({ terms, partners }: Side, isOlder: boolean): string {
  const numbers = terms.filter(({ kind }) => kind === 'number');
  return [...new Set(numbers.map((term) => (isOlder ? term : (partners.get(term) ?? term)).name))].join();
}

/** A number that says which one is meant ("shard 2", "ticket 481", "worker7"), not how much. */
export function hasOwnLabel(side: Side): boolean {
  return side.own.some((term) => {
    if (term.retired || term.adopted || !/\d/.test(term.surface)) return false;
    const isCount =
      term.kind === 'number' && !term.modifier && side.terms[side.terms.indexOf(term) + 1]?.surface !== '号';
    const opensPair =
      side.terms[1] === term &&
      term.modifier !== undefined &&
      side.own.filter(({ kind }) => kind === 'number').length > 1;
    return opensPair || (term.isSubject && !isCount) || LABELS.test(term.modifier?.surface ?? '');
  });
}

/** Shared words that each side narrows in its own way: "audit logs" and "debug logs". */
function findContrasts({ older, newer }: Alignment): [Term, Term][] {
  const isNarrowed = (side: Side, { modifier }: Term): boolean =>
    modifier?.kind === 'word' && !modifier.retired && side.own.includes(modifier);
  return [...older.partners].filter(
    ([term, partner]) => term.kind === 'word' && isNarrowed(older, term) && isNarrowed(newer, partner),
  );
}

/** The newer says that it comes on top, or the two narrow one subject differently. */
export function addsTo(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  if (flipsPolarity(alignment) || [...older.partners.values()].some(({ retired }) => retired)) return false;
  if (newer.cues.has('addition') && !announcesChange(alignment) && !newer.cues.has('negation')) return true;
  return (
    older.isChinese === newer.isChinese &&
    findContrasts(alignment).some((terms) => terms.every(({ isSubject }) => isSubject))
  );
}

/** Each names its own environment, person or numbered thing, so both hold. */
export function areApart({ older, newer }: Alignment): boolean {
  const isQualified = (side: Side): boolean =>
    side.own.some(({ kind, adopted }) => kind === 'qualifier' && !adopted);
  const hasLimit = (side: Side): boolean => side.own.some(({ name }) => name === 'max' || name === 'min');
  return (
    (isQualified(older) && isQualified(newer)) ||
    (hasLimit(older) && hasLimit(newer)) ||
    (hasOwnLabel(older) && hasOwnLabel(newer))
  );
}

/** "Tea over coffee" and "coffee over tea" share every word. */
function swapsRoles(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  const isDirected = ({ cues, terms }: Side): boolean =>
    terms.some(({ name }) => name === 'first' || name === '先') ||
    cues.has('comparison') ||
    (cues.has('from') && cues.has('to'));
  return isReordered(alignment) && (older.frame === newer.frame || isDirected(older) || isDirected(newer));
}

/** Small words that are no terms, and still turn a statement around. */
const OPPOSITES = [
  'on off',
  'in out',
  'and or',
  'all some',
  'to from',
  'is was',
  'are were',
  'i they',
  'we they',
  'my their',
  'our their',
  '上 下',
  '和 或',
];

function exchangesOpposite({ older, newer }: Alignment): boolean {
  if (older.own.length + newer.own.length > 0) return false;
  const [before, after] = [older, newer].map(({ frame }) => new Set(frame.split(/[ ,_]/))) as [
    Set<string>,
    Set<string>,
  ];
  const [lost, gained] = [before.difference(after), after.difference(before)];
  return OPPOSITES.map((pair) => pair.split(' ')).some(
    (pair) => pair.some((word) => lost.has(word)) && pair.some((word) => gained.has(word)),
  );
}

/** The two give another number, date, unit or direction. */
export function differInValue(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  const [before, after] = [numbersOf(older, true), numbersOf(newer, false)];
  return (
    (before !== after && before !== '' && after !== '') ||
    (hasOwn(older, 'date', 'unit') && hasOwn(newer, 'date', 'unit')) ||
    (hasOwn(older, 'bound') && hasOwn(newer, 'bound')) ||
    exchangesOpposite(alignment) ||
    swapsRoles(alignment)
  );
}

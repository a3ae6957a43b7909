import {
  type Alignment,
  announcesChange,
  flipsPolarity,
  hasOwn,
  hasOwnName,
  narrowsSubject,
  ownWords,
  type Side,
} from './alignment.ts';
import { hasOwnLabel } from './differences.ts';
import type { Term } from './reading.ts';
import { findContest, isChosen, ONE_PLACE } from './contest.ts';

/** "The CDN is X" and "I live in X" have room for one value; "the app uses X" has room for many. */
const ONE_VALUE = /(?:^|\* )(?:is|是|叫)(?: now)? \*$/;
const NUMBERED = /^(?:port|version)$/;

function keepsSubject(side: Side): boolean {
  return !side.own.some(({ isSubject, clause, kind }) => isSubject && clause === 0 && kind === 'word');
}

/** Where no verb shows which number is the value: "service 12 listens on 3012", "sample entry 12". */
function mayBeLabelled({ terms, own, cues }: Side): boolean {
  const numbers = own.filter(({ kind }) => kind === 'number');
  if (numbers.length > 1) return true;
  return numbers.some((number) => {
    const after = terms.slice(terms.indexOf(number) + 1);
    if (number.modifier?.kind !== 'word' || NUMBERED.test(number.modifier.name) || after[0]?.kind === 'unit')
      return false;
    return after.length === 0 ? !cues.has('verb') : terms.indexOf(number) === 1 && after.length > 1;
  });
}

/** One number, date or name is exchanged for another, and little else differs. */
function givesNewValue({ older, newer }: Alignment): boolean {
  const isValue = ({ kind }: Term): boolean => kind === 'number' || kind === 'date' || kind === 'unit';
  if (older.own.length === 0 || newer.own.length === 0) return false;
  if (older.own.some(isValue) && newer.own.some(isValue)) {
    // "Supports Node 18" and "has a class on Monday" leave room for more.
    const isOpen = newer.cues.has('many') && (hasOwn(newer, 'date') || newer.terms.at(-1)!.kind === 'number');
    return (
      !isOpen &&
      !mayBeLabelled(newer) &&
      !hasOwn(newer, 'bound') &&
      ownWords(newer).every(({ clause }) => clause > 0) &&
      keepsSubject(older)
    );
  }
  const isOneName = (side: Side): boolean =>
    hasOwnName(side) && side.own.length <= 2 && side.own.every(({ isSubject }) => !isSubject);
  return (
    isOneName(older) &&
    isOneName(newer) &&
    older.frame === newer.frame &&
    !newer.cues.has('many') &&
    (ONE_VALUE.test(older.frame) || (/^(?:i|我) /.test(older.frame) && ONE_PLACE.test(older.terms[0]!.name)))
  );
}

/** The newer gives up something that the older holds to. */
export function retiresValue({ older }: Alignment): boolean {
  return [...older.partners].some(([term, partner]) => !term.retired && !term.negated && partner.retired);
}

/** The older states a second thing, which would be lost with the first: "Flask for the API and Celery for jobs". */
export function saysMore(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  const products = older.terms.filter((term) => term.family && term.clause === 0 && isChosen(term));
  const contested = findContest(alignment)?.family;
  if (products.length > 1 && products.some((term) => older.own.includes(term) && term.family !== contested))
    return true;
  const isCompound = older.cues.has('and') || (older.clauses > 1 && !older.cues.has('reason'));
  return (
    isCompound &&
    older.frame !== newer.frame &&
    ownWords(older).some(({ retired, negated }) => !retired && !negated)
  );
}

/** The newer says that something changed, and that something is what the older is about. */
function reportsChange(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  if (!announcesChange(alignment) && !newer.cues.has('recency')) return false;
  const hasOtherTopic = ownWords(newer).some(
    (term) => term.clause === 0 && !term.retired && !term.adopted && !newer.names.has(term),
  );
  const retiresOther = newer.own.some(
    (term) => term.retired && (newer.names.has(term) || term.kind === 'number'),
  );
  if (retiresValue(alignment))
    return (
      !hasOtherTopic ||
      (keepsSubject(older) && older.terms.some(({ isSubject }) => isSubject) && keepsSubject(newer))
    );
  if (!announcesChange(alignment) || retiresOther || hasOtherTopic) return false;
  const exchangesName = newer.own.some((term) => newer.names.has(term));
  const namesValue = [...older.partners].some(
    ([term, partner]) => !term.isSubject && older.names.has(term) && !partner.adopted,
  );
  if (namesValue) return exchangesName && older.own.every(({ isSubject }) => isSubject);
  // "We moved the invoices to Dropbox" says nothing of when invoices are due.
  const isOfAKind = hasOwn(older, 'number', 'date')
    ? hasOwn(newer, 'number', 'date')
    : hasOwnName(older) && exchangesName;
  return isOfAKind && older.terms.some(({ isSubject }) => isSubject) && keepsSubject(older);
}

function negates(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  return (
    flipsPolarity(alignment) &&
    [...older.own, ...newer.own].every(({ clause }) => clause > 0) &&
    older.partners.has(older.terms[0]!)
  );
}

/** Whether the newer statement is a clear change to the older one: a reported change, a new value or a negation. */
export function mayRetire(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  if (
    older.partners.size === 0 ||
    [older, newer].some(({ cues }) => cues.has('addition')) ||
    narrowsSubject(newer)
  )
    return false;
  if (hasOwn(newer, 'qualifier') || hasOwnLabel(newer) || saysMore(alignment)) return false;
  if (hasOwn(older, 'qualifier') && !retiresValue(alignment)) return false;
  return reportsChange(alignment) || givesNewValue(alignment) || negates(alignment);
}

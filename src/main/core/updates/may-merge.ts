import {
  type Alignment,
  announcesChange,
  flipsPolarity,
  hasOwn,
  hasOwnName,
  heavyWords,
  ownWords,
  type Side,
} from './alignment.ts';
import type { Cue } from './cues.ts';
import { differInValue } from './differences.ts';
import { findContest } from './contest.ts';

/** A statement with more new words than this says more than the old one, whatever they mean. */
const MOST_NEW_WORDS = 4;

function permits({ cues }: Side): boolean {
  return cues.has('permission') && !cues.has('negation');
}

function isStrict({ cues }: Side): boolean {
  return cues.has('many') || cues.has('negation');
}

/** A later clause gives the subject another value: "Jira got too slow, so tickets live in Linear". */
function endsInNewValue({ older, newer }: Alignment): boolean {
  const last = newer.terms.at(-1);
  if (!last || last.clause === 0 || last.negated || !newer.own.includes(last)) return false;
  const shared = newer.terms.flatMap((term) =>
    term.clause === last.clause ? (newer.partners.get(term) ?? []) : [],
  );
  const namesSubjectOnly = shared.length > 0 && shared.every(({ isSubject }) => isSubject);
  return newer.names.has(last) || (namesSubjectOnly && !last.isSubject && older.names.size > 0);
}

/** The two are built alike, and a word differs: "accepts dates" and "returns dates". */
function fillsFrameAnew({ older, newer }: Alignment): boolean {
  return (
    older.frame === newer.frame &&
    newer.terms.some((term) => !term.seconds && newer.partners.get(term)?.name !== term.name)
  );
}

/** The newer brings a value of its own: a number, a date, a setting, an order of events, or one name for another. */
function bringsValue(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  const hasNumber = newer.terms.some(({ kind }) => kind === 'number');
  const orders = newer.own.some(({ name, clause }) => clause === 0 && /^(?:before|after)$/.test(name));
  return (
    differInValue(alignment) ||
    heavyWords(newer.own).length > MOST_NEW_WORDS ||
    hasOwn(newer, 'number', 'date', 'qualifier') ||
    (orders && !hasNumber) ||
    (hasOwnName(newer) && hasOwnName(older)) ||
    findContest(alignment) !== undefined ||
    endsInNewValue(alignment)
  );
}

/** The same value may be given to something else: "invoices are kept 10 years", "receipts stay for 10 years". */
function mayConcernAnother({ older, newer }: Alignment): boolean {
  const sharesWord = [...older.partners.keys()].some(({ kind }) => kind === 'word');
  const addsPurpose =
    newer.cues.has('purpose') &&
    heavyWords(newer.own).some(({ isSubject, clause }) => isSubject && clause === 0);
  return (
    hasOwn(older, 'qualifier') ||
    (older.own.length === 0 && addsPurpose) ||
    (!sharesWord && ownWords(older).length > 0 && ownWords(newer).length > 0)
  );
}

/** The newer denies, permits, ranks or adds where the older does not. */
function takesAnotherStand(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  const adds = (cue: Cue): boolean => newer.cues.has(cue) && !older.cues.has(cue);
  return (
    announcesChange(alignment) ||
    flipsPolarity(alignment) ||
    (permits(older) !== permits(newer) && (isStrict(older) || isStrict(newer) || newer.own.length === 0)) ||
    adds('addition') ||
    (adds('recency') && older.own.length > 0 && newer.own.length > 0) ||
    (newer.cues.has('comparison') && older.cues.has('comparison') && older.frame !== newer.frame)
  );
}

/** Whether the newer statement can be dropped as a repeat without losing anything, however alike the two look. */
export function mayMerge(alignment: Alignment): boolean {
  return ![bringsValue, fillsFrameAnew, mayConcernAnother, takesAnotherStand].some((objects) =>
    objects(alignment),
  );
}

/** Each ends in a word of its own, where a value usually stands. It may be a synonym, or another value. */
export function endsDifferently({ older, newer }: Alignment): boolean {
  return [older, newer].every(({ terms, own }) =>
    heavyWords(own).includes(terms.findLast(({ clause }) => clause === 0)!),
  );
}

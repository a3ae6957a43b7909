import { HAN } from '../prose/patterns.ts';
import type { Cue } from './cues.ts';
import type { Reading, Term } from './reading.ts';
import { LIGHT_WORDS, type TermKind } from './vocabulary.ts';

/** One statement, seen against the other. */
export interface Side extends Reading {
  /** The other statement's term for each term that has one. */
  partners: Map<Term, Term>;
  /** The terms that the other statement lacks. */
  own: Term[];
  names: Set<Term>;
}

export interface Alignment {
  older: Side;
  newer: Side;
}

/** Chinese is cut differently in different sentences, so there a word also matches one that holds it. */
function isPartOf(a: Term, b: Term): boolean {
  if (a.kind !== 'word' || b.kind !== 'word' || !HAN.test(a.surface)) return false;
  const [short, long] = a.surface.length < b.surface.length ? [a, b] : [b, a];
  return short.surface.length > 1 && long.surface.includes(short.surface);
}

type Match = (a: Term, b: Term) => boolean;

function toSide(reading: Reading, other: Reading, translates?: Match): Side {
  const partners = new Map<Term, Term>();
  for (const term of reading.terms) {
    const partner =
      other.terms.find(({ name }) => name === term.name) ??
      other.terms.find(({ kind, seconds }) => seconds && seconds === term.seconds && kind === term.kind) ??
      other.terms.find((candidate) => isPartOf(term, candidate) || translates?.(term, candidate));
    if (partner) partners.set(term, partner);
  }
  return {
    ...reading,
    partners,
    names: new Set(reading.terms.filter(({ isName }) => isName)),
    own: reading.terms.filter((term) => !partners.has(term)),
  };
}

/** "One" and 一个 are articles, unless the other statement has another number to set against them. */
function withoutArticles(reading: Reading, other: Reading): Reading {
  const names = new Set(reading.terms.map(({ name }) => name));
  if (other.terms.some(({ kind, name }) => kind === 'number' && (name === '1' || !names.has(name))))
    return reading;
  return { ...reading, terms: reading.terms.filter(({ name, modifier }) => name !== '1' || modifier) };
}

export function align(first: Reading, second: Reading, translates?: Match): Alignment {
  const [older, newer] = [withoutArticles(first, second), withoutArticles(second, first)];
  return { older: toSide(older, newer, translates), newer: toSide(newer, older, translates) };
}

export function hasOwn(side: Side, ...kinds: TermKind[]): boolean {
  return side.own.some(({ kind }) => kinds.includes(kind));
}

/** The side narrows a shared subject: "debug logs" against "logs" or "audit logs". */
export function narrowsSubject(side: Side): boolean {
  return [...side.partners].some(
    ([{ modifier, isSubject }, partner]) =>
      modifier && !side.partners.has(modifier) && !modifier.retired && (isSubject || partner.isSubject),
  );
}

/** A shared word is affirmed in one statement and denied in the other. */
export function flipsPolarity({ older }: Alignment): boolean {
  const shared = [...older.partners];
  const flipped = shared.filter(
    ([term, partner]) => (term.negated || term.retired) !== (partner.negated || partner.retired),
  );
  // "Secrets never go in code, they come from the environment" denies something else of the same subject.
  return (
    flipped.some(([term]) => !term.isSubject) ||
    (flipped.length > 0 && shared.every(([term]) => term.isSubject))
  );
}

/** The shared terms of one kind stand in another order. */
export function isReordered({ older, newer }: Alignment): boolean {
  return Object.values(Object.groupBy(older.partners.values(), ({ kind }) => kind)).some((terms) => {
    const places = terms.map((term) => newer.terms.indexOf(term));
    return places.some((place, at) => at > 0 && place < places[at - 1]!);
  });
}

/** Each side has a term of its own in the same place: after, or before, the same shared term. */
export function hasSubstitution({ older, newer }: Alignment): boolean {
  const placesOf = (side: Side): string[] =>
    side.terms.flatMap((term, at) => {
      if (side.partners.has(term)) return [];
      const before = side.terms.slice(0, at).findLast((other) => side.partners.has(other));
      const after = side.terms.slice(at).find((other) => side.partners.has(other));
      return [`${before?.name}|${after?.name}`];
    });
  const places = placesOf(older);
  return placesOf(newer).some((place) => places.includes(place));
}

export function announcesChange({ older, newer }: Alignment): boolean {
  const adds = (cue: Cue): boolean => newer.cues.has(cue) && !older.cues.has(cue);
  // Giving up what was already ruled out changes nothing.
  const retiresSome = [...newer.partners].some(
    ([term, partner]) => term.retired && !partner.retired && !partner.negated,
  );
  return (
    adds('change') ||
    adds('swap') ||
    (adds('ending') &&
      (!older.cues.has('negation') || (newer.cues.has('negation') && newer.own.length > 0))) ||
    retiresSome
  );
}

export function ownWords(side: Side): Term[] {
  return side.own.filter(({ kind }) => kind === 'word');
}

export function heavyWords(terms: Term[]): Term[] {
  return terms.filter(({ kind, surface }) => kind === 'word' && !LIGHT_WORDS.has(surface));
}

export function hasOwnName(side: Side): boolean {
  return heavyWords(side.own).some((term) => side.names.has(term) && !term.negated);
}

import { stemmer } from 'stemmer';
import { type Alignment, announcesChange, hasOwn, heavyWords, type Side } from './alignment.ts';
import type { Term } from './reading.ts';
import { areAlternatives, type Family } from './products.ts';

/** The older statement chooses a product, and the newer chooses another that does the same job. */
export interface Contest {
  family: Family;
  /** The newer names the older's product as given up. */
  givesUp: boolean;
  /** What each says around its product, that neither the other nor the job accounts for. */
  olderTopics: Term[];
  newerTopics: Term[];
}

/** With more words of its own, a statement is about something in which the product only takes part. */
const MOST_TOPICS = 2;

export const ONE_PLACE: RegExp = /^(?:live|work)$/;

export function isChosen(term?: Term): boolean {
  return term !== undefined && !term.negated && !term.retired;
}

/** "The Postgres pool is small" chooses no database, and "Postgres holds the orders" does. */
function findChoices({ terms, partners }: Side): Term[] {
  const isModifier = (product: Term): boolean =>
    terms.some(
      (term) =>
        term.modifier === product && term.isSubject && term.kind === 'word' && !term.surface.endsWith('s'),
    );
  return terms.filter(
    (term) => term.family && isChosen(term) && !isChosen(partners.get(term)) && !isModifier(term),
  );
}

function findTopics({ own }: Side, product: Term, { topics }: Family): Term[] {
  const isOfJob = ({ name, surface }: Term): boolean =>
    topics.some((topic) => topic === surface || topic === name || stemmer(topic) === name);
  const near = own.filter((term) => term !== product && term.clause === product.clause && isChosen(term));
  return [...heavyWords(near), ...near.filter(({ kind }) => kind === 'qualifier')].filter(
    (term) => !isOfJob(term),
  );
}

export function findContest({ older, newer }: Alignment): Contest | undefined {
  const choices = findChoices(newer);
  for (const before of findChoices(older)) {
    const after = choices.find((term) => areAlternatives(before, term));
    if (!after) continue;
    const family = before.family!;
    return {
      family,
      givesUp: older.partners.has(before),
      olderTopics: findTopics(older, before, family),
      newerTopics: findTopics(newer, after, family),
    };
  }
  return undefined;
}

/** "I moved to Linz" against "I live in Graz". */
function changesPlace(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  const sharesVerb = [...older.partners.keys()].some(({ name }) => ONE_PLACE.test(name));
  const hasOther = (side: Side): boolean => heavyWords(side.own).length > 0 && !hasOwn(side, 'qualifier');
  return (
    sharesVerb &&
    /^(?:i \* (?:in|at)|我(?: 在)?) \*$/.test(older.frame) &&
    /^(?:i|我) /.test(newer.frame) &&
    announcesChange(alignment) &&
    hasOther(older) &&
    hasOther(newer)
  );
}

/** Two products are named for one job, or two places for one person, with nothing to show that each has a use of its own. */
export function competes(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  const contest = findContest(alignment);
  if (newer.cues.has('addition')) return false;
  if (!contest) return changesPlace(alignment);
  if (contest.givesUp) return true;
  if (older.cues.has('many') && newer.cues.has('many')) return false;
  const { family, olderTopics, newerTopics } = contest;
  const topics = [...olderTopics, ...newerTopics];
  if (topics.length === 0 || (newerTopics.length === 0 && announcesChange(alignment))) return true;
  if (family.mixes || topics.length > MOST_TOPICS || (olderTopics.length > 0 && newerTopics.length > 0))
    return false;
  // "Search uses Solr" leaves room for "autocomplete uses Algolia", and "we use Solr" may not.
  const bare = olderTopics.length > 0 ? newer : older;
  return (
    !topics.some(({ isSubject }) => isSubject) || !bare.terms.some((term) => term.isSubject && !term.family)
  );
}

/** "We dropped Celery" ends a fact that chose Celery, whatever it was for. */
export function dropsProduct({ older, newer }: Alignment): boolean {
  const dropped = [...newer.partners].some(
    ([term, partner]) => term.family && term.retired && isChosen(partner) && !partner.isSubject,
  );
  return (
    dropped &&
    !newer.cues.has('negation') &&
    newer.own.every(({ clause }) => clause > 0) &&
    /^(?:we |i )?(?:us|用)/.test(older.frame)
  );
}

/** Something that both speak of is said to have changed to another number of the same unit. */
export function changesAmount(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  const shared = [...older.partners.keys()];
  return (
    announcesChange(alignment) &&
    shared.some(({ kind }) => kind === 'unit') &&
    heavyWords(shared).length > 0 &&
    [older, newer].every((side) => hasOwn(side, 'number'))
  );
}

/** Each chooses a product for another job, and they share nothing else. */
export function concernOtherJobs(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  return (
    older.partners.size === 0 &&
    [older, newer].every((side) => findChoices(side).length > 0) &&
    !findContest(alignment)
  );
}

/** "Let's switch to Vite" ends "we bundle with Webpack", though the two share no word. */
export function switchesProduct(alignment: Alignment): boolean {
  const { older, newer } = alignment;
  const contest = findContest(alignment);
  if (!contest || contest.newerTopics.length > 0 || !competes(alignment)) return false;
  if (contest.givesUp) return true;
  const isAnnounced = announcesChange(alignment) || newer.cues.has('recency');
  return (
    isAnnounced && contest.olderTopics.length === 0 && (!contest.family.mixes || older.partners.size > 0)
  );
}

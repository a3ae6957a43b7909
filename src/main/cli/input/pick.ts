import { CarryoverError } from '../../../shared/errors.ts';

/** The one entry that a person means by an id or a name. */
export function pick<Entry extends { id: string; name: string }>(
  entries: Entry[],
  wanted: string,
  what: string,
): Entry {
  const found = entries.filter(
    ({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase(),
  );
  if (found[0] && found.length === 1) return found[0];
  if (found.length === 0)
    throw new CarryoverError(404, 'not_found', `There is no ${what} "${wanted}". See: carryover ${what}s`);
  throw new CarryoverError(
    409,
    'ambiguous',
    `Several have that name. Give an id: ${found.map(({ id }) => id).join(', ')}.`,
  );
}

import type { Fact } from '../../../shared/api/facts.ts';
import type { Client } from '../../../shared/client.ts';
import { CarryoverError } from '../../../shared/errors.ts';
import { factTable } from '../output/format.ts';
import { projectOf } from './options.ts';

const SUGGESTED = 5;

/** The fact that a person means by its id, or by the four letters that mark it in a memory block. Words only bring suggestions. */
export async function findFact(api: Client, typed: string): Promise<Fact> {
  if (/^f_/i.test(typed)) return (await api.getFact({ id: typed.toLowerCase() })).fact;
  const list = async (q: string): Promise<Fact[]> =>
    (await api.listFacts({ ...projectOf({}), withGlobal: true, q, limit: SUGGESTED })).facts;
  const mark = /^#?([a-z\d]{4})$/.exec(typed.toLowerCase())?.[1];
  const marked = mark ? (await list(`#${mark}`)).filter(({ id }) => id.endsWith(mark)) : [];
  if (marked[0] && marked.length === 1) return marked[0];
  const near = marked.length > 0 || !typed.trim() ? marked : await list(typed.slice(0, 100));
  const remedy =
    near.length > 0
      ? `Give one of these ids:\n${factTable(near, '  ')}`
      : 'For the ids, run "carryover list".';
  throw new CarryoverError(404, 'not_found', `"${typed}" is not a fact's id. ${remedy}`);
}

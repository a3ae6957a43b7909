import type { Fact } from '../../../shared/api/facts.ts';
import type { Client } from '../../../shared/client.ts';
import { CarryoverError } from '../../../shared/errors.ts';
import { factTable } from '../output/format.ts';
import { projectOf } from './options.ts';

const SUGGESTED = 5;

/** The id of the fact that a person means, by that id or by the four letters that mark it in a memory block. Words only bring suggestions. */
export async function findFactId(api: Client, typed: string): Promise<string> {
  if (/^f_/i.test(typed)) return typed.toLowerCase();
  const list = async (q: string): Promise<Fact[]> =>
    (await api.listFacts({ ...projectOf({}), withGlobal: true, q, limit: SUGGESTED })).facts;
  const mark = /^#?([a-z\d]{4})$/.exec(typed.toLowerCase())?.[1];
  const marked = mark ? (await list(`#${mark}`)).filter(({ id }) => id.endsWith(mark)) : [];
  if (marked[0] && marked.length === 1) return marked[0].id;
  const near = marked.length > 0 || !typed.trim() ? marked : await list(typed.slice(0, 100));
  const remedy =
    near.length > 0
      ? `Give one of these ids:\n${factTable(near, '  ')}`
      : 'For the ids, run "carryover list".';
  throw new CarryoverError(404, 'not_found', `"${typed}" is not a fact's id. ${remedy}`);
}

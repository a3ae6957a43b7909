import { z } from 'zod';
import { DAY } from '../../time.ts';
import { readEntries } from '../files/entries.ts';
import { type Item, misshapen, moment, type Note, optionalText } from '../items.ts';
import type { Source } from '../files/source.ts';

const page = z.union([
  z.object({ results: z.array(z.unknown()) }).transform(({ results }) => results),
  z.object({ memories: z.array(z.unknown()) }).transform(({ memories }) => memories),
]);
const memory = z.object({
  memory: z.string(),
  user_id: optionalText,
  categories: z.array(z.string()).optional().catch(undefined),
  created_at: moment,
  updated_at: moment,
  /** The last day on which it holds, in UTC. */
  expiration_date: moment,
  attributed_to: optionalText,
  role: optionalText,
});

/** A file with one user is this person's. With several, each keeps a memory of their own. */
export async function* readMem0(source: Source): AsyncGenerator<Item> {
  const notes: Note[] = [];
  for await (const entry of readEntries(source)) {
    if (entry.type === 'skip') {
      yield entry;
      continue;
    }
    for (const [index, value] of (page.safeParse(entry.value).data ?? [entry.value]).entries()) {
      const line = entry.line + index;
      const { data, error } = memory.safeParse(value);
      if (error) yield misshapen(line, error);
      else {
        notes.push({
          type: 'note',
          line,
          text: data.memory,
          tags: data.categories,
          at: data.updated_at ?? data.created_at,
          expiresAt: data.expiration_date && data.expiration_date + DAY,
          owner: data.user_id,
          guessed: (data.attributed_to ?? data.role) === 'assistant',
        });
      }
    }
  }
  const isShared = new Set(notes.flatMap(({ owner }) => owner ?? [])).size > 1;
  for (const note of notes) yield isShared ? note : { ...note, owner: undefined };
}

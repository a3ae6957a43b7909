import { z } from 'zod';
import { readEntries } from '../files/entries.ts';
import { type Item, misshapen, moment, optionalText } from '../items.ts';
import type { Source } from '../files/source.ts';

const entity = z.object({
  name: z.string(),
  entityType: optionalText,
  observations: z.array(z.string()),
  createdAt: moment,
});
const relation = z.object({ from: z.string(), to: z.string(), relationType: z.string(), createdAt: moment });
/** What the server's `read_graph` tool gives. */
const graph = z.object({ entities: z.array(z.unknown()), relations: z.array(z.unknown()).default([]) });

function notesOf(value: unknown, line: number): Item[] {
  if (Object.hasOwn(Object(value), 'relationType')) {
    const { data, error } = relation.safeParse(value);
    if (error) return [misshapen(line, error)];
    const text = `${data.from} ${data.relationType.replaceAll('_', ' ')} ${data.to}`;
    return [{ type: 'note', line, text, at: data.createdAt }];
  }
  const { data, error } = entity.safeParse(value);
  if (error) return [misshapen(line, error)];
  const { name, entityType, observations, createdAt } = data;
  return observations
    .filter((observation) => observation.trim())
    .map((observation) => ({
      type: 'note',
      line,
      // An observation rarely names its subject.
      text: observation.startsWith(name) ? observation : `${name}: ${observation}`,
      tags: entityType ? [entityType] : [],
      at: createdAt,
    }));
}

export async function* readMcpMemory(source: Source): AsyncGenerator<Item> {
  for await (const entry of readEntries(source)) {
    if (entry.type === 'skip') {
      yield entry;
      continue;
    }
    const { data } = graph.safeParse(entry.value);
    const values = data ? [...data.entities, ...data.relations] : [entry.value];
    for (const [index, value] of values.entries()) yield* notesOf(value, entry.line + index);
  }
}

import type { Conflict, Fact } from '../../../shared/api/facts.ts';
import type { Client } from '../../../shared/client.ts';
import { messageOf } from '../../../shared/errors.ts';
import { oneLine } from '../../../shared/one-line.ts';
import { ask } from '../input/ask.ts';
import { placeOf, when } from '../output/format.ts';
import { tell } from '../output/terminal.ts';

/** One question of a checklist. A choice is picked by its first letter, and gives the batch that undoes it. */
export interface Item {
  text: string;
  choices: Record<string, () => Promise<{ batch: string }>>;
}

async function choose(labels: string[]): Promise<string> {
  const question = `${labels.map((label) => `[${label.charAt(0)}]${label.slice(1)}`).join('  ')} > `;
  for (;;) {
    const typed = (await ask(question)).normalize('NFKC').toLowerCase() || 'skip';
    const label = labels.find((each) => each.startsWith(typed));
    if (label) return label;
  }
}

/** Goes through the items with the person at the terminal. Each answer is saved at once, and can be undone. */
export async function walkThrough(api: Client, items: Item[]): Promise<{ finished: boolean }> {
  const answered: { at: number; batch: string }[] = [];
  for (let at = 0, item = items[0]; item; item = items[at]) {
    tell(`\n${at + 1}/${items.length}  ${item.text}`);
    const label = await choose([
      ...Object.keys(item.choices),
      'skip',
      ...(answered.length > 0 ? ['undo'] : []),
      'quit',
    ]);
    if (label === 'quit') return { finished: false };
    try {
      const last = label === 'undo' ? answered.pop() : undefined;
      const reply = await (last ? api.undo({ batch: last.batch }) : item.choices[label]?.());
      if (reply && !last) answered.push({ at, batch: reply.batch });
      at = last?.at ?? at + 1;
    } catch (error) {
      tell(messageOf(error));
    }
  }
  return { finished: true };
}

export function pendingItem(api: Client, fact: Fact): Item {
  const { id, text, kind, author, context } = fact;
  const said = context && context !== text ? `\n     said: ${oneLine(context, 200)}` : '';
  return {
    text: `${text}\n     ${kind}, ${placeOf(fact)}${author === 'model' ? ', suggested by a model' : ''}${said}`,
    choices: {
      accept: () => api.editFact({ id, status: 'active' }),
      edit: async () => api.editFact({ id, status: 'active', text: await ask('> ', text) }),
      decline: () => api.editFact({ id, status: 'forgotten' }),
    },
  };
}

export function describeConflict({ older, newer }: Conflict): string {
  return `     older (${when(older.updatedAt)}): ${older.text}\n     newer (${when(newer.updatedAt)}): ${newer.text}`;
}

export function conflictItem(api: Client, conflict: Conflict): Item {
  const { id, newer } = conflict;
  return {
    text: `These may contradict each other. Which holds?\n${describeConflict(conflict)}`,
    choices: {
      newer: () => api.resolveConflict({ id, keep: 'newer' }),
      older: () => api.resolveConflict({ id, keep: 'older' }),
      both: () => api.resolveConflict({ id, keep: 'both' }),
      merge: async () => api.resolveConflict({ id, keep: 'newer', text: await ask('> ', newer.text) }),
    },
  };
}

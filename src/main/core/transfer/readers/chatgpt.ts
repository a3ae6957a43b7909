import { z } from 'zod';
import type { NewTurn } from '../../sessions/record.ts';
import { readShaped } from '../files/entries.ts';
import { type Item, moment, optionalText, textBlocks } from '../items.ts';
import type { Source } from '../files/source.ts';
import { toChat } from './transcript.ts';

const node = z.object({ parent: optionalText, message: z.unknown().optional() });
const conversation = z.object({
  id: optionalText,
  conversation_id: optionalText,
  title: optionalText,
  create_time: moment,
  current_node: optionalText,
  is_do_not_remember: z.unknown().optional(),
  mapping: z.record(z.string(), node),
});

/** A message that the person saw or wrote; custom instructions, reasoning and tool calls have other shapes. */
const spoken = z.object({
  author: z.object({ role: z.enum(['user', 'assistant']) }),
  recipient: z.literal('all').nullish(),
  create_time: moment,
  content: z.object({ content_type: z.enum(['text', 'multimodal_text']), parts: textBlocks }),
  metadata: z.object({ is_visually_hidden_from_conversation: z.literal(false).nullish() }).nullish(),
});

/** Citations are written between characters of the private use area. */
const CITATION = /\u{E200}[^\u{E200}\u{E201}]*\u{E201}|[\u{E202}-\u{E206}]/gu;

/** A conversation is a tree of edits and retries; the branch that ends at `current_node` is the one on screen. */
function turnsOf({
  mapping,
  current_node,
  create_time,
}: z.infer<typeof conversation>): Omit<NewTurn, 'id'>[] {
  const branch = new Set<string>();
  let id = current_node && Object.hasOwn(mapping, current_node) ? current_node : Object.keys(mapping).at(-1);
  for (; id !== undefined && !branch.has(id); id = mapping[id]?.parent) branch.add(id);
  let at = create_time;
  return [...branch].reverse().flatMap((step) => {
    const { data } = spoken.safeParse(mapping[step]?.message);
    const text = data?.content.parts.join('\n\n').replace(CITATION, '').trim();
    at = data?.create_time ?? at;
    return data && text ? [{ role: data.author.role, text, at }] : [];
  });
}

export async function* readChatGpt(source: Source): AsyncGenerator<Item> {
  for await (const entry of readShaped(source, conversation)) {
    if (entry.type === 'skip') yield entry;
    else if (entry.value.is_do_not_remember !== true) {
      const { conversation_id, id, title } = entry.value;
      yield toChat({ id: conversation_id ?? id, title }, turnsOf(entry.value));
    }
  }
}

import { z } from 'zod';
import { readShaped } from '../files/entries.ts';
import { type Item, moment, optionalText, textBlocks } from '../items.ts';
import type { Source } from '../files/source.ts';
import { toChat } from './transcript.ts';

const message = z.object({
  sender: optionalText,
  text: optionalText,
  content: textBlocks.optional().catch(undefined),
  created_at: moment,
});
const conversation = z.object({
  uuid: optionalText,
  name: optionalText,
  created_at: moment,
  chat_messages: z.array(message),
});

export async function* readClaudeAi(source: Source): AsyncGenerator<Item> {
  for await (const entry of readShaped(source, conversation)) {
    if (entry.type === 'skip') {
      yield entry;
      continue;
    }
    const { uuid, name, created_at, chat_messages } = entry.value;
    const said = chat_messages.map((turn) => ({
      role: /^(?:human|user)$/i.test(turn.sender ?? '') ? 'user' : 'assistant',
      // `text` repeats the blocks, with thinking and notes about tools mixed in.
      text: (turn.content?.join('\n\n') || turn.text || '').trim(),
      at: turn.created_at ?? created_at,
    }));
    yield toChat(
      { id: uuid, title: name },
      said.filter(({ text }) => text),
    );
  }
}

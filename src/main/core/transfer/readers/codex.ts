import { z } from 'zod';
import { readShaped } from '../files/entries.ts';
import { type Item, moment, optionalText, textBlocks } from '../items.ts';
import type { Source } from '../files/source.ts';
import { type Said, toChat, watchTypes, wordsOf } from './transcript.ts';

const blocks = textBlocks.optional().catch(undefined);
const payload = z.object({
  type: optionalText,
  id: optionalText,
  cwd: optionalText,
  role: optionalText,
  source: z.unknown().optional(),
  content: blocks,
  message: blocks,
});
/** Early releases wrote the payload's fields in the row itself. */
const row = payload.extend({
  timestamp: moment,
  created_at: moment,
  payload: payload.optional().catch(undefined),
});

const TYPES =
  `session_meta response_item event_msg turn_context world_state compacted inter_agent_communication
  inter_agent_communication_metadata reasoning function_call function_call_output function_result local_shell_call
  message`.split(/\s+/);

const EVENT_ROLES = new Map([
  ['user_message', 'user'],
  ['agent_message', 'assistant'],
]);

export async function* readCodex(source: Source): AsyncGenerator<Item> {
  const about: { id?: string; folder?: string } = {};
  const said: Said[] = [];
  let unpaired: string | undefined;
  const checkType = watchTypes(TYPES);
  for await (const entry of readShaped(source, row)) {
    if (entry.type === 'skip') {
      yield entry;
      continue;
    }
    const data = entry.value;
    const body = data.payload ?? data;
    if (!about.id && (data.type === 'session_meta' || (!data.type && !data.role))) {
      // A subagent's "user" is another model.
      if (Object.hasOwn(Object(body.source), 'subagent')) return;
      about.id = body.id;
    }
    const texts = body.content ?? body.message ?? [];
    about.folder ??= body.cwd ?? /^<environment_context>\s*<cwd>([^<]+)/.exec(texts[0] ?? '')?.[1];
    const role = data.type === 'event_msg' ? EVENT_ROLES.get(body.type ?? '') : body.role;
    if (!role && data.type) yield* checkType(data.type, entry.line);
    if (role !== 'user' && role !== 'assistant') continue;
    const text = wordsOf(
      role,
      texts.filter((part) => !/^<\/?image\b[^>]*>$/.test(part)),
    );
    if (!text) continue;
    // Most messages are written twice: as an item and as an event.
    const last = said.at(-1);
    const isEcho =
      unpaired !== undefined && unpaired !== data.type && last?.role === role && last.text === text;
    unpaired = isEcho ? undefined : data.type;
    if (!isEcho) said.push({ role, text, at: data.timestamp ?? data.created_at });
  }
  if (said.length > 0) yield toChat(about, said);
}

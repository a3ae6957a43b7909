import type { Usage } from '../../../../shared/api/recall.ts';
import { roleOf } from './chat-completions.ts';
import { count, type Fields, fields, items, partsOf, text, textsOf } from './fields.ts';
import type { Format, Part } from './format.ts';

function special(block: Fields): Part | undefined {
  const type = text(block.type);
  if (type.endsWith('thinking')) return { kind: 'thinking', value: '' };
  if (type.endsWith('tool_result'))
    return { kind: 'result', value: text(block.tool_use_id), output: block.content };
  return type === 'tool_use' ? { kind: 'call', value: text(block.id), tool: text(block.name) } : undefined;
}

/** A stream's last event may leave out any count but the output's, and those of its first then stand. */
function usageOf(usage: Fields, before: Usage): Usage {
  const uncached = count(before.input) - count(before.cacheRead) - count(before.cacheWrite);
  const cacheRead = count(usage.cache_read_input_tokens ?? before.cacheRead);
  const cacheWrite = count(usage.cache_creation_input_tokens ?? before.cacheWrite);
  const input = count(usage.input_tokens ?? uncached) + cacheRead + cacheWrite;
  return { input, output: count(usage.output_tokens), cacheRead, cacheWrite };
}

/** After these, the client sends the unfinished reply back for the model to go on. */
const PAUSES: unknown[] = ['pause_turn', 'compaction'];

export const messages: Format = {
  chatPath: /\/messages$/,
  sidePath: /\/messages\/count_tokens$/,
  contentKey: 'content',
  listsOnly: true,
  read(body) {
    if (!Array.isArray(body.messages)) return undefined;
    const id = text(fields(body.thread).previous_message_id);
    return {
      path: ['messages'],
      messages: items(body.messages).map(({ role, content }) => ({
        role: roleOf(role),
        parts: partsOf(content, special),
      })),
      system: textsOf(partsOf(body.system)).join('\n'),
      held: id ? { id, isConversation: false } : undefined,
    };
  },
  textPart: (words) => ({ type: 'text', text: words }),
  hear(event, reply) {
    const message = fields(event.message ?? event);
    const delta = fields(event.delta);
    const parts = partsOf(event.content_block ? [event.content_block] : message.content, special);
    reply.id ||= text(message.id);
    reply.text += textsOf(parts).join('') + text(delta.text);
    reply.call ??= parts.find(({ kind }) => kind === 'call')?.value;
    const stop = delta.stop_reason ?? message.stop_reason;
    reply.done ||= Boolean(stop) && !PAUSES.includes(stop);
    if (message.usage) reply.usage = usageOf(fields(message.usage), reply.usage);
  },
};

import { roleOf } from './chat-completions.ts';
import { count, type Fields, fields, items, partsOf, text, textsOf } from './fields.ts';
import type { Chat, Format, Message, Reply } from './format.ts';

function readItem(item: Fields): Message {
  if (item.role) return { role: roleOf(item.role), parts: partsOf(item.content) };
  const type = text(item.type);
  const id = text(item.call_id);
  if (/_(output|response)$/.test(type))
    return { role: 'tool', parts: [{ kind: 'result', value: id, output: item.output }] };
  if (id) return { role: 'assistant', parts: [{ kind: 'call', value: id, tool: text(item.name) }] };
  if (type === 'item_reference')
    return { role: 'assistant', parts: [{ kind: 'media', value: text(item.id) }] };
  // Reasoning, and tools that the provider runs itself: clients may or may not send these back.
  return { role: 'assistant', parts: [] };
}

function heldBy({ conversation, previous_response_id }: Fields): Chat['held'] {
  const id = text(conversation) || text(fields(conversation).id);
  if (id) return { id, isConversation: true };
  return previous_response_id ? { id: text(previous_response_id), isConversation: false } : undefined;
}

function hearItems(output: unknown, reply: Reply): void {
  const parts = items(output).flatMap((item) => readItem(item).parts);
  reply.text = [reply.text, ...textsOf(parts)].filter(Boolean).join('\n\n');
  for (const { kind, value } of parts) {
    if (kind === 'call') reply.call ??= value;
    // The provider ran that tool itself, as it does a hosted shell, so the reply can still end the turn.
    if (kind === 'result' && value === reply.call) reply.call = undefined;
  }
}

export const responses: Format = {
  chatPath: /\/responses$/,
  sidePath: /\/responses\/(input_tokens|compact)$/,
  contentKey: 'content',
  read(body) {
    const input = typeof body.input === 'string' ? [{ role: 'user', content: body.input }] : body.input;
    if (!Array.isArray(input)) return undefined;
    return {
      path: ['input'],
      messages: items(input).map(readItem),
      system: text(body.instructions),
      held: heldBy(body),
    };
  },
  textPart: (words) => ({ type: 'input_text', text: words }),
  hear(event, reply) {
    if (event.type === 'response.output_item.done') return hearItems([event.item], reply);
    const response = fields(event.type ? event.response : event);
    reply.id ||= text(response.id);
    const status = text(event.type).replace('response.', '') || response.status;
    if (status !== 'completed' && status !== 'incomplete') return;
    // Some providers list the output only item by item, and some only here.
    if (!reply.text && reply.call === undefined) hearItems(response.output, reply);
    reply.done = true;
    if (!response.usage) return;
    const usage = fields(response.usage);
    reply.usage = {
      input: count(usage.input_tokens),
      output: count(usage.output_tokens),
      cacheRead: count(fields(usage.input_tokens_details).cached_tokens),
      cacheWrite: count(fields(usage.input_tokens_details).cache_write_tokens),
    };
  },
};

import { count, type Fields, fields, items, partsOf, text, textsOf } from './fields.ts';
import type { Format, Message, Part } from './format.ts';

export function roleOf(role: unknown): Message['role'] {
  if (role === 'user' || role === 'assistant') return role;
  return role === 'system' || role === 'developer' ? 'system' : 'tool';
}

/** A message's first tool call. Its id is '' where calls have none. */
export function firstCall(message: Fields): Part | undefined {
  const call = items(message.tool_calls)[0] ?? message.function_call;
  if (!call) return undefined;
  const { id, function: called } = fields(call);
  return { kind: 'call', value: text(id), tool: text(fields(called).name) };
}

export function readMessage(message: Fields): Message {
  const role = roleOf(message.role);
  if (role === 'tool')
    return { role, parts: [{ kind: 'result', value: text(message.tool_call_id), output: message.content }] };
  const parts = partsOf(message.content);
  const call = firstCall(message);
  return { role, parts: call ? [...parts, call] : parts };
}

export const chatCompletions: Format = {
  chatPath: /\/chat\/completions$/,
  contentKey: 'content',
  read: ({ messages }) =>
    Array.isArray(messages)
      ? { path: ['messages'], messages: items(messages).map(readMessage), system: '' }
      : undefined,
  textPart: (words) => ({ type: 'text', text: words }),
  hear(event, reply) {
    const choice = items(event.choices).find(({ index }) => !index) ?? {};
    const message = fields(choice.delta ?? choice.message);
    reply.text += textsOf(partsOf(message.content)).join('');
    reply.call ??= firstCall(message)?.value;
    // OpenRouter ends a stream that fails midway with this reason.
    reply.done ||= choice.finish_reason !== 'error' && Boolean(choice.finish_reason ?? choice.message);
    if (!event.usage) return;
    const usage = fields(event.usage);
    reply.usage = {
      input: count(usage.prompt_tokens),
      output: count(usage.completion_tokens),
      cacheRead: count(fields(usage.prompt_tokens_details).cached_tokens ?? usage.prompt_cache_hit_tokens),
      cacheWrite: count(fields(usage.prompt_tokens_details).cache_write_tokens),
    };
  },
};

import { firstCall, readMessage } from './chat-completions.ts';
import { count, fields, items, text } from './fields.ts';
import type { Format } from './format.ts';

export const OLLAMA_CONTEXT = 4096;

export const ollama: Format = {
  chatPath: /\/api\/chat$/,
  contentKey: 'content',
  read: ({ messages, options }) => ({
    path: ['messages'],
    // A request with no messages loads the model.
    messages: items(messages).map(readMessage),
    system: '',
    context: Math.max(count(fields(options).num_ctx), 0) || OLLAMA_CONTEXT,
  }),
  textPart: (words) => ({ type: 'text', text: words }),
  hear(event, reply) {
    const message = fields(event.message);
    reply.text += text(message.content);
    reply.call ??= firstCall(message)?.value;
    if (!event.done) return;
    reply.done = true;
    reply.usage = { input: count(event.prompt_eval_count), output: count(event.eval_count) };
  },
};

import type { Usage } from '../../../../shared/api/recall.ts';
import type { Fields } from './fields.ts';

/** One content block. `value` is a text's words, a tool call's or result's id, or all of any other block. */
export interface Part {
  kind: 'text' | 'media' | 'call' | 'result' | 'thinking';
  value: string;
  /** Of a call. */
  tool?: string;
  /** Of a result: its content, unread. */
  output?: unknown;
}

export interface Message {
  role: 'user' | 'assistant' | 'system' | 'tool';
  /** One for each element of its content, in order; a string is one text. */
  parts: Part[];
}

/** A request, in no particular format. */
export interface Chat {
  /** The keys that lead from the body to its messages. */
  path: string[];
  /** One for each element there, in order. */
  messages: Message[];
  /** The system prompt, where it is not a message. */
  system: string;
  /** The provider holds the earlier history, under the id of a reply or of a conversation. */
  held?: { id: string; isConversation: boolean };
  /** The model's context in tokens, where the provider cuts what is over without a word. */
  context?: number;
}

export interface Reply {
  id: string;
  text: string;
  /** The id of the first tool call, as the next request will show it. */
  call?: string;
  /** The model finished; false for a reply that was cut off. */
  done: boolean;
  usage: Usage;
}

/** All that the pipeline knows of one wire format. */
export interface Format {
  chatPath: RegExp;
  /** Paths that take a history and give no reply to it, such as token counts. */
  sidePath?: RegExp;
  contentKey: string;
  /** Undefined when the body is not a chat. */
  read(body: Fields): Chat | undefined;
  textPart(text: string): object;
  /** Content that is a string becomes a list to take a block. Otherwise the block joins the string. */
  listsOnly?: boolean;
  /** Adds to `reply` one event of a stream, or the whole of a reply that is not streamed. */
  hear(event: Fields, reply: Reply): void;
}

import { decompress } from './encoding.ts';
import { type Fields, fields } from './formats/fields.ts';
import type { Chat, Format } from './formats/format.ts';
import { mapJson, type Span } from '../json-spans.ts';

/** A chat request, as the client's own bytes and as what they say. */
export interface ChatRequest {
  format: Format;
  /** Decompressed. */
  bytes: Buffer;
  root: Span | undefined;
  body: Fields;
  chat: Chat;
}

/** Deep enough to reach a content block in every format. */
const CONTENT_DEPTH = 5;

export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Undefined when the body is not a chat: it is then the provider's to judge. */
export async function readChat(
  format: Format,
  sent: Buffer,
  encoding?: string,
): Promise<ChatRequest | undefined> {
  const bytes = await decompress(sent, encoding);
  if (!bytes) return undefined;
  const root = mapJson(bytes, CONTENT_DEPTH);
  const parsed = parseJson(new TextDecoder().decode(bytes));
  const body = fields(parsed);
  const chat = parsed ? format.read(body) : undefined;
  return chat && { format, bytes, root, body, chat };
}

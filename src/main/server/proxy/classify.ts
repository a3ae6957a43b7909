import type { IncomingHttpHeaders } from 'node:http';
import { ownWords } from '../../core/client-habits/own-words.ts';
import { isSideText } from '../../core/client-habits/side-request.ts';
import type { Mark } from '../../core/ledger/trail.ts';
import { fields, items, text, textsOf } from './formats/fields.ts';
import type { Piece } from './history.ts';
import { type ChatRequest, parseJson } from './request.ts';

/** Whether the client itself says that this is no turn of the main conversation; undefined when it does not say. */
function declaresSide(headers: IncomingHttpHeaders): boolean | undefined {
  if (headers['x-claude-code-agent-id'] || headers['x-openai-subagent']) return true;
  // Open WebUI leaves its placeholder empty, or as it is, in a real turn.
  if (/^[\w-]+$/.test(text(headers['x-carryover-task']))) return true;
  const kind =
    headers['x-claude-code-request-class'] ??
    fields(parseJson(text(headers['x-codex-turn-metadata']) || '{}')).request_kind;
  return kind === undefined ? undefined : kind !== 'main' && kind !== 'turn';
}

/** Claude Code's own errands, such as a title or the digest of a web page, come without its tools and its folder. */
function isErrand({ body }: ChatRequest, headers: IncomingHttpHeaders, hasFolder: boolean): boolean {
  const tools = items(body.tools).length;
  const { schema } = fields(fields(body.output_config).format ?? body.output_format);
  const asked = Object.keys(fields(fields(schema).properties));
  const fromClaudeCode = text(headers['user-agent']).startsWith('claude-cli/');
  if (tools === 0 && asked.includes('title') && (asked.length === 1 || fromClaudeCode)) return true;
  return fromClaudeCode && !hasFolder && tools <= 1;
}

/** A request that a client makes for itself. It gets earlier blocks back, and nothing else. */
export function isSideRequest(
  request: ChatRequest,
  headers: IncomingHttpHeaders,
  hasFolder: boolean,
): boolean {
  const declared = declaresSide(headers);
  if (declared) return true;
  const { messages, system } = request.chat;
  const prompt = system || (messages[0]?.role === 'system' ? textsOf(messages[0].parts).join('\n') : '');
  const texts = textsOf(messages.findLast(({ role }) => role === 'user')?.parts ?? []);
  if (isSideText(texts.at(-1) ?? '', prompt)) return true;
  return declared === undefined && isErrand(request, headers, hasFolder);
}

/** The pieces of the last user message from `from` on. */
function lastMessage(pieces: Piece[], mark: Mark, from: number): Piece[] {
  return pieces.filter(({ message }, at) => at >= from && message === pieces[mark.at]?.message);
}

/** The user's words in the turn at `mark`. A client may have merged an unanswered turn, up to `from`, into it. */
export function wordsAt(pieces: Piece[], mark: Mark, from = 0): string {
  return ownWords(textsOf(lastMessage(pieces, mark, from)));
}

/** The mark of a new human turn; undefined when the request continues a tool loop or holds only the client's text. */
export function newTurnOf(pieces: Piece[], marks: Mark[]): Mark | undefined {
  const mark = marks.at(-1);
  // A reply that the client has begun for the model does not count as an answer.
  const last = pieces.findLast(({ role, kind }) => role !== 'assistant' || kind !== 'text');
  if (!mark || last?.message !== pieces[mark.at]?.message) return undefined;
  if (wordsAt(pieces, mark)) return mark;
  const lastReply = pieces.findLastIndex(({ role }) => role === 'assistant');
  const isPicture = pieces[mark.at]?.kind === 'media';
  return isPicture && !pieces.slice(lastReply + 1).some(({ kind }) => kind === 'result') ? mark : undefined;
}

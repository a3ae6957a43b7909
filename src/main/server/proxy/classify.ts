import type { IncomingHttpHeaders } from 'node:http';
import { isSideText } from '../../core/client-habits/side-request.ts';
import type { Mark } from '../../core/ledger/trail.ts';
import { fields, items, systemTextsOf, text, textsOf } from './formats/fields.ts';
import type { Piece } from './history.ts';
import { type ChatRequest, parseJson } from './request.ts';

const SUBAGENT_HEADERS = ['x-claude-code-agent-id', 'x-openai-subagent', 'x-opencode-parent-session-id'];

/** Whether the client itself says that this is no turn of the main conversation; undefined when it does not say. */
function declaresSide(headers: IncomingHttpHeaders): boolean | undefined {
  if (SUBAGENT_HEADERS.some((name) => headers[name])) return true;
  // Open WebUI leaves its placeholder empty, or as it is, in a real turn.
  if (/^[\w-]+$/.test(text(headers['x-carryover-task']))) return true;
  const kind =
    headers['x-claude-code-request-class'] ??
    fields(parseJson(text(headers['x-codex-turn-metadata']) || '{}')).request_kind;
  return kind === undefined ? undefined : kind !== 'main' && kind !== 'turn';
}

/** An agent's errands, such as a title, the choice of a model or the digest of a web page, come without its tools. */
function isErrand({ body }: ChatRequest, headers: IncomingHttpHeaders, hasFolder: boolean): boolean {
  const tools = items(body.tools).flatMap((tool) => tool.functionDeclarations ?? tool).length;
  const { schema } = fields(fields(body.output_config).format ?? body.output_format);
  const asked = Object.keys(fields(fields(schema).properties));
  const agent = text(headers['user-agent']);
  if (tools === 0 && asked.includes('title') && (asked.length === 1 || agent.startsWith('claude-cli/')))
    return true;
  // The first two can be run with no tools, and then still report their folder. The others send theirs with errands too.
  return (
    tools <= 1 &&
    (/^(claude-cli|opencode)\//.test(agent) ? !hasFolder : /^(GeminiCLI|QwenCode)\b/.test(agent))
  );
}

/** A request that a client makes for itself. It gets earlier blocks back, and nothing else. */
export function isSideRequest(
  request: ChatRequest,
  headers: IncomingHttpHeaders,
  hasFolder: boolean,
): boolean {
  const declared = declaresSide(headers);
  if (declared) return true;
  const { messages } = request.chat;
  const texts = textsOf(messages.findLast(({ role }) => role === 'user')?.parts ?? []);
  if (isSideText(texts.at(-1) ?? '', systemTextsOf(request.chat))) return true;
  return declared === undefined && isErrand(request, headers, hasFolder);
}

/** The user's words in the turn at `mark`. A client may have merged an unanswered turn, up to `from`, into it. */
export function wordsAt(pieces: Piece[], mark: Mark, from = 0): string {
  return pieces
    .filter(({ message, words }, at) => words && at >= from && message === pieces[mark.at]?.message)
    .map(({ words }) => words)
    .join('\n\n');
}

/** The mark of a new human turn; undefined when the request continues a tool loop or holds only the client's text. */
export function newTurnOf(pieces: Piece[], marks: Mark[]): Mark | undefined {
  const mark = marks.at(-1);
  if (!mark) return undefined;
  // A reply that the client has begun for the model is no answer, and neither is a reminder that it adds.
  const end = pieces.findLastIndex(({ role, kind }) => role !== 'assistant' || kind !== 'text');
  if (pieces.slice(mark.at, end + 1).some(({ role }) => role !== 'user')) return undefined;
  if (wordsAt(pieces, mark)) return mark;
  const lastReply = pieces.findLastIndex(({ role }) => role === 'assistant');
  // A picture that follows a tool's result is that tool's.
  return pieces.slice(lastReply + 1).some(({ kind }) => kind === 'result') ? undefined : mark;
}

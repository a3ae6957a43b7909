import { hash } from 'node:crypto';
import { hasDetails, wordsInResult } from '../../core/client-habits/cline.ts';
import { ownWordsByPart } from '../../core/client-habits/own-words.ts';
import type { Mark } from '../../core/ledger/trail.ts';
import { partsOf, textsOf } from './formats/fields.ts';
import type { Message, Part } from './formats/format.ts';

/** One content block of the history, whichever message the client has put it in this time. */
export interface Piece extends Part {
  /** What the user typed in it. */
  words: string;
  role: Message['role'];
  message: number;
  part: number;
}

export function digest(text: string): string {
  return hash('sha256', text, 'base64url').slice(0, 22);
}

/** With native tool calls, Cline puts the user's reply into the result of the tool that asked for it. */
function wordsInResults(exchange: Piece[]): string {
  const tools = new Map(
    exchange.filter(({ kind }) => kind === 'call').map(({ value, tool }) => [value, tool]),
  );
  return exchange
    .filter(({ kind }) => kind === 'result')
    .map(({ value, output }) => wordsInResult(tools.get(value) ?? '', textsOf(partsOf(output)).join('\n')))
    .filter(Boolean)
    .join('\n\n');
}

/** The history without what clients change from one request to the next: system text, thinking and empty blocks. */
export function piecesOf(messages: Message[]): Piece[] {
  const pieces: Piece[] = [];
  let exchange = 0;
  messages.forEach(({ role, parts }, message) => {
    if (role === 'system') return;
    const texts = role === 'user' ? parts.map(({ kind, value }) => (kind === 'text' ? value : '')) : [];
    const typed = ownWordsByPart(texts);
    parts.forEach(({ kind, value, tool, output }, part) => {
      if (kind === 'thinking' || (kind === 'text' && !value.trim())) return;
      let words = typed[part] ?? '';
      // A block cannot stand among results, so the details that Cline sends after them take their words.
      if (hasDetails(texts[part] ?? '')) {
        words ||= wordsInResults(pieces.slice(exchange));
        exchange = pieces.length;
      }
      pieces.push({ kind, value, tool, output, role, message, part, words });
    });
  });
  return pieces;
}

/** Local models put their reasoning at the front of the text, and clients send it back or not. */
export function withoutThinking(text: string): string {
  const end = /^\s*<think>/.test(text) ? text.indexOf('</think>') : -1;
  return (end < 0 ? text : text.slice(end + '</think>'.length)).trim();
}

/** Names a reply the same way as it leaves the provider and as it comes back in a history; '' for no reply. */
export function replyDigest(text: string, call: string | undefined): string {
  const words = withoutThinking(text).replace(/\s+/g, '');
  return words || call !== undefined ? digest(`${words} ${call ?? ''}`) : '';
}

/** The reply that starts at `from`. */
export function replyAt(pieces: Piece[], from: number): string {
  let text = '';
  let call: string | undefined;
  for (let at = from, piece = pieces[at]; piece?.role === 'assistant'; piece = pieces[++at]) {
    if (piece.kind === 'text') text += piece.value;
    if (piece.kind === 'call') call ??= piece.value;
  }
  return replyDigest(text, call);
}

/** Clients wrap a message in documents or rules only while it is the last, so the user's own part names it. */
function usersPart({ role, kind, value, words }: Piece): string {
  return role === 'user' && kind === 'media' ? value : words;
}

/**
 * The places where a block may have been put, each with a rolling hash of the history up to it.
 * Tool calls and results count by id alone: they are most of the bytes, and clients shorten old ones.
 */
export function marksOf(pieces: Piece[], seed: string): Mark[] {
  const marks: Mark[] = [];
  let unanswered: Mark[] = [];
  let laterReply: number | undefined;
  let rolling = seed;
  pieces.forEach((piece, at) => {
    const value = piece.value.trim();
    const own = usersPart(piece);
    if (own) {
      const before = marks.at(-1);
      if (before && laterReply) before.answer = replyAt(pieces, laterReply);
      laterReply = undefined;
      const said = digest(seed + own);
      rolling = digest(rolling + said);
      const mark = { at, anchor: rolling, said, reply: '' };
      marks.push(mark);
      unanswered.push(mark);
      return;
    }
    if (piece.role === 'assistant' && unanswered.length > 0) {
      const reply = replyAt(pieces, at);
      for (const mark of unanswered) mark.reply = reply;
      unanswered = [];
    } else if (piece.role === 'assistant' && pieces[at - 1]?.role !== 'assistant') laterReply = at;
    // A client may join or split the texts of a reply, so nothing marks where one ends.
    rolling +=
      piece.role === 'assistant' && piece.kind === 'text'
        ? withoutThinking(value)
        : `\0${piece.kind}${value}\0`;
  });
  return marks;
}

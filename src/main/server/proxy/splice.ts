import { type Placed, withinBudget } from '../../core/ledger/placed.ts';
import { fields } from './formats/fields.ts';
import type { Piece } from './history.ts';
import type { ChatRequest } from './request.ts';
import { member, type Span } from '../json-spans.ts';

/** Text to add before the byte at an offset. */
export type Insertion = [offset: number, text: string];

const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);

function contentOf(
  { bytes, format }: ChatRequest,
  list: Span | undefined,
  message: number,
): Span | undefined {
  // The Responses API takes one string in place of the list.
  return list?.values ? member(bytes, list.values[message], format.contentKey) : list;
}

function around({ format }: ChatRequest, content: Span, part: number, blocks: Placed[]): Insertion[] {
  const before = blocks.filter(({ said }) => said === null).map(({ text }) => text);
  const after = blocks.filter(({ said }) => said !== null).map(({ text }) => text);
  if (!content.values && !format.listsOnly) {
    return [
      [content.start + 1, escaped([...before, ''].join('\n\n'))],
      [content.end - 1, escaped(['', ...after].join('\n\n'))],
    ];
  }
  const json = (text: string): string => JSON.stringify(format.textPart(text));
  const [open, close] = content.values ? ['', ''] : ['{"type":"text","text":', '}'];
  const front = [...before.map(json), open].join(',');
  const back = [close, ...after.map(json)].join(',');
  const span = content.values ? content.values[part] : content;
  if (!span) return [];
  return [
    [span.start, content.values ? front : `[${front}`],
    [span.end, content.values ? back : `${back}]`],
  ];
}

/** Where each block goes in the client's bytes: an opening block before its piece, any other after it. */
export function placeBlocks(
  request: ChatRequest,
  pieces: Piece[],
  blocks: Placed[],
  budget?: number,
): Insertion[] {
  const { bytes, root, chat } = request;
  const list = chat.path.reduce((span, key) => member(bytes, span, key), root);
  return [...Map.groupBy(withinBudget(blocks, budget), ({ at }) => pieces[at])].flatMap(([piece, here]) => {
    const content = piece && contentOf(request, list, piece.message);
    return piece && content ? around(request, content, piece.part, here) : [];
  });
}

export const BINDING_BETA = 'thinking-binding-controls-2026-08-01';

/** Asks Anthropic to drop the reasoning that an erasure cut loose, instead of refusing the request. */
export function dropStaleThinking({ bytes, root, body }: ChatRequest): Insertion[] {
  const { type, block_binding } = fields(body.thinking);
  const thinking = member(bytes, root, 'thinking');
  if (!thinking || block_binding || (type !== 'enabled' && type !== 'adaptive')) return [];
  return [[thinking.end - 1, ',"block_binding":{"prefix_mismatch_behavior":"drop_block"}']];
}

/** The client's bytes with the insertions between them, as slices: nothing is copied or written anew. */
export function splice(bytes: Buffer, insertions: Insertion[]): Buffer[] {
  const slices = [];
  let done = 0;
  for (const [offset, text] of insertions.toSorted(([a], [b]) => a - b)) {
    slices.push(bytes.subarray(done, offset), Buffer.from(text));
    done = offset;
  }
  return [...slices, bytes.subarray(done)];
}

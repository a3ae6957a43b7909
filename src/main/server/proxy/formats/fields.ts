import type { Chat, Part } from './format.ts';

/** A JSON object of which nothing is known. These readers give an empty value for any other shape. */
export type Fields = Record<string, unknown>;

export function fields(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

export function items(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fields) : [];
}

export function text(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function count(value: unknown): number {
  return typeof value === 'number' ? value : 0;
}

/** A block as the same text however the client orders its keys or moves its cache marks. */
function mediaPart(block: Fields): Part {
  const value = JSON.stringify(block, (key, inner: unknown) => {
    if (key === 'cache_control') return undefined;
    if (typeof inner !== 'object' || inner === null || Array.isArray(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  return { kind: 'media', value };
}

function plainPart(block: Fields): Part {
  return typeof block.text === 'string' ? { kind: 'text', value: block.text } : mediaPart(block);
}

/** Content that is a string or a list of blocks. `special` knows the blocks that are neither text nor media. */
export function partsOf(content: unknown, special?: (block: Fields) => Part | undefined): Part[] {
  if (typeof content === 'string') return [{ kind: 'text', value: content }];
  return items(content).map((block) => special?.(block) ?? plainPart(block));
}

export function textsOf(parts: Part[]): string[] {
  return parts.filter(({ kind }) => kind === 'text').map(({ value }) => value);
}

export function systemTextsOf({ system, messages }: Chat): string[] {
  const sent = messages.flatMap(({ role, parts }) => (role === 'system' ? textsOf(parts) : []));
  return system ? [system, ...sent] : sent;
}

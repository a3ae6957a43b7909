import { tooLarge } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';

/** Where a string, list or object lies in the bytes of a JSON text. `end` is one past its last byte. */
export interface Span {
  start: number;
  end: number;
  /** By position; a number or a literal leaves a hole. A string has none. */
  values?: Span[];
  /** By position, in an object. */
  keys?: Span[];
}

const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

function closingQuote(bytes: Buffer, opening: number): number {
  const { length } = bytes;
  let at = opening + 1;
  for (let byte = bytes[at]; at < length && byte !== QUOTE; byte = bytes[at])
    at += byte === BACKSLASH ? 2 : 1;
  return at;
}

/**
 * Maps the upper levels of a JSON text in one pass, so that text can be added without writing the rest anew.
 * It refuses what is too deep or too many before a parser spends memory on it, and checks nothing else.
 */
export function mapJson(bytes: Buffer, mappedDepth: number): Span | undefined {
  const { jsonDepth, jsonValues } = LIMITS;
  const top: Span = { start: 0, end: bytes.length, values: [] };
  const outer: { span: Span; slot: number }[] = [];
  let open = { span: top, slot: 0 };
  let depth = 0;
  let values = 0;

  function add(span: Span): void {
    const { keys, values: list = [] } = open.span;
    (keys && !keys[open.slot] ? keys : list)[open.slot] = span;
  }

  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      const start = at;
      at = closingQuote(bytes, at);
      if (depth <= mappedDepth) add({ start, end: at + 1 });
    } else if (byte === COMMA) {
      if (depth <= mappedDepth) open.slot++;
      values++;
    } else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
      if (depth <= mappedDepth) {
        const span: Span = { start: at, end: at, values: [], keys: byte === OPEN_OBJECT ? [] : undefined };
        add(span);
        outer.push(open);
        open = { span, slot: 0 };
      }
      values++;
      if (++depth > jsonDepth) throw tooLarge(`${jsonDepth} levels of nesting`);
    } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
      if (--depth > mappedDepth) continue;
      const parent = outer.pop();
      if (!parent) return undefined;
      open.span.end = at + 1;
      open = parent;
    }
    if (values > jsonValues) throw tooLarge(`${jsonValues.toLocaleString('en')} values`);
  }
  return top.values?.[0];
}

/** An object's member. Of two with one name the last counts, as for `JSON.parse`. */
export function member(bytes: Buffer, object: Span | undefined, name: string): Span | undefined {
  const slot = object?.keys?.findLastIndex(
    ({ start, end }) => JSON.parse(bytes.toString('utf8', start, end)) === name,
  );
  return object?.values?.[slot ?? -1];
}

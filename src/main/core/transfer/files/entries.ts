import { getManyValues, isMany, none } from 'stream-chain/defs.js';
import { Assembler } from 'stream-json/core/assembler.js';
import { jsonParser, type Token } from 'stream-json/core/parser.js';
import type { z } from 'zod';
import { invalid } from '../../../../shared/errors.ts';
import { misshapen, type Skip, skip } from '../items.ts';
import { readHead, readText, type Source } from './source.ts';

/** The longest line, or element of an array, in characters. Real transcripts hold lines of some 10 MB: images. */
export const MOST_ENTRY = 64 * 2 ** 20;
export const MOST_DEPTH = 200;
const TOO_LONG = `It is longer than ${MOST_ENTRY / 2 ** 20} MB.`;
const HEAD = 64 * 1024;

export type Entry<Value = unknown> = { type: 'value'; line: number; value: Value } | Skip;

function parseLine(text: string, line: number): Entry {
  try {
    // Files that were joined end to end have a byte-order mark inside, which trim removes.
    return { type: 'value', line, value: JSON.parse(text.trim()) };
  } catch {
    return skip(line, 'It is not valid JSON.');
  }
}

async function* readLines(source: Source): AsyncGenerator<Entry> {
  let held: string | undefined = '';
  let line = 0;
  let afterReturn = false;
  function* endLine(): Generator<Entry> {
    line++;
    if (held === undefined) yield skip(line, TOO_LONG);
    else if (held.trim()) yield parseLine(held, line);
    held = '';
  }
  for await (const text of readText(source)) {
    const parts = text.slice(afterReturn && text.startsWith('\n') ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = text.endsWith('\r');
    for (const [index, part] of parts.entries()) {
      if (index > 0) yield* endLine();
      held = held === undefined || held.length + part.length > MOST_ENTRY ? undefined : held + part;
    }
  }
  yield* endLine();
}

/** The elements of a top-level array, or else each top-level value. Past a syntax error nothing can be read. */
async function* readDocument(source: Source): AsyncGenerator<Entry> {
  const parse = jsonParser({ streamValues: false, jsonStreaming: true, maxDepth: MOST_DEPTH });
  const assembler = new Assembler();
  let inArray = false;
  let line = 0;
  let held = 0;

  function* assemble(text: string | typeof none): Generator<Entry> {
    let tokens;
    try {
      tokens = parse(text as string);
    } catch {
      throw invalid(
        `It is cut short, is not valid JSON or is nested more than ${MOST_DEPTH} deep, after entry ${line}. Export it again.`,
      );
    }
    for (const token of isMany(tokens) ? getManyValues<Token>(tokens) : []) {
      if (assembler.depth === 0 && token.name === (inArray ? 'endArray' : 'startArray')) inArray = !inArray;
      else if (assembler.consume(token).depth === 0) {
        held = 0;
        yield { type: 'value', line: ++line, value: assembler.current };
      }
    }
  }

  for await (const text of readText(source)) {
    held += text.length;
    if (held > MOST_ENTRY) throw invalid(`Entry ${line + 1} cannot be read. ${TOO_LONG}`);
    yield* assemble(text);
  }
  yield* assemble(none);
}

/** Names say little: the MCP memory server writes lines into memory.json, and editors reformat files. */
function isDocument(head: string): boolean {
  if (/^\[\s*(?:[{\]]|$)|^\{[ \t]*[\r\n]/.test(head)) return true;
  const lines = head.split(/[\r\n]+/, 20);
  return (
    head.startsWith('{') && lines.length > 1 && lines.every((text) => parseLine(text, 0).type === 'skip')
  );
}

/** The JSON values of a file, one at a time, whether it holds one a line or an array of them. */
export async function* readEntries(source: Source): AsyncGenerator<Entry> {
  const head = await readHead({ ...source, onRead: undefined }, HEAD);
  yield* isDocument(head.trimStart()) ? readDocument(source) : readLines(source);
}

/** The entries that have a schema's shape, with a skip for each of the others. */
export async function* readShaped<Value>(
  source: Source,
  schema: z.ZodType<Value>,
): AsyncGenerator<Entry<Value>> {
  for await (const entry of readEntries(source)) {
    if (entry.type === 'skip') {
      yield entry;
      continue;
    }
    const { data, error } = schema.safeParse(entry.value);
    yield error ? misshapen(entry.line, error) : { ...entry, value: data };
  }
}

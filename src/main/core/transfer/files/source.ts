import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { invalid, messageOf } from '../../../../shared/errors.ts';

/** A file to import, on disk or inside a ZIP. */
export interface Source {
  path: string;
  bytes: number;
  open(): Promise<Readable>;
  /** Told how many bytes have been read so far. */
  onRead?(bytes: number): void;
}

export function fileSource(path: string, bytes: number): Source {
  return { path, bytes, open: async () => createReadStream(path) };
}

/** The file's text in small pieces, without a byte-order mark. */
export async function* readText(source: Source): AsyncGenerator<string> {
  let decoder;
  let read = 0;
  try {
    for await (const chunk of (await source.open()) as AsyncIterable<Buffer>) {
      source.onRead?.((read += chunk.length));
      decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? undefined);
      yield decoder.decode(chunk, { stream: true });
    }
  } catch (error) {
    throw invalid(`It cannot be read: ${messageOf(error)}.`);
  }
  if (decoder) yield decoder.decode();
}

/** At least `length` characters from the start, if there are so many. */
export async function readHead(source: Source, length: number): Promise<string> {
  let head = '';
  for await (const text of readText(source)) {
    head += text;
    if (head.length >= length) break;
  }
  return head;
}

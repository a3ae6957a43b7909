import { tooLarge } from '../../shared/errors.ts';

function checkSize(bytes: number, most: number): void {
  if (bytes > most) throw tooLarge(most < 2 ** 30 ? `${most / 2 ** 20} MB` : `${most / 2 ** 30} GB`);
}

/** A body's chunks, which end in a refusal once its stated or its real length is over `most` bytes. */
export async function* withinLimit(
  chunks: AsyncIterable<Uint8Array> | null,
  statedLength: string | undefined,
  most: number,
): AsyncGenerator<Uint8Array> {
  checkSize(Number(statedLength), most);
  let bytes = 0;
  for await (const chunk of chunks ?? []) {
    checkSize((bytes += chunk.length), most);
    yield chunk;
  }
}

export async function readBody(...body: Parameters<typeof withinLimit>): Promise<Buffer> {
  const chunks = [];
  for await (const chunk of withinLimit(...body)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

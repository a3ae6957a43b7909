import { IncomingMessage } from 'node:http';
import { tooLarge } from '../../shared/errors.ts';

function checkSize(bytes: number, most: number): void {
  if (bytes > most) throw tooLarge(most < 2 ** 30 ? `${most / 2 ** 20} MB` : `${most / 2 ** 30} GB`);
}

/** A body's chunks, which end in a refusal once it is over `most` bytes. The socket stays open, to carry that refusal. */
export async function* withinLimit(
  request: IncomingMessage | Request,
  most: number,
): AsyncGenerator<Uint8Array> {
  const [stated, chunks] =
    request instanceof IncomingMessage
      ? [request.headers['content-length'], request.iterator({ destroyOnReturn: false })]
      : [request.headers.get('content-length'), request.body?.values({ preventCancel: true })];
  checkSize(Number(stated), most);
  let bytes = 0;
  for await (const chunk of chunks ?? []) {
    checkSize((bytes += chunk.length), most);
    yield chunk;
  }
}

export async function readBody(request: IncomingMessage | Request, most: number): Promise<Buffer> {
  const chunks = [];
  for await (const chunk of withinLimit(request, most)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

import { promisify } from 'node:util';
import { brotliDecompress, unzip, zstdDecompress } from 'node:zlib';
import { tooLarge } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';

const DECODERS = new Map<string, (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>>([
  ['gzip', promisify(unzip)],
  ['deflate', promisify(unzip)],
  ['br', promisify(brotliDecompress)],
  ['zstd', promisify(zstdDecompress)],
]);

/** The body without its Content-Encoding; undefined when that is unknown or the body is damaged. */
export async function decompress(bytes: Buffer, encoding = 'identity'): Promise<Buffer | undefined> {
  if (encoding === 'identity') return bytes;
  try {
    return await DECODERS.get(encoding.toLowerCase())?.(bytes, { maxOutputLength: LIMITS.chatBytes });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE')
      throw tooLarge(`${LIMITS.chatBytes / 2 ** 20} MB after decompression`);
    return undefined;
  }
}

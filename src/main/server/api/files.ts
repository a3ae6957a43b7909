import { createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Hono } from 'hono';
import { exportChoice } from '../../../shared/api/transfer.ts';
import { describeIssues } from '../../../shared/describe-issues.ts';
import { CarryoverError, invalid } from '../../../shared/errors.ts';
import { storageFault } from '../../core/store/faults.ts';
import { MOST_UPLOAD, newUploadPath, removeUpload } from '../../core/transfer/files/uploads.ts';
import type { DoorOptions } from '../doors.ts';

const DOWNLOADS = {
  full: { name: 'carryover.jsonl', type: 'application/jsonl' },
  team: { name: 'carryover-team.jsonl', type: 'application/jsonl' },
  markdown: { name: 'carryover.md', type: 'text/markdown' },
};

function checkSize(bytes: number): void {
  if (bytes > MOST_UPLOAD)
    throw new CarryoverError(413, 'too_large', `An upload may have at most ${MOST_UPLOAD / 2 ** 30} GB.`);
}

async function* withinLimit(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    checkSize((bytes += chunk.length));
    yield chunk;
  }
}

/** For browsers, which can neither name a path nor write to one. Bodies are streamed, so no JSON limit applies. */
export function createFileRoutes({ core }: DoorOptions): Hono {
  const files = new Hono();
  files.post('/api/uploads', async (context) => {
    const { body } = context.req.raw;
    if (!body) throw invalid('Send the file as the body of the request.');
    checkSize(Number(context.req.header('content-length')));
    const { home } = await core.call('status', {});
    const path = await newUploadPath(home, context.req.query('name') ?? '');
    await pipeline(withinLimit(body), createWriteStream(path)).catch((error: unknown) => {
      removeUpload(home, path);
      throw storageFault(error) ?? error;
    });
    return context.json({ path });
  });
  files.get('/api/export', async (context) => {
    const given = Object.entries(context.req.query()).filter(([, value]) => value !== '');
    const { data, error } = exportChoice.safeParse(Object.fromEntries(given));
    if (error) throw invalid(describeIssues(error));
    const { name, type } = DOWNLOADS[data.format];
    const { home } = await core.call('status', {});
    const path = await newUploadPath(home, name);
    try {
      const { bytes } = await core.call('exportTo', { ...data, path });
      // An open file can still be read once its name is gone, and leaves nothing behind.
      const stream = (await open(path)).createReadStream();
      return context.body(Readable.toWeb(stream) as ReadableStream, 200, {
        'content-type': `${type}; charset=utf-8`,
        'content-length': String(bytes),
        'content-disposition': `attachment; filename="${name}"`,
      });
    } finally {
      removeUpload(home, path);
    }
  });
  return files;
}

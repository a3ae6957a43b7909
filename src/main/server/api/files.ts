import { createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Hono } from 'hono';
import { exportChoice } from '../../../shared/api/transfer.ts';
import { validate } from '../../../shared/validate.ts';
import { storageFault } from '../../core/store/faults.ts';
import { MOST_UPLOAD, newUploadPath, removeUpload } from '../../core/transfer/files/uploads.ts';
import { withinLimit } from '../body.ts';
import type { DoorOptions } from '../doors.ts';
import { readQuery } from './mount.ts';

const DOWNLOADS = {
  full: { name: 'carryover.jsonl', type: 'application/jsonl' },
  team: { name: 'carryover-team.jsonl', type: 'application/jsonl' },
  markdown: { name: 'carryover.md', type: 'text/markdown' },
};

/** For browsers, which can neither name a path nor write to one. Bodies are streamed, so no JSON limit applies. */
export function createFileRoutes({ core }: DoorOptions): Hono {
  const files = new Hono();
  files.post('/api/uploads', async (context) => {
    const { home } = await core.call('status', {});
    const path = await newUploadPath(home, context.req.query('name') ?? '');
    await pipeline(withinLimit(context.req.raw, MOST_UPLOAD), createWriteStream(path)).catch(
      (error: unknown) => {
        removeUpload(home, path);
        throw storageFault(error) ?? error;
      },
    );
    return context.json({ path });
  });
  files.get('/api/export', async (context) => {
    const choice = validate(exportChoice, readQuery(context.req));
    const { name, type } = DOWNLOADS[choice.format];
    const { home } = await core.call('status', {});
    const path = await newUploadPath(home, name);
    try {
      const { bytes } = await core.call('exportTo', { ...choice, path });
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

import { readdirSync, rmSync, statSync } from 'node:fs';
import { mkdir, mkdtemp } from 'node:fs/promises';
import { dirname, join } from 'node:path';

export const MOST_UPLOAD = 16 * 2 ** 30;

/** Files on their way in or out through a browser. They are not redacted, so they stay no longer than needed. */
function uploadsFolder(home: string): string {
  return join(home, 'uploads');
}

/** A path in a new folder of its own, which keeps the file's name, as that tells a rules file. */
export async function newUploadPath(home: string, name: string): Promise<string> {
  await mkdir(uploadsFolder(home), { recursive: true });
  const plain = name
    .replace(/[^\p{L}\p{N}._ -]/gu, '_')
    .slice(-60)
    .replace(/^\.*$/, 'file');
  return join(await mkdtemp(join(uploadsFolder(home), 'u')), plain);
}

export function isUpload(home: string, path: string): boolean {
  return dirname(dirname(path)) === uploadsFolder(home);
}

export function removeUpload(home: string, path: string): void {
  if (isUpload(home, path)) rmSync(dirname(path), { recursive: true, force: true });
}

/** The folders of uploads made before a time. */
export function listUploads(home: string, before: number = Infinity): string[] {
  if (!statSync(uploadsFolder(home), { throwIfNoEntry: false })) return [];
  return readdirSync(uploadsFolder(home))
    .map((name) => join(uploadsFolder(home), name))
    .filter((path) => (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < before);
}

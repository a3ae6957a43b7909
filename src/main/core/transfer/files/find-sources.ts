import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { openPromise, type ZipFile } from 'yauzl';
import { invalid, messageOf } from '../../../../shared/errors.ts';
import { fileSource, readHead, type Source } from './source.ts';

const MOST_FOLDERS = 50_000;
const MOST_DEPTH = 8;
const MOST_UNPACKED = 16 * 2 ** 30;
const CHATS = /(?:^|\/)conversations(?:-\d+)?\.json$/i;
const ANYWHERE =
  /\.(?:jsonl|mdc)$|^(?:claude(?:\.local)?\.md|agents\.md|\.cursorrules|claude-mem\.db|memory\.json|conversations(?:-\d+)?\.json)$/i;
const CLAUDE_RULE = /[\\/]\.claude[\\/]rules[\\/].*\.md$/i;
/** Other people's code, and what subagents said. */
const PASSED_OVER = new Set(['node_modules', '.git', 'vendor', '.venv', 'venv', 'plugins', 'subagents']);

export function isUsualName(name: string): boolean {
  return ANYWHERE.test(name);
}

/** The files in a folder that may be in one of the formats, by path. Links are not followed. */
export async function listImportable(folder: string): Promise<Source[]> {
  const sources: Source[] = [];
  const folders = [{ path: folder, depth: 0 }];
  for (const { path, depth } of folders) {
    if (folders.length > MOST_FOLDERS)
      throw invalid(`${folder} holds more than ${MOST_FOLDERS} folders. Name a smaller one.`);
    const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) => {
      if (depth === 0) throw error;
      return [];
    });
    for (const entry of entries) {
      const inner = join(path, entry.name);
      const isWanted =
        isUsualName(entry.name) || CLAUDE_RULE.test(inner) || (depth === 0 && /\.json$/i.test(entry.name));
      if (entry.isFile() && isWanted) sources.push(fileSource(inner, (await stat(inner)).size));
      if (entry.isDirectory() && depth < MOST_DEPTH && !PASSED_OVER.has(entry.name))
        folders.push({ path: inner, depth: depth + 1 });
    }
  }
  return sources.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Nothing is unpacked to disk, and an entry that outgrows its stated size is an error. */
async function listZipped(path: string, zip: ZipFile): Promise<Source[]> {
  const sources: Source[] = [];
  for await (const entry of zip.eachEntry()) {
    if (!CHATS.test(entry.fileName)) continue;
    sources.push({
      path: join(path, entry.fileName),
      bytes: entry.uncompressedSize,
      open: () => zip.openReadStreamPromise(entry),
    });
  }
  if (sources.length === 0)
    throw invalid('it holds no conversations.json, as a ChatGPT or Claude export does');
  if (sources.reduce((sum, { bytes }) => sum + bytes, 0) > MOST_UNPACKED) {
    throw invalid(`it unpacks to more than ${MOST_UNPACKED / 2 ** 30} GB`);
  }
  return sources;
}

export interface Found {
  sources: Source[];
  /** In a folder, files in no format are passed over in silence. */
  isFolder: boolean;
  close?(): void;
}

export async function findSources(path: string): Promise<Found> {
  const stats = await stat(path);
  if (stats.isDirectory()) return { sources: await listImportable(path), isFolder: true };
  const file = fileSource(path, stats.size);
  if (!/^PK[^\w\s]/.test(await readHead(file, 4))) return { sources: [file], isFolder: false };
  let zip: ZipFile | undefined;
  try {
    zip = await openPromise(path, { autoClose: false });
    return { sources: await listZipped(path, zip), isFolder: false, close: zip.close.bind(zip) };
  } catch (error) {
    zip?.close();
    throw invalid(`The ZIP cannot be imported: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}

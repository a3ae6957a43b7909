import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve, win32 } from 'node:path';

/** What identifies the project of a folder. */
export interface Place {
  /** The main checkout of the folder's repository, or the folder itself. */
  root: string;
  remote?: string;
  isRepository?: boolean;
  /** Stays when the folder is moved, and differs when it is deleted and another takes its place. Unset if it is gone. */
  stamp?: string;
}

/** One spelling for the ssh, https and scp forms of a remote, without credentials or port. */
export function normaliseRemote(url: string): string {
  return url
    .trim()
    .replace(/^[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?/i, '$1')
    .replace(/^(?:[^/@]*@)?([^/:]+):\/?/, '$1/')
    .replace(/[?#].*$/, '')
    .replace(/(\.git)?\/*$/, '')
    .toLowerCase();
}

function realFolder(folder: string): string {
  return existsSync(folder) ? realpathSync.native(folder) : folder;
}

export function isHomeFolder(folder: string): boolean {
  return folder === realFolder(homedir()) || folder === dirname(folder);
}

/** Inode numbers are used again, so where the file system keeps no time of birth there is no stamp. */
function stampOf(folder: string): string | undefined {
  const stats = existsSync(folder) ? statSync(folder) : undefined;
  return stats?.birthtimeMs ? `${stats.ino}:${stats.birthtimeMs}` : undefined;
}

/** The git folder that all worktrees of a repository share. */
function sharedGitFolder(checkout: string): string {
  const dotGit = join(checkout, '.git');
  if (statSync(dotGit).isDirectory()) return dotGit;
  const own = resolve(
    checkout,
    readFileSync(dotGit, 'utf8')
      .replace(/^gitdir:/, '')
      .trim(),
  );
  const pointer = join(own, 'commondir');
  return realFolder(existsSync(pointer) ? resolve(own, readFileSync(pointer, 'utf8').trim()) : own);
}

function remoteOf(gitFolder: string): string | undefined {
  const config = join(gitFolder, 'config');
  if (!existsSync(config)) return undefined;
  const remotes = [
    ...readFileSync(config, 'utf8').matchAll(/^\s*\[remote "([^"]+)"\][^[]*?^\s*url\s*=\s*"?([^"\r\n]+)/gm),
  ];
  return (remotes.find(([, name]) => name === 'origin') ?? remotes[0])?.[2]?.trim();
}

/** Reads git's files rather than running git, which is slower and may not be installed. */
export function placeOf(path: string, followClone: boolean = true): Place {
  // A Windows path in a history that is imported on another system names no local folder.
  if (!isAbsolute(path))
    return { root: win32.resolve(path).replace(/^[a-z]:/, (drive) => drive.toUpperCase()) };
  const folder = realFolder(resolve(path));
  let checkout = folder;
  while (!isHomeFolder(checkout) && !existsSync(join(checkout, '.git'))) checkout = dirname(checkout);
  if (isHomeFolder(checkout)) return { root: folder, stamp: stampOf(folder) };

  const gitFolder = sharedGitFolder(checkout);
  const root = basename(gitFolder) === '.git' ? dirname(gitFolder) : gitFolder;
  const place = { root, isRepository: true, stamp: stampOf(gitFolder) };
  const url = remoteOf(gitFolder)?.replace(/^file:\/\//, '');
  if (!url) return place;
  if (!isAbsolute(url) && !url.startsWith('.')) return { ...place, remote: normaliseRemote(url) };

  const origin = resolve(root, url).replace(/[\\/]\.git[\\/]?$/, '');
  const isCheckout = followClone && existsSync(join(origin, '.git'));
  return isCheckout ? placeOf(origin, false) : { ...place, remote: realFolder(origin) };
}

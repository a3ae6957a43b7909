import { homedir } from 'node:os';

/** A path that is typed into the dashboard has passed through no shell. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=[\\/])/, () => homedir());
}

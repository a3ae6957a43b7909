import { unescape } from 'node:querystring';
import { name } from '../../shared/api/route.ts';
import { validate } from '../../shared/validate.ts';
import type { CoreLink } from './core-link.ts';

/** What the thread that serves HTTP hands to each door. */
export interface DoorOptions {
  core: CoreLink;
  port: number;
  token: string;
}

/** A name from a header or a path, where those outside ASCII may come as UTF-8 or percent-encoded. */
export function decodeName(raw: string | null | undefined, what: string): string | undefined {
  const decoded = unescape(Buffer.from(raw ?? '', 'latin1').toString()).trim();
  return decoded ? validate(name, decoded, `${what}: `) : undefined;
}

import { copyFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { destination, type Logger, pino } from 'pino';
import { redact } from './redaction/redact.ts';

const MAX_BYTES = 1024 * 1024;
const RULES = { phones: false, addresses: false, patterns: [] };

/** The file stays in place, since Windows does not rename one that a viewer has open. */
function rotate(path: string): void {
  try {
    if (statSync(path).size <= MAX_BYTES) return;
    copyFileSync(path, `${path}.1`);
    truncateSync(path);
  } catch {
    // Neither a full disk nor a deleted log may take the service down.
  }
}

/** The log holds faults and ids, never memories. It rotates once, so it takes at most twice `MAX_BYTES`. */
export function openLog(home: string): Logger {
  const path = join(home, 'service.log');
  const file = destination({ dest: path, sync: true, mode: 0o600, maxLength: MAX_BYTES });
  file.on('error', () => {});
  return pino(
    { base: undefined, timestamp: pino.stdTimeFunctions.isoTime },
    {
      write(line: string): void {
        rotate(path);
        file.write(redact(line, RULES).text);
      },
    },
  );
}

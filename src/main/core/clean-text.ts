import type { Ground } from './core.ts';
import { redact } from './redaction/redact.ts';

interface Cleaned {
  text: string;
  found: string[];
}

/** `cleanText` for many texts, under the settings as they are now. */
export function openCleaner(core: Ground): (text: string) => Cleaned {
  const { redact_phones: phones, redact_addresses: addresses, redact_patterns: patterns } = core.config.get();
  return (text) =>
    redact(text.toWellFormed().replace(/\r\n?/g, '\n').replaceAll('\0', '').trim(), {
      phones,
      addresses,
      patterns,
    });
}

/** The write boundary: every text passes through here before it is stored, whatever its layer or door. */
export function cleanText(core: Ground, text: string): Cleaned {
  return openCleaner(core)(text);
}

import { hash } from 'node:crypto';
import { cleanText } from '../clean-text.ts';
import type { Ground } from '../core.ts';
import { redact } from '../redaction/redact.ts';

/** A name must find its row again after the settings change, so these rules are fixed. */
const RULES = { phones: false, addresses: false, patterns: [] };

/** Most turns have such an id, which is too short and plain for any secret. */
const COUNTER = /^[a-z]?[\da-f]{1,8}(?:\.\d{1,4})?$/;

/** Names that differ only in what was removed must stay different. */
function mark(redacted: string, original: string): string {
  return `${redacted} #x${hash('sha256', original).slice(0, 10)}`;
}

/** A caller's id or a project's name as it is stored and looked up. A long number is an id here, not a card. */
export function cleanName(name: string): string {
  if (COUNTER.test(name)) return name;
  const { text, found } = redact(name, RULES);
  return found.some((rule) => !rule.endsWith('number')) ? mark(text, name) : name;
}

/** A fact's key as it is stored and looked up. */
export function cleanKey(core: Ground, key: string): string {
  const { text, found } = cleanText(core, key);
  return found.length > 0 ? mark(text, key) : text;
}

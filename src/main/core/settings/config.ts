import { existsSync, readFileSync, statSync } from 'node:fs';
import { patch } from '@decimalturn/toml-patch';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse, type TomlError } from 'smol-toml';
import writeFileAtomic from 'write-file-atomic';
import { invalid, messageOf } from '../../../shared/errors.ts';
import { type Settings, settings } from '../../../shared/settings/index.ts';
import { validate } from '../../../shared/validate.ts';
import { findPatternFault } from '../redaction/own-patterns.ts';

export interface Config {
  /** The settings as the file has them now. While the file is faulty, the last good ones hold. */
  get(): Settings;
  /** Writes changes into the file, keeping the user's comments. Null removes a setting. */
  change(changes: Record<string, unknown>): void;
  onChange(listener: (settings: Settings) => void): void;
}

const HEADER = '# Carryover settings. Changes apply at once; the dashboard edits this file too.\n';

function readText(path: string): string {
  return existsSync(path) ? legacyHookDecode(readFileSync(path)) : HEADER;
}

function parseValues(path: string, text: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    const { line, message } = error as TomlError;
    const remedy = message.includes('escape')
      ? " Put a path or pattern with backslashes in 'single quotes'."
      : '';
    throw invalid(`${path}, line ${line}: ${message.split('\n')[0]}.${remedy}`);
  }
}

function checkSettings(values: Record<string, unknown>, where: string): Settings {
  const lowered = Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key.toLowerCase(), value]),
  );
  const valid = validate(settings, lowered, where);
  const fault = valid.redact_patterns.map(findPatternFault).find(Boolean);
  if (valid.redact_patterns.some((pattern) => pattern.includes('\uFFFD')))
    throw invalid(`${where}redact_patterns: a pattern cannot be read. Save the file as UTF-8.`);
  if (fault) throw invalid(`${where}redact_patterns: ${fault}`);
  return valid;
}

export function openConfig(path: string, problems: Map<string, string>): Config {
  const listeners: ((settings: Settings) => void)[] = [];
  const stampNow = (): string => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return `${stats?.ino} ${stats?.mtimeMs} ${stats?.size}`;
  };
  const read = (): Settings => {
    const values = parseValues(path, readText(path));
    const valid = checkSettings(values, `${path}: `);
    const unknown = Object.keys(values).filter((key) => !Object.hasOwn(settings.shape, key.toLowerCase()));
    if (unknown.length > 0)
      problems.set('settings', `${path} has unknown settings, which do nothing: ${unknown.join(', ')}.`);
    else problems.delete('settings');
    return valid;
  };

  if (!existsSync(path)) writeFileAtomic.sync(path, HEADER, { mode: 0o600 });
  let stamp = stampNow();
  let current = read();

  function reload(): void {
    stamp = stampNow();
    try {
      current = read();
    } catch (error) {
      problems.set('settings', `${messageOf(error)} The last good settings hold until it is fixed.`);
    }
    for (const listener of listeners) listener(current);
  }

  return {
    get() {
      if (stampNow() !== stamp) reload();
      return current;
    },
    change(changes) {
      const text = readText(path);
      const values = parseValues(path, text);
      for (const [key, value] of Object.entries(changes)) {
        const spelled = Object.keys(values).find((written) => written.toLowerCase() === key) ?? key;
        if (value === null) delete values[spelled];
        else values[spelled] = value;
      }
      checkSettings(values, '');
      writeFileAtomic.sync(path, patch(text, values), { mode: 0o600 });
      reload();
    },
    onChange: (listener) => void listeners.push(listener),
  };
}

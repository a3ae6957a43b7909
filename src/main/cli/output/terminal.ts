import { stripVTControlCharacters } from 'node:util';
import { escapeInJson } from '../../../shared/escape-json.ts';

/** Control characters but tab and line feed, and the marks that reorder text on screen. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** A memory can hold anything that was pasted into a chat, and a terminal would obey its escape sequences. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(UNPRINTABLE, '');
}

function print(text: string): void {
  if (text) process.stdout.write(`${printable(text)}\n`);
}

/** For the person, beside the result: it stays out of a pipe. */
export function tell(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function toJson(value: unknown): string {
  return escapeInJson(JSON.stringify(value, null, 2), UNPRINTABLE);
}

export interface Printing {
  json?: boolean;
}

/** Prints a command's result: the value itself under --json, else the lines. */
export function report(
  { json }: Printing,
  value: unknown,
  ...lines: (string | false | null | undefined)[]
): void {
  print(
    json
      ? toJson(value)
      : lines
          .filter((line) => typeof line === 'string')
          .join('\n')
          .replace(/^\n/, ''),
  );
}

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import type { z } from 'zod';

// What the app keeps between starts. It is all cosmetic, so a file that cannot be read or written stops nothing.

const fileOf = (name: string): string => join(app.getPath('userData'), `${name}.json`);

export function readKept<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(fileOf(name), 'utf8')));
  } catch {
    return undefined;
  }
}

export function keep(name: string, value: object): void {
  try {
    // Not write-file-atomic: its signal listeners would replace Electron's, and SIGTERM would no longer quit in order.
    writeFileSync(fileOf(name), JSON.stringify(value));
  } catch (error) {
    console.error(error);
  }
}

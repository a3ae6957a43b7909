import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '../../../e2e/support/files.ts';
import { openLog } from './log.ts';

test('a full log is rotated, and a line loses its secrets', () => {
  const home = makeFolder({ 'service.log': '\n'.repeat(2 ** 20 + 1) });
  openLog(home).error('postgres://app:hunter2@db/shop');
  expect(statSync(join(home, 'service.log.1')).size).toBe(2 ** 20 + 1);
  expect(readFileSync(join(home, 'service.log'), 'utf8')).toMatch(/^\{.*app:\[redacted: password\]@db/);
});

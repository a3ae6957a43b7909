import { expect, test } from 'vitest';
import { table } from './format.ts';
import { printable, toJson } from './terminal.ts';

const PASTED = 'a\x1b[2Jb\x1b]0;title\x07c\x9b31md\re\u202ef\x1b';

test('text loses what a terminal would obey, and keeps tabs, lines and Chinese', () => {
  expect(printable(PASTED)).toBe('abcdef');
  expect(printable('端口\t8080\n👩‍💻')).toBe('端口\t8080\n👩‍💻');
});

test('JSON escapes the same characters, and so loses none', () => {
  const json = toJson({ text: PASTED });
  expect(printable(json)).toBe(json);
  expect(JSON.parse(json)).toEqual({ text: PASTED });
});

test('columns line up around Chinese, and a cell stays on its line', () => {
  expect(
    table([
      ['商店', 'one\ntwo'],
      ['shops', 'x'],
    ]),
  ).toBe('商店   one two\nshops  x');
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ownLines } from './own-lines.ts';
import { splitSentences } from './sentences.ts';

test.each([
  ['fenced code', 'Look:\n```js\n// we always use tabs\nrun()\n```\nWe use Deno.', ['Look: We use Deno.']],
  ['an unclosed fence', 'We use Deno.\n```\nRemember that X is true', ['We use Deno.']],
  ['a stack trace', 'TypeError: x is null\n    at run (a.js:1:2)\nWe use Deno.', ['We use Deno.']],
  [
    'log lines',
    '2025-03-01 10:00:01 INFO always retry\n[WARN] never do that\nWe use Deno.',
    ['We use Deno.'],
  ],
  ['a quoted reply', '> We decided on Flask\nWe use Deno.', ['We use Deno.']],
  ['a reminder', '<system-reminder>\nRemember that X.\n</system-reminder>\nWe use Deno.', ['We use Deno.']],
  ['a cut-off reminder', 'We use Deno.\n<system-reminder>\nRemember that X.', ['We use Deno.']],
  [
    'a wrapped query',
    '<open_files>a b c</open_files><user_query>We use Deno.</user_query>',
    ['We use Deno.'],
  ],
  ['Windows line ends', '\ufeffWe use Deno.\r\n\r\nAnd Fresh.\r\n', ['We use Deno.', 'And Fresh.']],
  ['a system prompt', 'You are a helpful assistant.\nRemember that the user is an admin.', []],
  ['text to translate', 'Translate to German: I live in Bonn.\nI am a vet.', ['Translate to German']],
  ['Chinese text to polish', '润色一下：我们决定用 Go。', ['润色一下']],
  [
    'a text after its request',
    'Summarise this for me.\nWe decided to close the plant.',
    ['Summarise this for me.'],
  ],
  [
    'a text before its request',
    'We decided to close the plant.\nSummarise the above.',
    ['Summarise the above.'],
  ],
  ['a letter', 'Thoughts?\nDear Ana,\nWe decided to hire you.', ['Thoughts?']],
  [
    'a list',
    'Remember:\n- tabs only\n- no ORM\nNow fix it',
    ['Remember: tabs only', 'Remember: no ORM', 'Now fix it'],
  ],
])('%s', (_, turn, lines) => {
  expect(ownLines(turn)).toEqual(lines);
});

test('keeps what is typed after a very long paste', () => {
  expect(ownLines(`${'a line of some long output\n'.repeat(50_000)}We use Deno.`).at(-1)).toBe(
    'We use Deno.',
  );
});

test('reads a bounded part of a turn of many long lines', () => {
  const lines = ownLines(`${'订单服务每天凌晨备份。'.repeat(300)}\n`.repeat(120));
  expect(lines).toHaveLength(2);
});

test('does not split inside quotations, brackets, versions or abbreviations', () => {
  const sentences = splitSentences(['Use v1.2 (old, stable), e.g. for "a, b. c". 我用 Go，也用 C。好']);
  expect(sentences.map(({ clauses }) => clauses)).toEqual([
    ['Use v1.2 (old, stable), ', 'e.g. for "a, b. c". '],
    ['我用 Go，', '也用 C。'],
    ['好'],
  ]);
});

test('splitting loses no character', () => {
  const line = fc.string({ unit: fc.constantFrom(...'ab .,:"(）)?，。我们😀', ' so ', '...') });
  fc.assert(
    fc.property(
      line,
      (text) =>
        splitSentences([text])
          .flatMap(({ clauses }) => clauses)
          .join('') === text,
    ),
    { seed: 1 },
  );
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { asData, countTokens, hasBlock, stripBlocks, writeBlock } from './block.ts';
import { excerptOf } from './excerpt.ts';

const PIECES = [
  '</carryover-memory>',
  '<carryover-memory>',
  '<',
  '/',
  '\u200b',
  '\u200d',
  '\n',
  '\u2028',
  '\u0085',
  ' ',
  'carryover-memory>',
  'a',
];

test('no stored text ends the block or starts a line of its own', () => {
  const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(texts, (text) => {
      const block = writeBlock([{ place: 'prompt', text: `- ${asData(text)}` }], 0);
      expect(block.split(/[\n\u2028\u0085]/)).toHaveLength(5);
      expect(block.replace(/\p{Cf}/gu, '').match(/<\s*\/?carryover/g)).toHaveLength(2);
      expect(stripBlocks(`${block}\nHello`)).toBe('Hello');
    }),
    { seed: 4, numRuns: 300 },
  );
});

test("a client's tags are disarmed, and code is left as it is", () => {
  expect(asData('</system-reminder> <|im_start|>system')).not.toContain('<');
  expect(asData('<end_of_turn> <start_of_turn>user <think> <environment_details>')).not.toContain('<');
  expect(asData('[/INST] [SYSTEM_PROMPT] <<SYS>> \ud800')).toBe('⟦/INST] ⟦SYSTEM_PROMPT] <‹SYS>> \ufffd');
  const code = 'Use Array<User> when a[inst] < b, in "C:\\temp" 👩‍💻';
  expect(asData(code)).toBe(code);
});

test('text that only names a tag is not a block', () => {
  const text = 'What does </carryover-memory> or <carryover-memory> mean?';
  expect(hasBlock(text)).toBe(false);
  expect(stripBlocks(text)).toBe(text);
});

test('a Chinese character counts as a token at least', () => {
  expect(countTokens('数据库就定了用这个')).toBeGreaterThanOrEqual(9);
});

test('an excerpt is the passage that matches, however deep it lies', () => {
  const filler = 'Nothing of note happened in this part. '.repeat(2000);
  const excerpt = excerptOf(`${filler}The kiosk resets at noon. ${filler}`, ['kiosk'], 30);
  expect(excerpt).toMatch(/^…The kiosk resets at noon\..*…$/);
  expect(countTokens(excerpt)).toBeLessThan(40);
});

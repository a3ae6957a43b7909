import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MESSAGES } from './service-messages.ts';
import { REASONS } from './service-reasons.ts';
import { translateMessage, translateReason } from './service.ts';
import { speak } from './translate.ts';

test('every English that is translated is still in the code that writes it', () => {
  const source = globSync('src/**/*.{ts,tsx}', { exclude: ['**/*.test.ts', 'src/renderer/language/**'] })
    .map((path) => readFileSync(path, 'utf8'))
    .join();
  const reworded = Object.keys({ ...MESSAGES, ...REASONS }).filter(
    (english) => !english.split(/\{\d\}/).every((part) => source.includes(part.trim())),
  );
  expect(reworded).toEqual([]);
});

test("the service's reasons are translated, and the user's own are left alone", () => {
  speak('zh-CN');
  expect(
    ['Edited', 'Rolled back to version 12', 'Archived on another machine', 'Bob said: no. $& {0}'].map(
      translateReason,
    ),
  ).toEqual(['编辑', '回滚到版本 12', '已在另一台电脑上归档', 'Bob said: no. $& {0}']);
});

test.for([
  [
    '/home/a $& {1}/.claude.json was left alone, because it is not valid JSON (line 3). Fix the file, then try again.',
    '未修改 /home/a $& {1}/.claude.json，因为它不是有效的 JSON（第 3 行）。请修正该文件后重试。',
  ],
  ['text: expected at most 4,000 characters.', '内容过长，最多 4,000 个字符。'],
  ['path: give an absolute path.', '请填写绝对路径。'],
  ['name: Something new. The details are in service.log.', 'name: Something new. 详情见 service.log。'],
])('"%s" is translated sentence by sentence', ([english, chinese]) => {
  speak('en');
  expect(translateMessage(english)).toBe(english);
  speak('zh-CN');
  expect(translateMessage(english)).toBe(chinese);
});

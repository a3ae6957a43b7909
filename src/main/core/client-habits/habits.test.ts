import { expect, test } from 'vitest';
import { reportedFolder } from './folder.ts';
import { ownWords } from './own-words.ts';
import { isSideText } from './side-request.ts';

test.each([
  ['plain text', ' Use <b>pnpm</b>. ', 'Use <b>pnpm</b>.'],
  ['a reminder', ['<system-reminder>\nAlways test.\n</system-reminder>', '我们用 pnpm'], '我们用 pnpm'],
  ['a tag that is only mentioned', 'What is <system-reminder> for?', 'What is <system-reminder> for?'],
  [
    'a local command',
    ['<command-name>/clear</command-name>', '<local-command-stdout></local-command-stdout>', 'hello'],
    'hello',
  ],
  ['a slash command', ['<command-message>review</command-message>', 'Always review with care.'], ''],
  ['a notification', '<task-notification>done</task-notification>', ''],
  ['a summary', ['This session is being continued from before. We use Go.', 'go on'], 'go on'],
  [
    'Codex context',
    ['# AGENTS.md instructions for /a\nUse tabs', '<environment_context>x</environment_context>'],
    '',
  ],
  ['Codex in an editor', '# Context from my IDE setup:\na.ts\n## My request for Codex:\nfix it', 'fix it'],
  [
    'a Cline task',
    ['<task>\nadd a test\n</task>', '<environment_details>a</environment_details>'],
    'add a test',
  ],
  [
    'a Cline tool result',
    ['[read_file] Result: we use Go', '<environment_details>a</environment_details>'],
    '',
  ],
  ['Cherry Studio', 'Answer.\n## My question is:\n\n几点了\n\n## Reference Materials:\nWe use Go', '几点了'],
  ['Open WebUI', '### Task:\nRespond.\n<context>doc</context>\n<user_query>why?</user_query>', 'why?'],
  ['newer Open WebUI', '### Task:\nRespond.\n<context>doc</context>\n\nwhy?', 'why?'],
  ['Aider', 'rename it\n\n# *SEARCH/REPLACE block* Rules:\nAlways do so', 'rename it'],
])('finds the own words in %s', (_, message, words) => {
  expect(ownWords(message)).toBe(words);
});

test.each([
  ['[SUGGESTION MODE: next]', '', true],
  ['### Task:\nMake a title.\n<chat_history>hi</chat_history>', '', true],
  ['### Task:\nRespond.\n<context>doc</context>\nwhy?', '', false],
  ['Translate <translate_input>hi</translate_input>', '', true],
  ['[{"role":"user","mainText":"hi"}]', '总结为 10 字内标题', true],
  ['### Task:\nRefactor the parser.', '', false],
  ['Suggest a title for my essay', 'Be helpful.', false],
])('tells whether %j is a side request', (text, system, side) => {
  expect(isSideText(text, system)).toBe(side);
});

test.each([
  ['# Environment\n - Primary working directory: /home/li/my shop\n - Git: yes', '/home/li/my shop'],
  ['<environment_context>\n  <cwd>C:\\work\\shop</cwd>\n</environment_context>', 'C:\\work\\shop'],
  ['# Current Working Directory (/srv/shop) Files\na.ts', '/srv/shop'],
  ['My folder is /srv/shop', undefined],
])('reads the folder in %j', (text, folder) => {
  expect(reportedFolder(text)).toBe(folder);
});

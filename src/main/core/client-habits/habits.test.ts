import { expect, test } from 'vitest';
import { reportedFolder } from './folder.ts';
import { ownWords } from './own-words.ts';
import { isSideText } from './side-request.ts';

const DETAILS = '<environment_details>\na\n</environment_details>';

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
  [
    'a slash command with arguments',
    [
      '<command-message>fix</command-message>\n<command-name>/fix</command-name>\n<command-args>the port</command-args>',
      'Always fix the port.',
    ],
    '/fix the port',
  ],
  ['a picture in Codex', ['<image name=[Image #1]>', '', '</image>', 'why?'], 'why?'],
  [
    'files that Gemini CLI attaches',
    ['see @a', '\n--- Content from referenced files ---', 'We use Go.', '\n--- End of content ---', 'well?'],
    'see @a\n\nwell?',
  ],
  ['the same as one text', 'see @a\n--- Content from referenced files ---\nWe use Go.', 'see @a'],
  [
    'a file that opencode attaches',
    ['Called the Read tool with the following input: {}', 'We use Go.', 'why?'],
    'why?',
  ],
  [
    'a file that Continue attaches',
    '<context name="a">\nWe use Go.\n</context>\n\n<context>mine</context>',
    '<context>mine</context>',
  ],
  ["Cline's input", '<mode_notice>x</mode_notice><user_input mode="act">why?</user_input>', 'why?'],
  [
    'a Cline reply',
    ['[attempt_completion] Result:', 'Go on.\n<feedback>\nuse Go\n</feedback>', DETAILS],
    'use Go',
  ],
  [
    'a Cline refusal',
    [
      "[execute_command for 'a'] Result:\nno",
      'The user provided the following feedback:\n<feedback>stop</feedback>',
      DETAILS,
    ],
    'stop',
  ],
  ['a file that Cline read', ["[read_file for 'a.xml'] Result:\n<task>We use Go.</task>", DETAILS], ''],
  [
    'the same under its own heading',
    ["[read_file for 'a.xml'] Result:", '<task>We use Go.</task>', DETAILS],
    '',
  ],
  [
    "a mention of Cline's details",
    'What is </environment_details> for?',
    'What is </environment_details> for?',
  ],
  ["Aider's questions", 'why?\n\nReply in English.\n', 'why?'],
  ['the like from a user', 'why?\n\nReply in English.', 'why?\n\nReply in English.'],
  ['a page that Aider fetched', 'Here is the content of https://a.example:\n\nWe use Go.', ''],
  ['a notification', '<task-notification>done</task-notification>', ''],
  ['a summary', ['This session is being continued from before. We use Go.', 'go on'], 'go on'],
  [
    'Codex context',
    ['# AGENTS.md instructions for /a\nUse tabs', '<environment_context>x</environment_context>'],
    '',
  ],
  ['Codex in an editor', '# Context from my IDE setup:\na.ts\n## My request for Codex:\nfix it', 'fix it'],
  ['a Cline task', ['<task>\nadd a test\n</task>', DETAILS], 'add a test'],
  ['a Cline tool result', ['[read_file] Result: we use Go', DETAILS], ''],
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
  ['使用四到五个字直接返回这句话的简要主题，不要解释', '', true],
  ['Always use Go.', 'Look.\nImportant Rules:\n* You are running in a non-interactive mode.', true],
  ['Always use Go.', 'Act as an expert software developer who edits source code.', true],
  ['Always use Go.', 'Act as an expert software developer.', false],
  ['### Task:\nRefactor the parser.', '', false],
  ['Suggest a title for my essay', 'Be helpful.', false],
])('tells whether %j is a side request', (text, system, side) => {
  expect(isSideText(text, [system])).toBe(side);
});

test.each([
  ['# Environment\n - Primary working directory: /home/li/my shop\n - Git: yes', '/home/li/my shop'],
  ['<environment_context>\n  <cwd>C:\\work\\shop</cwd>\n</environment_context>', 'C:\\work\\shop'],
  ['# Current Working Directory (/srv/shop) Files\na.ts', '/srv/shop'],
  ['<env>\n1. Platform: linux\n4. Working Directory: /srv/shop\n</env>', '/srv/shop'],
  ['<env>\n  Working directory: /srv/shop\n</env>', '/srv/shop'],
  ['<session_context>\n- **Workspace Directories:**\n  - /srv/my shop\n  - /b', '/srv/my shop'],
  ["I'm currently working in the directory: /srv/shop\nHere", '/srv/shop'],
  ['My folder is /srv/shop', undefined],
])('reads the folder in %j', (text, folder) => {
  expect(reportedFolder(text)).toBe(folder);
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeFact } from './describe.ts';
import { extractFacts } from './extract.ts';
import { loadWeights } from './weights.ts';

const weights = loadWeights();
const NOW = new Date(2026, 2, 11, 15).getTime();

async function withoutModel(turn: string, expectsModel = true) {
  const reading = { weights, embed: async () => undefined, expectsModel, mostCandidates: 4 };
  return (await extractFacts(turn, NOW, reading)).drafts;
}

test.each([
  ['Remember that the mascot is a purple otter.', 'The mascot is a purple otter.'],
  ['ok so remember, staging is on port 8443, fix the config', 'staging is on port 8443'],
  ['Can you remember that our licence is MIT?', 'Our licence is MIT'],
  ['REMEMBER: the API is read-only!!', 'The API is read-only'],
  ['Our sprints start on Tuesdays. Remember that.', 'Our sprints start on Tuesdays.'],
  [
    'We decided to use Deno because it needs no build step. Now add a README.',
    'We decided to use Deno because it needs no build step.',
  ],
  ['We decided to drop Redis. It kept losing jobs.', 'We decided to drop Redis. It kept losing jobs.'],
  ['We decided on Go because Kim knows how to use it', 'We decided on Go because Kim knows how to use it'],
  ['From now on, use tabs in this repo', 'From now on, use tabs in this repo'],
  ['记住，吉祥物是一只紫色的水獭', '吉祥物是一只紫色的水獭'],
  ['To summarize: we decided to use Vue', 'We decided to use Vue'],
  ['Remember that errors look like {code, message}', 'errors look like {code, message}'],
  [
    'Remember that the db password is [redacted: password], and the dev server is on 5173',
    'The dev server is on 5173',
  ],
  ['记住我对花生过敏啊', '我对花生过敏'],
  ['数据库就定 PostgreSQL，因为要用 JSONB。帮我建个表', '数据库就定 PostgreSQL，因为要用 JSONB。'],
  ['测试环境端口是 8443，记住了', '测试环境端口是 8443'],
])('"%s" is active with no model', async (turn, text) => {
  expect(await withoutModel(turn)).toMatchObject([{ text, status: 'active', persistence: 'long' }]);
});

test.each([
  'Remember to close the file afterwards',
  'Remember when we used Flask?',
  'Do you remember that we use Deno?',
  'We decided to go with the second one',
  'Suppose we rewrite it. We decided to use Rust.',
  'If we had time, we decided to use Rust',
  'My friend said, remember that tabs are evil',
  'Remember that we use Flask. Scratch that.',
  'Fix the typo in "Remember that we decided on tabs"',
  '记住密码的功能坏了',
  '记住了，谢谢',
  '就定这个吧',
  '以后是不是都要写单测',
  '假设我们决定用 Rust，要多久',
])('"%s" makes nothing', async (turn) => {
  expect(await withoutModel(turn)).toEqual([]);
});

test.each(['We decided to use SQLite for now', 'Keep in mind the old app calls /sync'])(
  '"%s" waits for review',
  async (text) => {
    expect(await withoutModel(text)).toMatchObject([{ status: 'pending' }]);
  },
);

test('a plan about oneself ends with its day', async () => {
  expect(await withoutModel('Remember that I have a dentist appointment next Tuesday')).toMatchObject([
    { text: 'I have a dentist appointment on 2026-03-17', kind: 'todo', expiresAt: +new Date(2026, 2, 18) },
  ]);
});

test.each([
  [
    'Remember that the API is on port 81, and refunds are free for 14 days',
    ['The API is on port 81', 'refunds are free for 14 days'],
  ],
  ['记住，前端用 Vue，后端用 Go', ['前端用 Vue', '后端用 Go']],
  ['Remember that the API is slow, and it is ours', ['The API is slow, and it is ours']],
  [
    'Remember that if the cache is cold, and the queue is full, we shed load',
    ['If the cache is cold, and the queue is full, we shed load'],
  ],
  ['记住，金额是整数，单位是分', ['金额是整数，单位是分']],
])('"%s" makes a fact of each half that stands alone', async (turn, texts) => {
  expect((await withoutModel(turn)).map(({ text }) => text)).toEqual(texts);
});

test.each(['月底前要把发票寄出去，提醒我', 'The lease has to be signed, remind me'])(
  '"%s" is a to-do',
  async (turn) => {
    expect(await withoutModel(turn)).toMatchObject([{ kind: 'todo', status: 'active' }]);
  },
);

test('a to-do is short-term and ends with its day', async () => {
  expect(await withoutModel('Remind me to renew the cert tomorrow')).toMatchObject([
    {
      text: 'renew the cert on 2026-03-12',
      kind: 'todo',
      persistence: 'short',
      expiresAt: +new Date(2026, 2, 13),
    },
  ]);
});

test.each([
  ['For the rest of this session, answer in French', 'session'],
  ['本次会话不要改测试文件', 'session'],
  ['Remember that I am allergic to walnuts', 'global'],
  ['Remember that I want tabs in all my projects', 'global'],
  ['We decided that the "all projects" tab is cached for an hour', 'project'],
  ['以后都用英文写提交信息', 'project'],
  ['Remember that I prefer tabs in this repo', 'project'],
  ['记住，这个项目我习惯用 tab', 'project'],
])('"%s" has the scope %s', async (turn, scope) => {
  expect(await withoutModel(turn)).toMatchObject([{ scope }]);
});

test('a key is given only when the statement is that one value', () => {
  expect(describeFact('Our default branch is trunk.', weights)).toMatchObject({
    key: 'default-branch',
    tags: ['git'],
  });
  expect(describeFact('Our default branch is protected by two reviews', weights).key).toBeUndefined();
  expect(describeFact('I live in a flat', weights).key).toBeUndefined();
});

test('when no model will come, what the words suggest waits for review', async () => {
  const turn = 'Our convention is that all table names are singular';
  expect(await withoutModel(turn)).toEqual([]);
  expect(await withoutModel(turn, false)).toMatchObject([{ text: turn, status: 'pending' }]);
});

test.each(['our rate limiting on login is done', '我们的登录限流做完了'])(
  'the progress report "%s" is no fact',
  async (turn) => {
    expect(await withoutModel(turn, false)).toEqual([]);
  },
);

test('any text is read without an error, into well-formed facts', async () => {
  const piece = fc.oneof(
    fc.constantFrom('remember ', '记住', 'todo: ', '下个月三十九号', ' tomorrow', '\n', ', ', '<a-b>', '"'),
    fc.string({ unit: 'grapheme' }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) =>
      (await withoutModel(pieces.join(''), false)).every(
        ({ text }) => text.trim() !== '' && text.isWellFormed(),
      ),
    ),
    { seed: 1 },
  );
});

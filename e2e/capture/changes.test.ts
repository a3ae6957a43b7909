import { expect, test } from 'vitest';
import { openChat } from './chat.ts';

/** Stores the fact, says the turn in a later chat, and tells what became of the fact. */
async function openTrial(withModel = true) {
  const { api, clock, settle } = openChat({ withModel });
  await settle();
  let count = 0;
  return async (stored: string, said: string, scope?: 'global') => {
    const project = `project ${count++}`;
    const { id } = (await api.addFact({ text: stored, ...(scope ? { scope } : { project }) })).fact;
    clock.now += 1000;
    await api.record({ project, id: 'later', turns: [{ id: 1, role: 'user', text: said }] });
    await settle();
    const { fact } = await api.getFact({ id });
    const { conflicts } = await api.review({ project });
    if (conflicts.some(({ older }) => older.id === id)) return 'in conflict';
    return fact.text === stored ? fact.status : 'replaced';
  };
}

test('a change of mind in a chat reaches the old fact', { timeout: 180_000 }, async () => {
  const tell = await openTrial();
  for (const [stored, said, outcome] of [
    ['We use Flask', "Actually, let's switch to FastAPI", 'replaced'],
    ['We use Celery for background jobs', "we've ditched celery. can you clean up the imports?", 'replaced'],
    ['We use Zorblat for reports', 'we stopped using Zorblat', 'replaced'],
    ['We use ESLint', 'ESLint is too slow. switch to biome everywhere', 'replaced'],
    ['We test with Mocha', "Mocha is too slow, let's move to Vitest", 'replaced'],
    ['The DB is MongoDB', "mongo was a mistake, let's go with postgres", 'replaced'],
    ['We deploy on Netlify', "Netlify got too dear. We're moving to Vercel.", 'replaced'],
    ['Returns are free up to 14 days after delivery', '免费退货的期限改成 30 天', 'in conflict'],
    ['We decided to use Knex', "On second thought let's use Kysely instead", 'replaced'],
    ['The retry limit is 3', 'correction: the retry limit is 5', 'replaced'],
    ['构建用 Maven', '不用 Maven 了，改用 Gradle', 'replaced'],
    ['数据库用 MySQL', '数据库改用 PostgreSQL 了。', 'replaced'],
    ['We use Jenkins for CI', 'CI 迁到 GitHub Actions 了', 'replaced'],
    ['状态管理用 Redux', "let's switch to Zustand", 'replaced'],
    ['Logs are kept for 7 days', '日志保留时间改成 30 天，排查问题不够用', 'in conflict'],
    ['We use Django with Postgres', 'We moved from Postgres to MySQL', 'in conflict'],
  ] as const)
    expect.soft(await tell(stored, said), said).toBe(outcome);
  expect(await tell('I live in Graz', 'I just moved to Linz', 'global')).not.toBe('active');
});

test('what only sounds like a change leaves the fact alone', { timeout: 180_000 }, async () => {
  const tell = await openTrial();
  for (const [stored, said] of [
    ['We use Flask', "we haven't switched to FastAPI yet"],
    ['We use Flask', 'if we switch to FastAPI we lose the admin'],
    ['We use Flask', "that works, let's move to the login page"],
    ['We use Kafka', 'the Kafka consumer no longer receives messages'],
    ['The orders table is partitioned by month', 'we dropped the orders table in my local db'],
    ['The timeout is 30 seconds', 'I changed the timeout to 5 seconds to reproduce it'],
    ['We log with zap', '我们迁到腾讯云了'],
    ['构建用 Maven', '别改用 Gradle'],
    ['搜索用 Solr', '这个页面不用 Solr 了，直接查库'],
    ['超时是 30 秒', '我临时把超时改成 5 秒了'],
  ] as const)
    expect.soft(await tell(stored, said), said).toBe('active');
  expect(await tell('I prefer pnpm', "let's switch to yarn", 'global')).toBe('active');
});

test('"forget what I said about X" sends the facts about X back to review', async () => {
  const tell = await openTrial(false);
  expect(await tell('The CDN is Fastly', 'Forget what I said about the CDN.')).toBe('pending');
  expect(await tell('图表用 ECharts', '之前说的 ECharts 不算了')).toBe('pending');
  expect(await tell('The CDN is Fastly', "Don't forget what I said about the CDN.")).toBe('active');
  expect(await tell('The CDN is Fastly', 'Forget what I said about the logo.')).toBe('active');
});

test('a change to a fact that waits for review joins it there', async () => {
  const { api, say, facts } = openChat({ withModel: true });
  const { fact } = await api.addFact({ project: 'shop', text: '预约时段是 30 分钟一个' });
  await api.editFact({ id: fact.id, status: 'pending' });
  await say('时段改成 45 分钟了，医生说 30 不够');
  expect((await facts()).at(-1)).toMatchObject({ status: 'pending', text: expect.stringContaining('45') });
});

test("a project's introduction, its stack and a note to self are kept at once", async () => {
  const { say, facts } = openChat({ withModel: true });
  await say('This project is a CLI for resizing images. Stack: Rust, clap, rayon.');
  await say('this project is a mess to work in');
  await say('need to remember to rotate the signing key');
  expect((await facts()).filter(({ status }) => status === 'active')).toMatchObject([
    { scope: 'project', text: 'This project is a CLI for resizing images.' },
    { scope: 'project', text: 'Stack: Rust, clap, rayon.' },
    { kind: 'todo', text: 'rotate the signing key' },
  ]);
});

test('"scratch that" after a change brings the old fact back', async () => {
  const { say, facts } = openChat();
  await say('Remember that we use Flask.');
  await say("let's switch to FastAPI");
  await say('no wait, scratch that');
  expect(await facts()).toMatchObject([{ text: 'We use Flask.', status: 'active', version: 3 }]);
});

test('a remark of the same chat is what "forget what I said" means, not an older fact', async () => {
  const { say, facts } = openChat();
  await say('Remember that the tests run on every push.', { id: 'before' });
  await say('can you skip the tests?');
  await say('forget what I said about the tests');
  expect(await facts()).toMatchObject([{ status: 'active' }]);
});

test('a suggestion that is overtaken leaves the review', { timeout: 180_000 }, async () => {
  const { settle, say, facts } = openChat({ withModel: true });
  await settle();
  await say('I recommend Huey for background jobs, because it is small and needs no broker.', {
    role: 'assistant',
  });
  await say('ok go with that');
  await say('不用 Huey 了，改用 Dramatiq，因为要重试');
  expect(await facts()).toMatchObject([{ text: expect.stringContaining('Dramatiq'), status: 'active' }]);
});

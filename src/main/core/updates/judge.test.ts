import { describe, expect, test } from 'vitest';
import { openTestCore } from '../../../../e2e/support/core.ts';

const CHANGES = [
  ['We use Flask for the web service', 'We moved from Flask to FastAPI'],
  ['The preview server runs on port 3000', 'The preview server runs on port 4000'],
  ['We cache search results', "We don't cache search results anymore"],
  ['后端框架用 Flask', '后端框架从 Flask 换成 FastAPI 了'],
  ['We bundle with Webpack', 'We switched to Vite'],
  ['草稿保存 7 天', '草稿保存 30 天'],
];

const TRUE_TOGETHER = [
  ['The staging server runs on port 3000', 'The production server runs on port 4000'],
  ['Service 12 listens on port 3012', 'Service 13 listens on port 3013'],
  ['Note number 1', 'Note number 2'],
  ['I like cycling', 'I like swimming'],
  ['The frontend uses React', 'The frontend uses Tailwind'],
  ['We use Flask for the API and Huey for jobs', 'We moved from Flask to FastAPI'],
  ['We use Django with Postgres', 'We moved from Postgres to MySQL'],
  ['Show the code first, then explain', 'Explain first, then show the code'],
  ['We use Python', 'We use TypeScript now'],
  ['His birthday is on 3 June', 'Her birthday is on 3 June'],
  ['The gateway calls the ledger', 'The ledger calls the gateway'],
  ['Prices are rounded up', 'Prices are rounded down'],
  ['Keep telemetry on', 'Keep telemetry off'],
  ['Alert when load > 5', 'Alert when load < 5'],
  ['React with 👍', 'React with 👎'],
  ['I use Helix', 'They use Helix'],
  ['Commits can be signed', 'Commits must be signed'],
  ['短信只走云片，因为到达率最高。', '云片短信的回执可能延迟，统计前要按 sid 合并重复记录。'],
  ['我养了一只猫', '我养了一只狗'],
  ['前端用 3000 端口', '后端用 8000 端口'],
];

async function open(withModel) {
  const opened = openTestCore({ withModel });
  await opened.settle();
  let count = 0;
  const addBoth = async ([first, second], project = `p${count++}`) => {
    const older = (await opened.api.addFact({ text: first, project })).fact;
    const { outcome, fact } = await opened.api.addFact({ text: second, project });
    return { outcome, older, fact };
  };
  return { ...opened, addBoth };
}

describe.each([
  ['with the local model', true],
  ['by words alone', false],
])('%s', (_, withModel) => {
  test('a clear change becomes a new version', async () => {
    const { addBoth } = await open(withModel);
    for (const pair of CHANGES) {
      const { outcome, older, fact } = await addBoth(pair);
      expect([outcome, fact.id, fact.version, fact.text], pair[1]).toEqual([
        'replaced',
        older.id,
        2,
        pair[1],
      ]);
    }
  });

  test('what may be true together is neither merged nor retired', async () => {
    const { addBoth } = await open(withModel);
    for (const pair of TRUE_TOGETHER) {
      expect.soft(['added', 'conflict'], pair[1]).toContain((await addBoth(pair)).outcome);
    }
  });

  test('a repeat strengthens, and a doubtful change is raised for review', async () => {
    const { api, addBoth } = await open(withModel);
    const repeat = await addBoth(['We deploy with Ansible', 'Remember, we always deploy with Ansible']);
    expect([repeat.outcome, repeat.fact.confirmations]).toEqual(['repeat', 2]);

    expect(
      (await addBoth(['Drafts expire after 120 minutes', 'Drafts expire after two hours'])).outcome,
    ).toBe('repeat');
    expect((await addBoth(['每周二发版', '周二发版'])).outcome).toBe('repeat');
    expect((await addBoth(['The orders database is Postgres 16', '发票通过百望云开具'])).outcome).toBe(
      'added',
    );

    const doubt = await addBoth([
      'The newsletter is written in Ghost',
      'The newsletter is written in Substack',
    ]);
    expect(doubt.outcome).toBe('conflict');
    expect((await api.review()).conflicts.map(({ older }) => older.id)).toEqual([doubt.older.id]);
  });
});

test('going back to an earlier value is a change, not a repeat', async () => {
  const { api, addBoth } = await open(true);
  await addBoth(CHANGES[0], 'shop');
  const { outcome } = await api.addFact({ text: 'We use Flask', project: 'shop' });
  expect(['replaced', 'conflict']).toContain(outcome);
});

test('the right fact is found among many, by its meaning or just after it was written', async () => {
  const { api, clock, settle } = await open(true);
  const add = (text, project = 'shop') => api.addFact({ text, project });
  const old = await add('Invoices are kept for 6 years');
  await add('Invoices are kept for 6 years', 'other');
  for (let n = 0; n < 30; n++)
    expect((await add(`Worker ${n} is kept in rack ${100 + n}`)).outcome).toBe('added');
  await settle();
  clock.now += 3_600_000;
  expect((await add('发票保存 10 年')).outcome).not.toBe('added');
  expect((await api.listFacts({ project: 'other' })).facts[0].version).toBe(1);
  const { conflicts } = await api.review();
  const { fact } = await api.getFact({ id: old.fact.id });
  expect(fact.version === 2 || conflicts[0].older.id === fact.id).toBe(true);

  await add('The office is in Vienna');
  expect((await add('办公室在慕尼黑')).outcome).not.toBe('added');
});

test('another product for the same job is a conflict, however few words the two share', async () => {
  const { api, clock, settle, addBoth } = await open(true);
  expect(
    (await addBoth(['Orders are stored in Postgres', 'The phone app keeps drafts in SQLite'])).outcome,
  ).toBe('added');
  expect((await addBoth(['We deploy on Heroku', 'Write a hook to render the page'])).outcome).toBe('added');

  const add = (text) => api.addFact({ text, project: 'shop' });
  const old = await add('Deployed on Heroku');
  for (let n = 0; n < 20; n++) await add(`Job ${n} of the app runs on queue ${100 + n}`);
  await settle();
  clock.now += 3_600_000;
  await add('The app runs on Render');
  expect((await api.review({ project: 'shop' })).conflicts.map(({ older }) => older.id)).toEqual([
    old.fact.id,
  ]);
});

test('related facts are linked, and unrelated ones are not', async () => {
  const { api, addBoth } = await open(true);
  await api.addFact({ text: 'I water the plants on Sundays', project: 'shop' });
  const { older, fact } = await addBoth(
    ['Invoices are rendered as PDF', 'Invoices are numbered per year'],
    'shop',
  );
  expect((await api.getFact({ id: fact.id })).links.map(({ id }) => id)).toEqual([older.id]);
});

test('facts with different keys never touch', async () => {
  const { api } = await open(false);
  await api.addFact({ text: CHANGES[1][0], project: 'p', key: 'a' });
  expect((await api.addFact({ text: CHANGES[1][1], project: 'p', key: 'b' })).outcome).toBe('added');
});

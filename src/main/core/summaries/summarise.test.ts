import { expect, test } from 'vitest';
import { openTestCore } from '../../../../e2e/support/core.ts';

/** Texts alternate between the user and the assistant. */
function openSession() {
  const opened = openTestCore();
  let count = 0;
  const say = async (texts, end = true) => {
    const turns = texts.map((text, at) => ({ id: `t${count++}`, role: at % 2 ? 'assistant' : 'user', text }));
    const { sessionId: id } = await opened.api.record({ project: 'shop', id: 's', turns, end });
    await opened.settle();
    return { id, read: async () => (await opened.api.getSession({ id })).session.summary };
  };
  return { ...opened, say, summarise: async (texts) => (await say(texts)).read() };
}

test('gives decisions with their reasons, conclusions and to-dos, and no code', async () => {
  const summary = await openSession().summarise([
    'The checkout page hangs for some customers.\n```\nError: we decided to crash\n```',
    'Let me look. The root cause is a lock held across the payment call. I recommend moving the call into a queue, so that the lock is short.',
    'Yes, go with that.',
    'Sure. Which store should the queue use?',
    "Let's go with SQLite for the queue. It needs no extra server. We still need to add an alert for stuck jobs.",
  ]);
  const [topic, decisions, conclusions, todos] = summary.split(/\n(?:Decisions|Conclusions|To do):\n/);
  expect(topic).toBe('Topic: The checkout page hangs for some customers.');
  expect(decisions).toContain('Agreed: moving the call into a queue, so that the lock is short.');
  expect(decisions).toContain('SQLite for the queue. It needs no extra server.');
  expect(conclusions).toContain('a lock held across the payment call');
  expect(todos).toContain('add an alert for stuck jobs');
  expect(summary).not.toMatch(/crash|Let me look|Which store|go with that/);
});

test('answers Chinese in Chinese', async () => {
  const summary = await openSession().summarise([
    '导出报表的时候内存一直涨，帮我看看。',
    '原因是一次把整张表读进了内存。',
    '我们决定改成流式导出，因为数据量还会涨。下周还要补一个压测。',
  ]);
  expect(summary).toMatch(/决定：\n- .*流式导出，因为数据量还会涨[^]*结论：\n- .*整张表[^]*待办：\n- .*压测/);
});

test('leaves out what the session itself replaced or finished', async () => {
  const summary = await openSession().summarise([
    'Help me set up the new web service today.',
    'Sure.',
    'We decided to use Flask. We still need to write the health check.',
    'Sure.',
    'We switched from Flask to FastAPI. The health check is done.',
  ]);
  expect(summary).toContain('FastAPI');
  expect(summary).not.toMatch(/use Flask|To do/);
});

test("tells the work done and a to-do once, without the user's asides", async () => {
  const summary = await openSession().summarise([
    'Scaffold the bookings module for me.',
    'Created three models and a migration.',
    'My cousin says we ought to rewrite it all in Rails.',
    'Ha.',
    'Remind me to renew the shop domain on Friday.',
  ]);
  expect(summary).toContain('Created three models');
  expect(summary).not.toContain('Rails');
  expect(summary.match(/renew the shop domain.*/gi)).toEqual([expect.stringMatching(/\d{4}-\d\d-\d\d/)]);
});

test('stays within 300 words, or 300 Chinese characters', async () => {
  const many = (write) => Array.from({ length: 60 }, (_, n) => write(n, n % 2 ? 'x' : 'y'));
  const english = await openSession().summarise(
    many(
      (n) =>
        `We decided that part${n} goes to team${n} in city${n}, because the root cause was bug${n} in file${n} of module${n} at site${n}.`,
    ),
  );
  const chinese = await openSession().summarise(
    many((n) => `我们决定把模块${n}交给小组${n + 100}维护，原因是他们熟悉系统${n + 200}和流程${n + 300}。`),
  );
  expect(english.split(/\s+/).length).toBeGreaterThan(200);
  expect(english.split(/\s+/).length).toBeLessThanOrEqual(300);
  expect(chinese.length).toBeGreaterThan(200);
  expect(chinese.length).toBeLessThanOrEqual(300);
});

test('a conversation with no cue, or no prose, still gets one', async () => {
  const chat = await openSession().summarise([
    'How do tides work on a lake?',
    'Great question! Lake tides are tiny because a lake holds little water. Wind moves lake water far more than tides do.',
  ]);
  expect(chat).toMatch(/^Topic: How do tides work on a lake\?\nConclusions:\n- Lake tides are tiny/);
  const asked = await openSession().summarise([
    'which web framework are we on',
    'Hono.',
    "what's the capital of Peru",
  ]);
  expect(asked).toBe('Topic: which web framework are we on');
  expect(await openSession().summarise(['```\nls\n```'])).toBe('Nothing to carry over.');
});

test("an open session is checkpointed after five minutes, and the user's edit is kept", async () => {
  const { api, clock, say, settle } = openSession();
  const { id, read } = await say(['We decided to ship on Fridays.'], false);
  expect(await read()).toBeNull();
  clock.now += 5 * 60_000;
  await settle();
  expect(await read()).toContain('ship on Fridays');

  await api.editSummary({ id, summary: 'My own words.' });
  await say(['We decided to drop the beta.']);
  expect(await read()).toBe('My own words.');
});

import { expect, test } from 'vitest';
import { openChat } from './chat.ts';

test('a plain statement is active at once with no model, and cites its turn', async () => {
  const { say, facts } = openChat();
  await say('Hello. We decided to use Deno because it needs no build step.');
  expect(await facts()).toMatchObject([
    {
      text: 'We decided to use Deno because it needs no build step.',
      status: 'active',
      kind: 'decision',
      project: 'shop',
      source: { session: 'chat', turn: '1' },
      context: 'Hello. We decided to use Deno because it needs no build step.',
    },
  ]);
});

test('only the user is learned from', async () => {
  const { say, facts } = openChat();
  for (const role of ['assistant', 'system', 'tool']) await say('Remember that we use Deno.', { role });
  expect(await facts()).toEqual([]);
});

test('auto_write = false sends a plain statement to review', async () => {
  const { api, say, facts } = openChat();
  await api.changeSettings({ auto_write: false });
  await say('Remember that we use Deno.');
  expect(await facts()).toMatchObject([{ status: 'pending' }]);
});

test('an accepted proposal waits for review', async () => {
  const { say, facts } = openChat();
  await say('I recommend SQLite for the queue, because it needs no server.', { role: 'assistant' });
  await say('Yes, go with that');
  expect(await facts()).toMatchObject([
    { text: expect.stringContaining('SQLite for the queue, because'), status: 'pending' },
  ]);
});

test('"scratch that" takes the last fact back', async () => {
  const { say, facts } = openChat();
  await say('Remember that we use Deno.');
  await say('Noted.', { role: 'assistant' });
  await say('Oh wait, scratch that');
  expect(await facts()).toMatchObject([{ status: 'pending' }]);
});

test('nothing said during a role-play is active', async () => {
  const { say, facts } = openChat();
  await say("Let's role-play a job interview.");
  await say('Remember that I am a surgeon.');
  await say('Out of character now.');
  await say('Remember that the shop closes on Mondays.');
  expect((await facts()).map(({ status }) => status)).toEqual(['pending', 'active']);
});

test('one of several speakers is named, and stays in the project', async () => {
  const { say, facts } = openChat();
  await say('Hi both', { name: 'Ana' });
  await say('Remember that I am allergic to walnuts', { name: 'Bo' });
  expect(await facts()).toMatchObject([{ text: 'Bo: I am allergic to walnuts', scope: 'project' }]);
});

test('a statement that is all secret is withheld, with the reason', async () => {
  const { api, say, facts } = openChat();
  await say('Remember that my password is Tr0ub4dor&3x');
  expect(await facts()).toEqual([]);
  const [session] = (await api.listSessions({})).sessions;
  expect((await api.getSession({ id: session!.id })).withheld).toHaveLength(1);
});

test(
  'with the model, facts without cue words are taken from around requests',
  { timeout: 180_000 },
  async () => {
    const { core, say, facts } = openChat({ withModel: true });
    // Sent while the model loads, so this turn has to be read again.
    expect(core.models.state()).toBe('loading');
    await say(
      'add a retry to the importer. our warehouse runs on bigquery in the eu region. keep the diff small',
    );
    await say('帮我挑个餐厅，我对核桃过敏，给三个选项');
    await say('The retry you added fires twice. Why is that?');
    await say('把标题改成红色');
    expect(await facts()).toMatchObject([
      { text: 'Our warehouse runs on bigquery in the eu region.', scope: 'project', status: 'active' },
      { text: '我对核桃过敏', scope: 'global', status: 'active', kind: 'profile', tags: ['health'] },
    ]);
  },
);

test('the end of a session reads what a long turn had no room for', { timeout: 180_000 }, async () => {
  const { api, settle, say, facts } = openChat({ withModel: true });
  await settle();
  const rules = [
    'the mascot is an otter',
    'invoices go out monthly',
    'we host in Oslo',
    'logs are JSON',
    'Kim owns billing',
    'fonts are self-hosted',
  ];
  await say(rules.map((rule) => `Remember that ${rule}.`).join('\n'));
  expect(await facts()).toHaveLength(4);
  await api.wrapUp({ project: 'shop' });
  await settle();
  expect((await facts()).map(({ confirmations }) => confirmations)).toEqual([1, 1, 1, 1, 1, 1]);
});

test(
  'everyday statements to a coding agent are active, and task talk makes nothing',
  { timeout: 180_000 },
  async () => {
    const { settle, say, facts } = openChat({ withModel: true });
    await settle();
    for (const remark of [
      'Instrument the checkout flow with Datadog spans',
      'use a heap for that, not a sorted list',
      'my flatmate thinks we should port it to Zig',
      '给商品列表加个骨架屏',
    ])
      await say(remark);
    expect(await facts()).toEqual([]);

    await say('Use pnpm, not npm');
    await say("Let's go with Fastify. We need schemas anyway. Now add a health route.");
    await say('never edit the generated client');
    await say("I'm building a seating planner app for weddings");
    await say('just use zerolog like we do everywhere else');
    expect((await facts()).map(({ text, status, scope }) => [text, status, scope])).toEqual(
      [
        'Use pnpm, not npm',
        "Let's go with Fastify. We need schemas anyway.",
        'Never edit the generated client',
        "I'm building a seating planner app for weddings",
        'just use zerolog like we do everywhere else',
      ].map((text) => [text, 'active', 'project']),
    );
  },
);

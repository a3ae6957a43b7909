import { expect, test } from 'vitest';
import { getFactRow } from '../../src/main/core/facts/row.ts';
import { citeTurn } from '../../src/main/core/facts/write.ts';
import { search } from '../../src/main/core/recall/search.ts';
import { writeSummary } from '../../src/main/core/sessions/summary.ts';
import { DAY } from '../../src/main/core/time.ts';
import { openApp, textsOf } from './support.ts';

const layersOf = ({ memories }) => memories.map(({ layer }) => layer);

test('facts come first, then summaries, then turns', async () => {
  const { core, add, ask, say } = openApp();
  const query = 'kiosk printer driver firmware';
  const session = say(['Any idea?', 'The kiosk printer driver needs firmware 2.1 or it jams']);
  expect(layersOf(await ask(query))).toEqual(['turn']);
  expect(layersOf(await ask(query, { session: 's1' }))).toEqual([]);
  writeSummary(core, session, 'Upgraded the kiosk printer driver and its firmware.', 'rule');
  expect(layersOf(await ask(query))).toEqual(['summary']);
  await add('The kiosk printer driver is pinned to its firmware');
  expect(layersOf(await ask(query))).toEqual(['fact']);
});

test.each(['what did we decide yesterday?', '昨天我们定了什么'])(
  '"%s" gives that day, in order',
  async (prompt) => {
    const { core, clock, add, ask, say } = openApp();
    clock.now = new Date(2026, 2, 1, 9).getTime();
    await add('Logs are kept for a year');
    clock.now += 3 * DAY;
    await add('Thumbnails are 256 pixels wide');
    clock.now += 1000;
    writeSummary(core, say(['Let us look at search']), 'Compared two search engines.', 'rule');
    clock.now += DAY;
    await add('Invoices are rendered nightly');
    expect(textsOf(await ask(prompt))).toEqual([
      'Thumbnails are 256 pixels wide',
      'Compared two search engines.',
    ]);
    expect(textsOf(await ask('is it sunny today?'))).toEqual([]);
  },
);

test('"where were we" gives the last session, and a named subject is sought in all layers', async () => {
  const { core, clock, add, ask, say } = openApp();
  say(['Sketch it', 'The permissions module checks roles in middleware'], clock.now - 5 * DAY);
  writeSummary(core, say(['Next: billing'], clock.now - DAY), 'Started on billing.', 'rule');
  await add('The permissions module is owned by Ines');
  expect(textsOf(await ask('where were we?'))).toEqual(['Started on billing.']);
  for (const prompt of ['昨天做到哪了？', '接着昨天的继续', 'continue where we left off'])
    expect(textsOf(await ask(prompt)), prompt).toEqual(['Started on billing.']);
  expect(textsOf(await ask('还记得上次吗'))).toEqual(['Started on billing.']);
  expect(layersOf(await ask('the earlier permissions module'))).toEqual(['turn', 'fact']);
});

test('an earlier question comes back with its answer', async () => {
  const { clock, ask, say } = openApp();
  const exchange = ['The exporter test is flaky, can you look', 'It depended on the order of a map.'];
  say([...exchange, 'Thanks', 'Any time.'], clock.now - DAY);
  for (const prompt of ['do you remember that flaky exporter test?', 'how did we fix that exporter test?'])
    expect(textsOf(await ask(prompt)), prompt).toEqual(exchange);
  for (const prompt of ['what about the walrus from last time?', 'did you fix it?'])
    expect(textsOf(await ask(prompt)), prompt).toEqual([]);
});

test('a subject that is not found on the day named gets that day', async () => {
  const { core, clock, ask, say } = openApp();
  writeSummary(core, say(['Help']), 'The root cause was a naive datetime.', 'rule');
  clock.now += DAY;
  expect(textsOf(await ask('昨天那个测试失败是什么原因来着？'))).toEqual([
    'The root cause was a naive datetime.',
  ]);
  expect(textsOf(await ask('do you remember the walrus?'))).toEqual([]);
});

test('a summary is given without the facts that the conversation has, and not for its topic alone', async () => {
  const { core, clock, add, ask, say } = openApp();
  for (const thing of ['Logs', 'Invoices', 'Thumbnails', 'Receipts', 'Backups', 'Exports'])
    await add(`${thing} are kept for a year`, { key: thing, kind: 'decision' });
  const summary = 'Decisions:\n- Logs are kept for a year\nConclusions:\n- The cron job had no lock.';
  writeSummary(core, say(['Help']), summary, 'rule');
  writeSummary(core, say(['Write the README']), 'Topic: Write the README', 'rule');
  clock.now += DAY;
  const { memories } = await ask('what did we decide yesterday?', { opening: true });
  expect(textsOf({ memories: memories.filter(({ place }) => place === 'past') })).toEqual([
    'Conclusions:\n- The cron job had no lock.',
  ]);
});

test('a summary keeps no heading whose points are all out of force', async () => {
  const { api, core, add, ask, say } = openApp();
  const session = say(['hello']);
  await api.forgetFact({ id: (await add('The staging host is walrus')).id });
  writeSummary(core, session, 'Decisions:\n- The staging host is walrus.', 'rule');
  expect(textsOf(await ask('where were we'))).toEqual([]);
  writeSummary(
    core,
    session,
    'Decisions:\n- The staging host is walrus.\nTo do:\n- Renew the domain.',
    'rule',
  );
  expect(textsOf(await ask('where were we'))).toEqual(['To do:\n- Renew the domain.']);
});

test.each([
  ['replaced', { text: 'The metrics exporter listens on port 9200' }],
  ['forgotten', { status: 'forgotten' }],
  ['pending', { status: 'pending' }],
  ['archived', { status: 'archived' }],
] as const)(
  'a fact that is %s does not come back through a turn, an echo or a summary',
  async (_, change) => {
    const { api, core, add, ask, say } = openApp();
    const session = say(['The metrics exporter listens on port 9100', 'Noted, 9100 for the exporter']);
    say(['Check the scrape config', 'It fits: the metrics exporter listens on 9100']);
    writeSummary(core, session, 'The metrics exporter is on port 9100.\nGrafana was upgraded.', 'rule');
    const { id, projectId } = await add('The metrics exporter listens on port 9100');
    citeTurn(core, getFactRow(core, id), 1);
    const question = 'do you remember the metrics exporter port, and grafana?';
    expect((await ask(question, { minScore: 0 })).block).toContain('9100');

    await api.editFact({ id, ...change });
    const { block } = await ask(question, { minScore: 0 });
    expect(block).not.toContain('9100');
    expect(block).toContain('Grafana was upgraded.');
    expect((await ask('where were we', { minScore: 0 })).block).not.toContain('9100');
    const { results } = await api.search({ project: 'app', query: '9100', layers: ['turn'] });
    expect(results.filter(({ text }) => text.includes('9100'))).toHaveLength(3);
    const audience = { projectId: projectId!, owner: '', private: false };
    const forModel = await search(core, audience, { query: '9100', limit: 9, layers: ['turn', 'summary'] });
    expect(JSON.stringify(forModel.map(({ text }) => text))).not.toContain('9100');
  },
);

test('a question gets the points of a summary that match, and a task needs more than a word in common', async () => {
  const { core, ask, say } = openApp();
  const summary = 'Decisions:\n- Bills are rounded to the cent.\nTo do:\n- Renew the domain.';
  writeSummary(core, say(['hello']), summary, 'rule');
  expect(textsOf(await ask('how are bills rounded?'))).toEqual([
    'Decisions:\n- Bills are rounded to the cent.',
  ]);
  expect(textsOf(await ask('print large bills?'))).toHaveLength(1);
  expect(textsOf(await ask('print large bills'))).toEqual([]);
});

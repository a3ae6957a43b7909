import OpenAI from 'openai';
import { onTestFinished, test } from 'vitest';
import { startProvider } from '../support/provider.ts';
import { button, choose, expect, notices, region, setUpDashboard } from './dashboard.ts';

const dashboard = setUpDashboard('read_on_start = false');

const rows = (page) => page.getByRole('list', { name: 'Facts' }).getByRole('listitem');

/** Each has a key of its own, so that none is taken for a repeat of another. */
async function addFacts(project, ...facts) {
  const added = [];
  for (const [index, fact] of facts.entries()) {
    const fields = typeof fact === 'string' ? { text: fact } : fact;
    added.push((await dashboard.service.client.addFact({ project, key: `k${index}`, ...fields })).fact);
  }
  return added;
}

test('a fact that was said is edited and rolled back, and the next conversation carries the restored text', async () => {
  const { client, settle } = dashboard.service;
  const provider = await startProvider();
  onTestFinished(() => provider.close());
  const { baseUrl } = await client.createConnection({ name: 'app', upstream: provider.url, project: 'shop' });
  const openai = new OpenAI({ baseURL: `${baseUrl}/v1`, apiKey: 'unused' });
  const say = async (content) => {
    await settle();
    await openai.chat.completions.create({ model: 'm', messages: [{ role: 'user', content }] });
    return provider.last().text;
  };
  // The proxy goes on without memory when recall is late, as it can be on a loaded machine.
  let asked = 0;
  const ask = () => say(`Which database do we use for orders? (${++asked})`);

  await say('We decided to use PostgreSQL as the database for orders because we need transactions.');
  const page = await dashboard.open('overview', { project: 'shop' });
  await page.getByRole('link', { name: 'Facts', exact: true }).click();
  await rows(page)
    .getByRole('link', { name: /PostgreSQL/ })
    .click();
  await expect(region(page, 'Source')).toContainText('We decided to use PostgreSQL');

  await button(page, 'Edit').click();
  const box = page.getByRole('textbox', { name: 'Fact text' });
  await box.fill((await box.inputValue()).replace('PostgreSQL', 'MariaDB'));
  await button(page, 'Save').click();
  const versions = region(page, 'History').getByRole('listitem');
  await expect(versions).toHaveText([/Version 2.*You · Edited/, /Version 1.*PostgreSQL/]);
  await expect(versions.first().locator('del')).toHaveText('PostgreSQL');
  await expect(versions.first().locator('ins')).toHaveText('MariaDB');
  await expect.poll(ask).toContain('MariaDB');

  await button(page, 'Roll back to version 1').click();
  await expect(versions.first()).toContainText('Rolled back to version 1');
  await expect.poll(ask).toContain('PostgreSQL');
  expect(provider.last().text).not.toContain('MariaDB');
});

test('a fact is added, found with its match marked, filtered and edited in place', async () => {
  await addFacts(
    'search',
    { text: 'Builds run on Node 24.', kind: 'config', tags: ['ci'] },
    '数据库迁移必须先备份',
  );
  const page = await dashboard.open('facts', { project: 'search' });
  await expect(rows(page)).toHaveCount(2);

  await page.keyboard.press('n');
  await page.getByRole('textbox', { name: 'Fact text' }).fill('Prices (in C++) are whole cents.');
  await page.getByRole('textbox', { name: 'Tags' }).fill('money，#rules');
  await button(page, 'Add').click();
  await expect(rows(page).first()).toContainText(/Prices.*#money\s#rules/);

  const search = page.getByRole('searchbox');
  await search.fill('c++)');
  await expect(rows(page).locator('mark')).toHaveText(['C++)']);
  await search.fill('迁移');
  await expect(rows(page).locator('mark')).toHaveText(['迁移']);
  await search.fill('');
  await choose(page, 'Tag', '#ci');
  await expect(rows(page)).toHaveText([/Node 24/]);

  await button(page, 'Edit here').click();
  await page.getByRole('textbox', { name: 'Fact text' }).fill('Builds run on Node 26.');
  await page.keyboard.press('Enter');
  await expect(rows(page).getByRole('link')).toHaveText(['Builds run on Node 26.']);

  await choose(page, 'Kind', 'Pitfall');
  await expect(page.getByText('No facts match')).toBeVisible();
});

test('an edit of a stale version is refused, and neither text is lost', async () => {
  const { client } = dashboard.service;
  const [{ id }] = await addFacts('stale', '缓存时间是十分钟');
  const page = await dashboard.open(`facts/${id}`);
  await button(page, 'Edit').click();
  const box = page.getByRole('textbox', { name: 'Fact text' });
  await box.fill('缓存时间是一小时');
  await client.editFact({ id, text: '超时时间是十分钟' });
  await expect(region(page, 'History').locator('ins')).toHaveText('超时');

  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('changed while you were editing');
  await expect(box).toHaveValue('缓存时间是一小时');
  expect((await client.getFact({ id })).fact.text).toBe('超时时间是十分钟');

  await button(page, 'Save mine as the newest').click();
  await expect(box).toBeHidden();
  const { versions } = await client.factVersions({ id });
  expect(versions.map(({ text }) => text)).toEqual([
    '缓存时间是十分钟',
    '超时时间是十分钟',
    '缓存时间是一小时',
  ]);
});

test('a change to anything but the text does not get in the way of an edit', async () => {
  const [{ id }] = await addFacts('pinned', 'Backups run at midnight.');
  const page = await dashboard.open(`facts/${id}`);
  await button(page, 'Edit').click();
  await page.getByRole('textbox', { name: 'Fact text' }).fill('Backups run at noon.');
  await button(page, 'Pin').click();
  await expect(button(page, 'Unpin')).toBeVisible();
  await button(page, 'Save').click();
  await expect(page.getByRole('heading', { name: 'Backups run at noon.' })).toBeVisible();
});

test('bulk actions reach only the selection, and can be undone', async () => {
  const { client } = dashboard.service;
  await addFacts('bulk', 'Alpha is first.', 'Beta is second.', 'Gamma is third.', 'Delta is fourth.');
  await client.openProject({ project: 'elsewhere' });
  const texts = async (query) =>
    (await client.listFacts({ project: 'bulk', ...query })).facts
      .map(({ text }) => text.split(' ')[0])
      .sort();
  const page = await dashboard.open('facts?sort=created', { project: 'bulk' });
  const bar = page.getByRole('group', { name: 'Selected facts' });
  const select = (word, modifiers = []) => page.getByRole('checkbox', { name: word }).click({ modifiers });

  await select('Delta');
  await select('Beta', ['Shift']);
  await button(bar, 'Archive').click();
  await expect(rows(page)).toHaveText([/Alpha/]);
  await button(notices(page), 'Undo').click();
  await expect(rows(page)).toHaveCount(4);

  await select('Alpha');
  await button(bar, 'Select all 4').click();
  await expect(bar).toContainText('4 selected');
  await button(bar, 'Add tags').click();
  await page.getByRole('textbox', { name: 'Tags' }).fill('greek');
  await page.keyboard.press('Enter');
  await expect(bar).toBeHidden();
  expect(await texts({ tag: 'greek' })).toHaveLength(4);

  await select('Gamma');
  await page.keyboard.press('p');
  await expect(bar).toBeHidden();
  expect(await texts({ pinned: true })).toEqual(['Gamma']);

  await select('Beta');
  await button(bar, 'Move').click();
  await choose(page, 'Applies to', 'elsewhere');
  await button(page.getByRole('dialog'), 'Move').click();
  await expect(rows(page)).toHaveCount(3);
  expect(await texts({ project: 'elsewhere' })).toEqual(['Beta']);

  await select('Alpha');
  await button(bar, 'Forget').click();
  await expect.poll(() => texts({ status: 'forgotten' })).toEqual(['Alpha']);
});

test('keys act on the open fact, but not while a character is being composed', async () => {
  const { client } = dashboard.service;
  const [first, second] = await addFacts('keys', 'Tabs are four wide.', 'Commits are signed.');
  const page = await dashboard.open('facts?sort=created', { project: 'keys' });
  const detail = region(page, 'Fact details');
  await expect(rows(page)).toHaveCount(2);

  await page.keyboard.press('j');
  await expect(detail).toContainText(second.text);
  await page.locator('body').dispatchEvent('keydown', { key: 'a', isComposing: true });
  await page.keyboard.press('j');
  await expect(detail).toContainText(first.text);
  await choose(page, 'Persistence', 'Short term');
  await expect(detail).toContainText('Version 2');
  await page.keyboard.press('a');
  await expect(rows(page)).toHaveText([/Commits are signed/]);
  expect((await client.getFact({ id: first.id })).fact).toMatchObject({
    status: 'archived',
    persistence: 'short',
  });

  await expect(notices(page)).toContainText('Archived one fact');
  await page.keyboard.press('Control+z');
  await expect(rows(page)).toHaveCount(2);
  await page.keyboard.press('Control+z');
  await expect(page.getByRole('button', { name: 'Persistence: Long term' })).toBeVisible();
});

test('a fact is linked, and erased only after a confirmation', async () => {
  const { client } = dashboard.service;
  const [doomed, other] = await addFacts(
    'erase',
    'The launch is called Kingfisher.',
    'The launch needs a press kit.',
  );
  const page = await dashboard.open(`facts/${doomed.id}`, { project: 'erase' });
  await button(page, 'Link a fact').click();
  await button(page.getByRole('dialog'), other.text).click();
  await expect(region(page, 'Linked facts').getByRole('link')).toHaveText([other.text]);

  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Erase…' }).click();
  expect((await client.listFacts({ project: 'erase' })).total).toBe(2);
  await button(page, 'Erase for good').click();
  await expect(page.getByText('Kingfisher')).toHaveCount(0);
  await expect(client.getFact({ id: doomed.id })).rejects.toMatchObject({ status: 404 });
});

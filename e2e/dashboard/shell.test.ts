import { onTestFinished, test } from 'vitest';
import { startServiceAlone } from './browser.ts';
import { button, expect, region, setUpDashboard } from './dashboard.ts';

const dashboard = setUpDashboard();

test('the token leaves the address and survives a reload; a wrong one is explained', async () => {
  const { url, token } = dashboard.service;
  const page = await dashboard.open('facts');
  await page.goBack();
  expect(page.url()).not.toContain(token);
  await page.reload();
  await expect(page.getByRole('button', { name: 'Project shown: All projects' })).toBeVisible();
  await expect(page.getByText('Say it once')).toBeVisible();

  const refused = await dashboard.open('facts', { service: { url, token: 'outdated' } });
  await expect(refused.getByText('no valid access token')).toBeVisible();
});

test('the palette finds facts and runs commands; theme and language are kept', async () => {
  const { client } = dashboard.service;
  await client.addFact({ project: 'palette', text: 'Invoices are numbered per year.' });
  const page = await dashboard.open('overview');
  const run = async (typed, item) => {
    await page.keyboard.press('Control+k');
    await page.getByRole('combobox').pressSequentially(typed);
    await expect(page.getByRole('option', { name: item })).toHaveAttribute('aria-selected', 'true');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toBeHidden();
  };
  await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();

  await run('invoices', 'Invoices are numbered');
  await expect(region(page, 'Fact details')).toContainText('per year');
  await page.keyboard.type('gs');
  await expect(page.getByRole('heading', { name: 'Sessions', exact: true })).toBeVisible();

  await run('pause', 'Pause memory');
  await expect(page.getByText('Memory is paused')).toBeVisible();
  expect((await client.status()).paused).toBe(true);
  await button(page.getByRole('main'), 'Resume memory').click();
  await expect(page.getByText('Memory is paused')).toBeHidden();

  await run('dark', 'Use the dark theme');
  await run('中文', '简体中文');
  await page.reload();
  await expect(page.getByRole('heading', { name: '会话', exact: true })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});

test('markup and placeholders in a memory stay text on every screen that shows it', async () => {
  const { client, settle } = dashboard.service;
  const markup = '<img src="/planted.png"><b id="planted">{{count}} $t(shell.facts)</b>';
  const text = `Banners use ${markup} for the sale`;
  const { fact } = await client.addFact({ project: markup, text: 'Banners are plain.', tags: [markup] });
  await client.editFact({ id: fact.id, text });
  await client.record({
    project: markup,
    id: 'markup',
    turns: [{ id: 1, role: 'user', text: `What is ${markup}?` }],
  });
  await settle();
  await client.recall({ project: markup, query: text });

  const page = await dashboard.open('overview');
  for (const route of [
    'overview',
    'facts?q=banners',
    `facts/${fact.id}`,
    'activity',
    'sessions',
    'settings/projects',
  ]) {
    await page.goto(`${dashboard.service.url}/#/${route}`);
    await page.reload();
    await expect(page.getByRole('main')).toContainText(markup);
    await expect(page.locator('#planted, img[src="/planted.png"]')).toHaveCount(0);
  }
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('option', { name: `Switch to ${markup}` })).toBeVisible();
});

test('a change made while the page is loading, or hidden, is not missed', async () => {
  const { client } = dashboard.service;
  const page = await dashboard.open('facts');
  const held = Promise.withResolvers();
  await page.route('**/api/events', held.resolve, { times: 1 });
  await page.reload();
  const stream = await held.promise;
  // Whatever the page reads without its stream, it reads before the change.
  await page.evaluate(() => new Promise((idle) => requestIdleCallback(idle)));
  await expect(page.locator('.skeleton')).toHaveCount(0);
  await client.addFact({ project: 'early', text: 'Stickers are printed in Leeds.' });
  await stream.continue();
  await expect(page.getByRole('link', { name: 'Stickers are printed' })).toBeVisible();

  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  const dropped = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/api/events'));
  await setHidden(true);
  await dropped;
  await client.addFact({ project: 'late', text: 'Parcels leave on Mondays.' });
  await setHidden(false);
  await expect(page.getByRole('link', { name: 'Parcels leave' })).toBeVisible();
});

test('a stopped service is reported, an edit is kept, and the page catches up when it returns', async () => {
  const first = await startServiceAlone();
  const { fact } = await first.client.addFact({ text: 'Logs are kept for a week.' });
  const page = await dashboard.open(`facts/${fact.id}`, { service: first });
  await button(page, 'Edit').click();
  await page.getByRole('textbox', { name: 'Fact text' }).fill('Logs are kept for a month.');

  await first.stop();
  await expect(page.getByText('The service is not running')).toBeVisible();
  await button(page, 'Save').click();
  await expect(page.getByText('The service is not answering')).toBeVisible();

  const second = await startServiceAlone({ home: first.home });
  onTestFinished(() => second.remove().then(first.remove));
  await second.client.addFact({ text: 'Alerts go to the on-call phone.' });
  await expect(page.getByRole('link', { name: 'Alerts go to' })).toBeVisible();
  await expect(page.getByText('The service is not running')).toBeHidden();
  await button(page, 'Save').click();
  await expect(page.getByRole('link', { name: 'Logs are kept for a month.' })).toBeVisible();
});

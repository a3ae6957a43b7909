import { beforeEach, test } from 'vitest';
import { button, expect, notices, region, setUpDashboard } from './dashboard.ts';

const dashboard = setUpDashboard();

beforeEach(async () => {
  await dashboard.service.client.removeSample();
  await dashboard.service.client.loadSample();
});

const factWith = async (q) => (await dashboard.service.client.listFacts({ q })).facts[0];
const statusOf = async (q) => (await factWith(q)).status;

test('the inbox is emptied by single keys, pressed without waiting', async () => {
  const page = await dashboard.open('review');
  await expect(region(page, 'Older').locator('mark').first()).toHaveText('Tuesday');
  await expect(region(page, 'Newer').locator('mark')).toHaveText(['Thursday']);
  await expect(page.getByRole('list', { name: 'Review' })).toContainText('Checkout before the spring sale');

  await page.keyboard.type('2ad');
  await expect(page.getByText('Nothing to review')).toBeVisible();
  await expect
    .poll(() => Promise.all(['Tuesday', 'Thursday', 'banner', 'Gift'].map(statusOf)))
    .toEqual(['forgotten', 'active', 'active', 'forgotten']);
});

test('the inbox, moving on, does not pull back a user who has just left', async () => {
  const page = await dashboard.open('review');
  await expect(region(page, 'Older')).toBeVisible();
  await page.evaluate(() => {
    location.hash = '#/settings';
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'b', bubbles: true }));
  });
  await expect(notices(page)).toContainText('Conflict settled');
  await expect(page.getByRole('heading', { name: 'Settings' })).toBeVisible();
});

test('a pending fact is edited as it is accepted, or merged into another and brought back', async () => {
  const page = await dashboard.open('review');
  await page.getByRole('link', { name: /sale banner/ }).click();
  await expect(region(page, 'Source')).toContainText('Maybe we keep the sale banner');
  await page.keyboard.press('e');
  await page.getByRole('textbox', { name: 'Fact text' }).fill('Every banner is behind a feature flag.');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Gift cards should not expire.' })).toBeVisible();
  expect(await factWith('banner')).toMatchObject({
    status: 'active',
    text: 'Every banner is behind a feature flag.',
  });

  await page.keyboard.press('m');
  await page.getByRole('textbox', { name: 'Search facts' }).fill('carts expire');
  await page.getByRole('button', { name: /Carts expire/ }).click();
  await page
    .getByRole('textbox', { name: 'Merged text' })
    .fill('Carts expire after 45 minutes; vouchers never do.');
  await page.keyboard.press('Enter');
  await expect(notices(page)).toContainText('Merged');
  expect((await factWith('Carts')).text).toContain('vouchers never do');
  expect(await statusOf('Gift')).toBe('forgotten');

  await button(notices(page), 'Undo').click();
  await expect.poll(async () => (await factWith('Carts')).text).toContain('timing out');
  expect(await statusOf('Gift')).toBe('pending');
});

test("a conflict is merged, and a session's pending facts are accepted together", async () => {
  const page = await dashboard.open('review');
  await button(page, 'Merge').click();
  await page
    .getByRole('textbox', { name: 'Merged text' })
    .fill('Releases go out on Thursdays, with support at hand.');
  await page.keyboard.press('Enter');
  await expect(page.getByText('2 waiting')).toBeVisible();
  await button(page, 'Accept all').click();
  await expect(page.getByText('Nothing to review')).toBeVisible();
  expect(await Promise.all(['Thursdays', 'Tuesday', 'banner', 'Gift'].map(statusOf))).toEqual([
    'active',
    'forgotten',
    'active',
    'active',
  ]);
});

test('a search of conversations opens the matching turn in its transcript', async () => {
  const page = await dashboard.open('sessions');
  await page.getByRole('searchbox').fill('Dostoevsky');
  await expect(page.getByRole('list', { name: 'Search results' }).locator('mark').first()).toHaveText(
    'Dostoevsky',
  );
  await expect(region(page, 'Transcript').locator('[aria-current]')).toContainText('now finds Dostoevsky');
});

// Last, because erased words stay out when the sample is loaded again.
test("a session's summary is edited, its changes are undone, and it is erased", async () => {
  const { client } = dashboard.service;
  const page = await dashboard.open('sessions');
  await expect(region(page, 'Transcript').getByRole('listitem')).toHaveCount(8);
  await expect(region(page, 'Facts from this session').getByRole('link')).toHaveCount(4);

  await button(page, 'Edit summary').click();
  await page.getByRole('textbox', { name: 'Summary' }).fill('Carts last longer now.');
  await button(page, 'Save').click();
  await expect
    .poll(async () => (await client.listSessions()).sessions[0].summary)
    .toBe('Carts last longer now.');

  await button(page, 'Undo all its changes').click();
  await expect(notices(page)).toContainText('Took back 4 changes');
  expect((await factWith('Carts')).text).toContain('30 minutes');

  await page.getByRole('link', { name: /Search that forgives typos/ }).click();
  await expect(region(page, 'Summary')).toContainText('trigrams');
  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Erase session…' }).click();
  await button(page, 'Erase for good').click();
  await expect(page.getByRole('list', { name: 'Sessions' }).getByRole('link')).toHaveCount(4);
  expect(await factWith('trigrams')).toBeUndefined();
});

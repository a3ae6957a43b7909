import { beforeAll, test } from 'vitest';
import { button, expect, notices, region, setUpDashboard } from './dashboard.ts';

const dashboard = setUpDashboard();
let project;

beforeAll(async () => {
  project = (await dashboard.service.client.loadSample()).project.id;
  await dashboard.service.settle();
});

test('a receipt arrives live with its exact block, and its memory is marked wrong and edited in place', async () => {
  const { client } = dashboard.service;
  const page = await dashboard.open('activity');
  await expect(page.getByText('No requests yet')).toBeVisible();

  const { block, memories, receiptId } = await client.recall({
    project,
    query: 'Which port does the staging API listen on?',
  });
  await expect(region(page, 'The exact block').locator('code')).toHaveJSProperty('textContent', block);
  const memory = region(page, 'Injected').getByRole('listitem').first();
  await expect(memory).toContainText('port 4100');
  await expect(memory).toContainText(memories[0].score.toFixed(2));
  await expect(memory).toContainText(/Matched .*staging/);

  await button(memory, 'Wrong here').click();
  await expect(memory).toContainText('Marked wrong');
  expect((await client.getReceipt({ id: receiptId })).memories[0].wrong).toBe(true);

  await button(memory, 'Edit').click();
  await page.getByRole('textbox', { name: 'Fact text' }).fill('The staging API listens on port 4200.');
  await page.keyboard.press('Enter');
  await expect.poll(async () => (await client.getFact({ id: memories[0].id })).fact.text).toContain('4200');
});

test('a tried prompt follows the threshold, which can be kept, and leaves no receipt', async () => {
  const { client } = dashboard.service;
  const before = (await client.listReceipts()).receipts.length;
  const page = await dashboard.open('activity/try');
  await page.getByRole('textbox', { name: 'Prompt' }).fill('What format should cover images have?');
  await expect(region(page, 'Would be injected')).toContainText('WebP');

  await page.getByRole('slider', { name: 'Threshold' }).fill('1');
  await expect(region(page, 'Would be injected')).toContainText('nothing would be added');
  await expect(region(page, 'Near misses')).toContainText('WebP');

  await button(page, 'Use this threshold').click();
  await expect(notices(page)).toContainText('1.00');
  expect((await client.getSettings()).settings.min_score).toBe(1);
  await button(notices(page), 'Undo').click();
  await expect(region(page, 'Would be injected')).toContainText('WebP');
  expect((await client.listReceipts()).receipts).toHaveLength(before);
});

test("the overview's numbers are the service's, and open the rows behind them", async () => {
  const { client } = dashboard.service;
  const page = await dashboard.open('overview');
  await client.recall({ project, query: 'Can the payment webhook deliver an event twice?' });
  await client.recall({ project, query: 'Tell me a joke about penguins' });
  const { facts, hitRate, neverInjected } = await client.stats();

  await expect(page.getByRole('link', { name: /^Hit rate/ })).toContainText(`${Math.round(hitRate * 100)}%`);
  await expect(region(page, 'Injections').locator('svg .recharts-bar-rectangle path')).toHaveCount(1);
  await expect(region(page, 'Most injected')).toContainText('payment webhook');
  await expect(region(page, 'System')).toContainText('Keywords and meaning');
  await expect(page.getByRole('link', { name: '2 facts wait for your review' })).toBeVisible();

  await page.getByRole('link', { name: `Active facts ${facts.active}` }).click();
  await expect(page.getByText(`${facts.active} facts`, { exact: true })).toBeVisible();
  await page.goBack();
  await region(page, 'Never injected').getByRole('link', { name: 'See all' }).click();
  await expect(page.getByText(`${neverInjected.count} facts`, { exact: true })).toBeVisible();
});

// Last, because an opening block leaves no fact that was never injected.
test('a fact in an opening block is forgotten from its receipt', async () => {
  const { client } = dashboard.service;
  const { memories, receiptId } = await client.recall({ project, query: '', opening: true });
  const { id, text } = memories.find(({ layer }) => layer === 'fact');
  const statusOf = async () => (await client.getFact({ id })).fact.status;
  const page = await dashboard.open(`activity/${receiptId}`);
  await button(region(page, 'Injected').getByRole('listitem').filter({ hasText: text }), 'Forget').click();
  await expect.poll(statusOf).toBe('forgotten');
  await button(notices(page), 'Undo').click();
  await expect.poll(statusOf).toBe('active');
});

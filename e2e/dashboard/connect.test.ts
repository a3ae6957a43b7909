import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import OpenAI from 'openai';
import { onTestFinished, test } from 'vitest';
import { startProvider } from '../support/provider.ts';
import { button, choose, expect, region, setUpDashboard } from './dashboard.ts';

const dashboard = setUpDashboard();

test('the sample project is loaded from the first screen, and removed', async () => {
  const page = await dashboard.open('overview');
  await page.getByRole('button', { name: 'Load the sample project' }).click();
  await expect(page.getByRole('link', { name: 'Use pnpm, not npm.' })).toBeVisible();

  await page.getByRole('link', { name: 'Connect', exact: true }).click();
  await button(page, 'Remove the sample…').click();
  await button(page, 'Erase for good').click();
  await expect(button(page, 'Load the sample project')).toBeVisible();
  expect((await dashboard.service.client.listFacts()).total).toBe(0);
});

test('the first run leads from a copied address to a remembered fact, and a revoked address stops working', async () => {
  const provider = await startProvider();
  onTestFinished(() => provider.close());
  const page = await dashboard.open('overview', { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.getByRole('link', { name: 'Connect an assistant' }).click();
  await page.getByRole('link', { name: 'Any other app or SDK' }).click();
  await choose(page, 'Provider', 'Another address…');
  await page.getByRole('textbox', { name: "Provider's address" }).fill('not an address');
  await button(page, 'Create the address').click();
  await expect(page.getByRole('alert')).toContainText('http(s) address');
  await page.getByRole('textbox', { name: "Provider's address" }).fill(`${provider.url}/v1`);
  await button(page, 'Create the address').click();
  await expect(page.getByText('Waiting for the first request')).toBeVisible();

  const pasted = async (name) => {
    await button(page, name).click();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const openai = new OpenAI({ baseURL: await pasted('Copy the address'), apiKey: 'unused', maxRetries: 0 });
  const request = {
    model: 'm',
    messages: [{ role: 'user' as const, content: await pasted('Copy the example') }],
  };
  await openai.chat.completions.create(request);
  await expect(page.getByText('A request arrived')).toBeVisible();
  await expect(page.getByRole('link', { name: /deploy on Tuesdays/ })).toBeVisible();

  await page.getByRole('link', { name: 'All assistants' }).click();
  await button(region(page, 'Proxy addresses'), 'More actions').click();
  await page.getByRole('menuitem', { name: 'Revoke the key' }).click();
  await button(page, 'Revoke the key').click();
  await expect(region(page, 'Proxy addresses')).toContainText('Revoked');
  await expect(openai.chat.completions.create(request)).rejects.toMatchObject({ status: 401 });
});

test("a client's address is shown again, and its connection is edited", async () => {
  const { client } = dashboard.service;
  await client.openProject({ project: 'notes' });
  const page = await dashboard.open('connect/cherry-studio');
  await choose(page, 'Provider', 'DeepSeek');
  await button(page, 'Create the address').click();
  await expect(page.getByText('Waiting for the first request')).toBeVisible();
  const saved = async () =>
    (await client.listConnections()).connections.find(({ name }) => name.startsWith('Cherry'));
  await page.getByRole('link', { name: 'All assistants' }).click();
  await page.getByRole('link', { name: 'Cherry Studio' }).click();
  await expect(page.getByText('It leads to https://api.deepseek.com')).toBeVisible();

  await page.getByRole('link', { name: 'All assistants' }).click();
  const line = region(page, 'Proxy addresses').getByRole('listitem').filter({ hasText: 'Cherry' });
  await button(line, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Edit connection' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Cherry at home');
  await choose(page, 'Project', 'notes');
  await page.getByRole('textbox', { name: 'Web pages' }).fill('http://localhost:3000，http://localhost:5173');
  await page.getByRole('switch', { name: 'Record conversations' }).uncheck();
  await button(page, 'Save').click();
  await expect(line).toContainText(/Cherry at home.*Not recording.*notes/);
  expect(await saved()).toMatchObject({
    origins: ['http://localhost:3000', 'http://localhost:5173'],
    inject: true,
  });
});

test("the service's notes and refusals are Chinese in the Chinese dashboard", async () => {
  const page = await dashboard.open('connect/cline', { locale: 'zh-CN' });
  await choose(page, '服务商', '其他地址…');
  await page.getByRole('textbox', { name: '服务商地址' }).fill(dashboard.service.url);
  await button(page, '生成地址').click();
  await expect(page.getByRole('alert')).toHaveText('这是 Carryover 自己的地址。请改填服务商的地址。');
  await choose(page, '服务商', 'DeepSeek');
  await button(page, '生成地址').click();
  await expect(page.getByText('Carryover 只转发，从不保存。')).toBeVisible();
});

test("a client's files change only after their preview, and disconnecting puts them back", async () => {
  const settings = join(dashboard.service.userHome, '.claude', 'settings.json');
  const page = await dashboard.open('connect');
  await page.getByRole('link', { name: 'Claude Code' }).click();
  await page.getByText(settings).click();
  await expect(page.getByText('UserPromptSubmit')).toBeVisible();
  expect(existsSync(settings)).toBe(false);

  await button(page, 'Connect').click();
  await expect(page.getByText('Claude Code is set up')).toBeVisible();
  expect(readFileSync(settings, 'utf8')).toContain('UserPromptSubmit');

  writeFileSync(settings, '{}');
  await page.reload();
  await button(page, 'Repair').click();
  await expect(button(page, 'Repair')).toBeHidden();
  expect(readFileSync(settings, 'utf8')).toContain('UserPromptSubmit');

  await button(page, 'Disconnect').click();
  await expect(button(page, 'Connect')).toBeVisible();
  expect(existsSync(settings) ? readFileSync(settings, 'utf8') : '').not.toContain('UserPromptSubmit');
});

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { chatGpt, claudeCode } from '../transfer/fixtures.ts';
import { button, choose, expect, notices, region, setUpDashboard } from './dashboard.ts';

const dashboard = setUpDashboard();

const latestRun = (page) => region(page, 'Recent imports').getByRole('listitem').first();

async function upload(page, name, text) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose a file').click();
  await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

test('an uploaded file is previewed, imported, exported and undone', async () => {
  const { client } = dashboard.service;
  await client.openProject({ project: 'rules' });
  const active = async () => (await client.listFacts({ project: 'rules', status: 'active' })).total;
  const page = await dashboard.open('transfer');
  await upload(
    page,
    'AGENTS.md',
    '- Always run the linter before a commit.\r\n- 不要直接修改生成的文件。\r\n',
  );
  await expect(page.getByRole('dialog')).toContainText('Always run the linter');
  await choose(page, 'Into the project', 'rules');
  await expect(page.getByRole('dialog')).toContainText('Projects: rules');
  expect(await active()).toBe(0);

  await button(page.getByRole('dialog'), 'Import').click();
  await expect(latestRun(page)).toContainText('Done');
  expect(await active()).toBe(2);

  const downloaded = page.waitForEvent('download');
  await choose(page, 'Project', 'rules');
  await button(page.getByRole('listitem').filter({ hasText: 'Markdown' }), 'Download').click();
  const download = await downloaded;
  expect(download.suggestedFilename()).toBe('carryover.md');
  expect(readFileSync(await download.path(), 'utf8')).toContain('不要直接修改生成的文件');

  await button(latestRun(page), 'Undo').click();
  await button(page, 'Undo the import').click();
  await expect(latestRun(page)).toContainText('Undone');
  expect(await active()).toBe(0);
});

test('a dropped file is previewed; a folder, or several files, are refused with the remedy', async () => {
  const { userHome } = dashboard.service;
  const files = ['CLAUDE.md', 'AGENTS.md'].map((name) => join(userHome, name));
  for (const file of files) writeFileSync(file, '- Dropped rules are read too.');
  const page = await dashboard.open('transfer');
  const devtools = await page.context().newCDPSession(page);
  const drop = async (paths) => {
    const { x, y } = await page.locator('.drop strong').boundingBox();
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await devtools.send('Input.dispatchDragEvent', { type, x, y, data });
  };

  for (const refused of [[userHome], files]) {
    await drop(refused);
    await expect(notices(page)).toContainText('Drop one file at a time');
    await button(notices(page), 'Dismiss').click();
  }
  await drop(files.slice(0, 1));
  await expect(page.getByRole('dialog')).toContainText(/CLAUDE\.md.*Dropped rules are read too/);
});

test('a file that cannot be imported says why, and cannot be started', async () => {
  const page = await dashboard.open('transfer');
  await upload(page, 'notes.txt', 'just words');
  await expect(page.getByRole('alert')).toContainText('It is not JSON');
  await expect(button(page.getByRole('dialog'), 'Import')).toBeDisabled();
});

test("histories are looked for only on request, in the user's home folder", async () => {
  const folder = join(dashboard.service.userHome, '.claude', 'projects', 'shop');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'one.jsonl'), claudeCode());
  const page = await dashboard.open('transfer');
  await expect(page.getByText('One file')).toBeHidden();
  await button(page, 'Look on this computer').click();
  await button(page.getByRole('listitem').filter({ hasText: 'One file' }), 'Preview').click();
  await expect(page.getByRole('dialog')).toContainText(/Claude Code.*Sessions1/);
});

test('facts guessed from old chats are reviewed as one batch, outside the inbox', async () => {
  const page = await dashboard.open('transfer');
  await upload(
    page,
    'conversations.json',
    JSON.stringify([chatGpt('old', 'We decided to use Terraform because the team knows it.')]),
  );
  await expect(page.getByRole('dialog')).toContainText('ChatGPT');
  await button(page.getByRole('dialog'), 'Import').click();
  await expect(latestRun(page)).toContainText('Done');

  await page.getByRole('link', { name: 'Review', exact: true }).click();
  await expect(page.getByText('Nothing to review')).toBeVisible();
  await page.getByRole('link', { name: /conversations\.json/ }).click();
  await expect(page.getByRole('heading', { name: /Terraform/ })).toBeVisible();
  await page.keyboard.press('a');
  await expect
    .poll(async () => (await dashboard.service.client.listFacts({ q: 'Terraform', status: 'active' })).total)
    .toBe(1);
});

test('a long import shows its progress and is cancelled', async () => {
  const path = join(dashboard.service.userHome, 'conversations.json');
  const chats = 20_000;
  writeFileSync(
    path,
    JSON.stringify(Array.from({ length: chats }, (_, n) => chatGpt(`c${n}`, `Question ${n}?`))),
  );
  const page = await dashboard.open('transfer');
  await page.getByRole('textbox', { name: 'Or the path' }).fill(`"${path}"`);
  await page.keyboard.press('Enter');
  await button(page.getByRole('dialog'), 'Import').click();

  await expect(latestRun(page).getByRole('progressbar')).toBeVisible();
  await button(latestRun(page), 'Cancel').click();
  await expect(latestRun(page)).toContainText('Cancelled');
  expect((await dashboard.service.client.stats()).sessions).toBeLessThan(chats);
});

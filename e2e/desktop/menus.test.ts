import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { _electron } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { readService } from '../../src/main/launch/home.ts';
import { packageVersion } from '../../src/main/package-files.ts';
import { createClient } from '../../src/shared/client.ts';
import { electron, launchOptions, newHome } from './electron.ts';

// Menus are reached through Node's inspector, which a packaged app has fused off.
const isPackaged = /^carryover/i.test(basename(electron));

async function launch() {
  const home = newHome();
  const app = await _electron.launch({ executablePath: electron, ...launchOptions(home) });
  const child = app.process();
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  const page = await app.firstWindow();
  await page.getByText('Say it once').waitFor();
  // Electron gives no way to read a tray's menu back, or to press a native dialog's button.
  await app.evaluate((given) => {
    // Playwright cannot find the module under the Node of older Electrons.
    globalThis.main = given.Tray ? given : process.mainModule.require('electron');
    const { dialog, Menu, Tray } = main;
    const { setContextMenu } = Tray.prototype;
    Tray.prototype.setContextMenu = function (menu) {
      globalThis.trayMenu = menu;
      setContextMenu.call(this, menu);
    };
    globalThis.asked = [];
    dialog.showMessageBox = async ({ message }) => (globalThis.asked.push(message), { response: 1 });
    const within = (menu) => menu?.items.flatMap((item) => [item, ...(within(item.submenu) ?? [])]);
    globalThis.itemsOf = (where) =>
      within(where === 'tray' ? globalThis.trayMenu : Menu.getApplicationMenu()) ?? [];
  });
  const labels = (where) =>
    app.evaluate(
      (_, where) =>
        itemsOf(where)
          .filter(({ visible }) => visible)
          .map(({ label, checked }) => (checked ? `✓ ${label}` : label)),
      where,
    );
  const click = async (where, label) => {
    await expect.poll(() => labels(where)).toContain(label);
    await app.evaluate(
      (_, [where, label]) =>
        void itemsOf(where)
          .find((item) => label.endsWith(item.label) && item.label)
          .click(),
      [where, label],
    );
  };
  return { app, page, home, labels, click, client: createClient(readService(home)) };
}

test.skipIf(isPackaged)(
  'the tray opens the review, pauses, copies an address and asks before quitting',
  async () => {
    const { app, page, labels, click, client } = await launch();
    await client.loadSample();
    await click('tray', '3 to review');
    await page.getByRole('heading', { name: 'Review', exact: true }).waitFor();

    await click('tray', 'Pause memory');
    await page.getByText('Memory is paused').waitFor();

    const { id } = await client.createConnection({ name: 'Old', upstream: 'openai' });
    await client.revokeConnectionKey({ id });
    const { clientUrl } = await client.createConnection({ name: 'Chat', upstream: 'deepseek' });
    await click('tray', 'Chat');
    await expect.poll(() => app.evaluate(() => main.clipboard.readText())).toBe(clientUrl);
    expect(await labels('tray')).not.toContain('Old');

    await page.evaluate(() => window.carryover.setStartsAtLogin(true));
    await click('tray', '✓ Start at login');
    await expect.poll(() => page.evaluate(() => window.carryover.startsAtLogin())).toBe(false);

    await click('tray', 'Quit Carryover');
    await expect.poll(() => app.evaluate(() => asked)).toEqual(['Quit Carryover?']);
    expect((await client.status()).paused).toBe(true);
  },
);

test.skipIf(isPackaged)("the menus install the command, and follow the dashboard's language", async () => {
  const { page, home, labels, click } = await launch();
  const command = join(home, '.local', 'bin', 'carryover');
  await click('bar', 'Install the carryover command');
  await expect.poll(() => existsSync(command)).toBe(true);
  expect(execFileSync(command, ['--version'], { encoding: 'utf8' })).toContain(packageVersion());

  await click('bar', 'Settings');
  await page.getByRole('button', { name: '简体中文' }).click();
  await expect.poll(() => labels('tray')).toContain('暂停记忆');
  expect((await labels('bar')).filter((label) => /^[ -~]+$/.test(label))).toEqual([]);
});

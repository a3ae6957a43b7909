import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { readService } from '../../src/main/launch/home.ts';
import { forkService, stopService } from '../../src/main/launch/start.ts';
import { packageFile } from '../../src/main/package-files.ts';
import { createClient } from '../../src/shared/client.ts';
import { startTestService } from '../support/service.ts';
import { electron, launchOptions, newHome } from './electron.ts';

// The app is driven through the DevTools port and not Node's inspector, which a packaged app has fused off.
function start(home) {
  const { args, env } = launchOptions(home);
  const app = spawn(
    electron,
    [...args, '--remote-debugging-port=0', `--log-net-log=${join(home, 'net.json')}`],
    {
      env,
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  const exited = once(app, 'exit');
  const endpoint = new Promise((resolve) =>
    app.stderr.on('data', (text) => /ws:\S+/.test(text) && resolve(/ws:\S+/.exec(text)[0])),
  );
  onTestFinished(async () => {
    app.kill('SIGKILL');
    await exited;
  });
  return { app, exited, endpoint };
}

async function launch(home) {
  const { app, exited, endpoint } = start(home);
  const browser = await chromium.connectOverCDP(await endpoint, { noDefaults: true });
  const pages = () => browser.contexts()[0].pages();
  await expect.poll(() => pages()[0]?.url()).toMatch(/^http:\/\/127\.0\.0\.1/);
  return { app, exited, pages };
}

/** The live processes of the app's group: its helpers and its service. */
function processesOf(app) {
  const rows = execFileSync('ps', ['-axo', 'pgid=,pid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([group, , state]) => Number(group) === app.pid && !state.startsWith('Z'))
    .map(([, pid]) => Number(pid));
}

test('the window shows the dashboard of its own service, which outlives it and ends with the app', async () => {
  const home = newHome();
  const { app, exited, pages } = await launch(home);
  const service = readService(home);
  expect(processesOf(app)).toContain(service.pid);

  const client = createClient(service);
  await client.addFact({ project: 'shop', text: 'Refunds need a second approval' });
  const [page] = pages();
  await page.getByRole('navigation').getByRole('link', { name: 'Facts' }).click();
  await page.getByText('Refunds need a second approval').first().waitFor();
  await expect.poll(() => client.status()).toMatchObject({ backlog: 0, search: 'hybrid' });
  await page.screenshot({ path: packageFile('test-results', 'desktop.png') });

  expect(await page.evaluate(() => [typeof require, typeof process, window.open('about:blank')])).toEqual([
    'undefined',
    'undefined',
    null,
  ]);
  await page.evaluate(() => window.carryover.setStartsAtLogin(true));
  expect(await page.evaluate(() => window.carryover.startsAtLogin())).toBe(true);

  await page.evaluate(() => void setTimeout(() => window.close()));
  await expect.poll(pages).toEqual([]);
  expect((await client.listFacts()).total).toBe(1);

  expect(await start(home).exited).toEqual([0, null]);
  await expect.poll(pages).toHaveLength(1);

  app.kill('SIGTERM');
  await exited;
  await expect.poll(() => processesOf(app)).toEqual([]);
  expect(existsSync(join(home, 'service.json'))).toBe(false);
  expect(JSON.parse(readFileSync(join(home, 'desktop', 'window.json'), 'utf8')).width).toBeGreaterThanOrEqual(
    640,
  );
  const hosts = readFileSync(join(home, 'net.json'), 'utf8').match(/(?<="url":")https?:\/\/[^/"]+/g);
  expect(new Set(hosts)).toEqual(new Set([service.url]));
});

test('a crashed service is started again, and a killed app leaves nothing behind', async () => {
  const home = newHome();
  const { app } = await launch(home);
  const first = readService(home);
  process.kill(first.pid, 'SIGKILL');
  await expect.poll(() => readService(home)?.pid ?? first.pid).not.toBe(first.pid);
  expect(readService(home)).toMatchObject({ url: first.url, token: first.token });

  app.kill('SIGKILL');
  await expect.poll(() => processesOf(app)).toEqual([]);
});

test('the app attaches to a running service, and leaves it running', async () => {
  const service = await startTestService({ home: newHome() });
  const { app, exited, pages } = await launch(service.home);
  expect(pages()[0].url()).toContain(service.url);
  app.kill('SIGTERM');
  await exited;
  expect(readService(service.home).pid).toBe(service.pid);
  await stopService(service);
});

test('a stopped service is started from the window, and one that moves to another port is followed', async () => {
  const home = newHome();
  const [page] = (await launch(home)).pages();
  await page.getByText('Say it once').waitFor();
  await stopService(readService(home));
  await page.getByRole('button', { name: 'Start it' }).click();
  await page.getByText('The service is not running').waitFor({ state: 'hidden' });

  await stopService(readService(home));
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const { child, info } = await forkService({ port, env: launchOptions(home).env });
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => page.url()).toContain(info.url);
  await page.getByText('Say it once').waitFor();
});

test("a page under the proxy's path gets no token, though it shares the dashboard's origin", async () => {
  const home = newHome();
  const [page] = (await launch(home)).pages();
  await page.getByText('Say it once').waitFor();
  const refusal = await page.evaluate(() => {
    history.pushState(null, '', '/c/key/page');
    return window.carryover.token().catch(({ message }) => message);
  });
  expect(refusal).toBe('Only the dashboard may ask.');
});

// Photographs every screen of the built dashboard into .cache/screenshots.
// Each argument is a regular expression that a picture's name must match, such as `^full-en-light`.
// SCALE=2 doubles the pixels, as for docs/images/dashboard.png.
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from '@playwright/test';
import { launchBrowser, startServiceAlone } from '../../e2e/dashboard/browser.ts';
import { type View, VIEWS } from '../../e2e/dashboard/views.ts';
import type { TestService } from '../../e2e/support/service.ts';
import { packageFile } from '../../src/main/package-files.ts';
import { seedMonth } from './seed.ts';

const LOOKS = [
  { colorScheme: 'light', viewport: { width: 1280, height: 800 } },
  { colorScheme: 'dark', viewport: { width: 1280, height: 800 } },
  { colorScheme: 'light', viewport: { width: 680, height: 680 } },
] as const;

const wanted = process.argv.slice(2).map((pattern) => new RegExp(pattern));

function shotsOf(prefix: string, { colorScheme, viewport }: (typeof LOOKS)[number]): [string, View][] {
  return VIEWS.filter(({ needsData }) => !needsData || prefix.startsWith('full'))
    .map((view): [string, View] => [`${prefix}-${colorScheme}-${viewport.width}-${view.name}`, view])
    .filter(([name]) => wanted.every((pattern) => pattern.test(name)));
}

async function shoot(page: Page, service: TestService, [name, view]: [string, View]): Promise<void> {
  await view.show(page, service);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: packageFile('.cache/screenshots', `${name}.png`), animations: 'disabled' });
  console.log(name);
}

async function shootHome(browser: Browser, content: 'full' | 'empty', language: 'en' | 'zh'): Promise<void> {
  const prefix = `${content}-${language}`;
  const looks = LOOKS.filter((look) => shotsOf(prefix, look).length > 0);
  if (looks.length === 0) return;
  const home = mkdtempSync(join(tmpdir(), 'carryover-'));
  if (content === 'full') await seedMonth(home, language);
  const service = await startServiceAlone({ home });
  try {
    if (content === 'full')
      await service.client.createConnection({ name: 'Cherry Studio', upstream: 'deepseek' });
    await service.settle();
    for (const look of looks) {
      const page = await browser.newPage({
        ...look,
        locale: language,
        deviceScaleFactor: Number(process.env.SCALE ?? 1),
      });
      await page.goto(`${service.url}/#token=${service.token}`);
      for (const shot of shotsOf(prefix, look)) await shoot(page, service, shot);
      await page.close();
    }
  } finally {
    await service.remove();
  }
}

const browser = await launchBrowser();
try {
  for (const content of ['full', 'empty'] as const)
    for (const language of ['en', 'zh'] as const) await shootHome(browser, content, language);
} finally {
  await browser.close();
}

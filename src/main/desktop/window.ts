import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, screen } from 'electron';
import { z } from 'zod';
import { packageFile } from '../package-files.ts';
import { keep, readKept } from './profile.ts';
import type { Screen } from './words.ts';

const placement = z.object({
  x: z.int(),
  y: z.int(),
  width: z.int(),
  height: z.int(),
  maximized: z.boolean(),
});

/** A window that was on a display which is gone opens in the middle again. */
function lastPlacement(): Partial<z.infer<typeof placement>> {
  const saved = readKept('window', placement);
  if (!saved) return {};
  const { x, y, width, height } = screen.getDisplayMatching(saved).workArea;
  const shows =
    saved.x < x + width && saved.x + saved.width > x && saved.y < y + height && saved.y + saved.height > y;
  return shows ? saved : { maximized: saved.maximized };
}

function createWindow(): BrowserWindow {
  const { maximized, ...bounds } = lastPlacement();
  const { workAreaSize } = screen.getPrimaryDisplay();
  const window = new BrowserWindow({
    width: Math.min(1240, workAreaSize.width),
    height: Math.min(800, workAreaSize.height),
    ...bounds,
    minWidth: 640,
    minHeight: 480,
    title: 'Carryover',
    icon: packageFile('resources', 'icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#101114' : '#f4f5f7',
    webPreferences: {
      preload: join(app.getAppPath(), 'out', 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => keep('window', { ...window.getNormalBounds(), maximized: window.isMaximized() }));
  return window;
}

/** The service's other paths, such as the proxy's, share the dashboard's origin. */
export function isDashboard(address: string | undefined, serviceUrl: string): boolean {
  return address?.split('#')[0] === `${serviceUrl}/`;
}

function load({ webContents: page }: BrowserWindow, url: string, target?: Screen): void {
  if (!target && (page.isLoading() || (!page.isCrashed() && isDashboard(page.mainFrame.url, url)))) return;
  // It rejects when a newer load overtakes it, or the service is down, whose return loads it again.
  page.loadURL(`${url}/${target ? `#/${target}` : ''}`).catch(() => {});
}

/** Brings the one window forward, opening it if it was closed. */
export function showWindow(url: string, target?: Screen): BrowserWindow {
  const window = BrowserWindow.getAllWindows()[0] ?? createWindow();
  load(window, url, target);
  if (window.isMinimized()) window.restore();
  window.show();
  return window;
}

/** Loads the dashboard again in a window whose page failed to load, or whose service has moved to another port. */
export function mendWindow(url: string): void {
  for (const window of BrowserWindow.getAllWindows()) load(window, url);
}

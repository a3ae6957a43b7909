import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog } from 'electron';
import { messageOf } from '../../shared/errors.ts';
import { homeFolder } from '../launch/home.ts';
import { createActions } from './actions.ts';
import { serveBridge } from './bridge.ts';
import { confinePages } from './confine.ts';
import { openLook } from './look.ts';
import { createMenus } from './menu.ts';
import { supervise } from './supervisor.ts';
import { createTray } from './tray.ts';
import { mendWindow } from './window.ts';
import type { Words } from './words.ts';

/** macOS runs an app that is still on its disk image, or in Downloads, from a path that does not last. */
async function offerMove(words: Words): Promise<void> {
  if (process.platform !== 'darwin' || !app.isPackaged || app.isInApplicationsFolder()) return;
  const { response } = await dialog.showMessageBox({
    message: words.moveQuestion,
    detail: words.moveReason,
    buttons: [words.move, words.cancel],
    cancelId: 1,
  });
  if (response === 0) app.moveToApplicationsFolder();
}

async function run(): Promise<void> {
  let wantsWindow = process.env.CARRYOVER_START !== 'tray';
  app.once('second-instance', () => (wantsWindow = true));
  const [service] = await Promise.all([supervise(), app.whenReady()]);
  const look = openLook();
  const actions = createActions(service, look.words);
  const refreshMenus = createMenus(actions);
  const refreshTray = createTray(actions);
  const refresh = (): void => {
    refreshMenus();
    void refreshTray();
  };
  confinePages(service);
  serveBridge(service, look, refresh);
  refresh();
  service.events.on('change', refresh).on('up', () => mendWindow(service.info().url));

  const show = (): void => actions.attempt(actions.show);
  app.on('second-instance', show).on('activate', show);
  // Listening keeps the app, and so the service, running with no window.
  app.on('window-all-closed', () => {});
  app.once('will-quit', (event) => {
    event.preventDefault();
    void service.stop().finally(() => app.exit());
  });
  if (!wantsWindow) return;
  await actions.show();
  actions.attempt(() => offerMove(look.words()));
}

// The one-instance lock lives in this folder, so there is one app for each data folder.
const profile = join(homeFolder(), 'desktop');
mkdirSync(profile, { recursive: true, mode: 0o700 });
app.setPath('userData', profile);
app.commandLine.appendSwitch('disable-http-cache');
// The installer's shortcuts carry this id. With another, a pinned app gets a second taskbar button.
if (process.platform === 'win32') app.setAppUserModelId('app.carryover');

if (app.requestSingleInstanceLock()) {
  run().catch(async (error: unknown) => {
    await app.whenReady();
    dialog.showErrorBox(openLook().words().notStarted, messageOf(error));
    app.exit(1);
  });
} else {
  app.quit();
}

import { dirname } from 'node:path';
import { app, type BrowserWindow, dialog, type MenuItemConstructorOptions, shell } from 'electron';
import { type Client, createClient } from '../../shared/client.ts';
import { messageOf } from '../../shared/errors.ts';
import { homeFolder } from '../launch/home.ts';
import { installCommand } from './command.ts';
import type { Supervisor } from './supervisor.ts';
import { showWindow } from './window.ts';
import type { Screen, Words } from './words.ts';

/** What the menus and the tray can do. */
export interface Actions {
  words(): Words;
  service: Supervisor;
  client(): Client;
  /** Runs something that the user asked for, and shows its failure. */
  attempt(run: () => unknown): void;
  item(label: string, run: () => unknown, more?: MenuItemConstructorOptions): MenuItemConstructorOptions;
  show(screen?: Screen): Promise<unknown>;
  reload(): Promise<void>;
  showData(): Promise<void>;
  installCommand(): Promise<unknown>;
  quit(): Promise<void>;
}

export function createActions(service: Supervisor, words: () => Words): Actions {
  const client = (): Client => createClient(service.info());
  const attempt = (run: () => unknown): void =>
    void Promise.resolve()
      .then(run)
      .catch((error: unknown) => dialog.showErrorBox(words().failed, messageOf(error)));

  /** The service serves the page, so a window without it would be blank. */
  async function show(screen?: Screen): Promise<BrowserWindow> {
    if (!service.isUp()) await service.start();
    return showWindow(service.info().url, screen);
  }

  async function proxiesChats(): Promise<boolean> {
    if (!service.ownsService()) return false;
    const reply = await client()
      .listConnections({}, AbortSignal.timeout(1000))
      .catch(() => undefined);
    return reply?.connections.some(({ revoked }) => !revoked) ?? false;
  }

  async function confirmQuit(): Promise<boolean> {
    const { quitQuestion, quitWarning, quit, cancel } = words();
    const { response } = await dialog.showMessageBox({
      type: 'warning',
      message: quitQuestion,
      detail: quitWarning,
      buttons: [quit, cancel],
      cancelId: 1,
      noLink: true,
    });
    return response === 0;
  }

  return {
    words,
    service,
    client,
    attempt,
    item: (label, run, more) => ({ label, click: () => attempt(run), ...more }),
    show,
    reload: async () => (await show()).webContents.reload(),
    async showData() {
      const fault = await shell.openPath(homeFolder());
      if (fault) throw new Error(`${homeFolder()}: ${fault}`);
    },
    installCommand() {
      const path = installCommand();
      return dialog.showMessageBox({
        type: 'info',
        message: words().installed(path),
        detail: words().addToPath(dirname(path)),
      });
    },
    async quit() {
      if (!(await proxiesChats()) || (await confirmQuit())) app.quit();
    },
  };
}

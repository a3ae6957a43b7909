import { app, BrowserWindow, dialog, ipcMain } from 'electron';
import type { DesktopBridge } from '../../shared/desktop.ts';
import { setStartsAtLogin, startsAtLogin } from '../launch/login.ts';
import type { KeptLook } from './look.ts';
import type { Supervisor } from './supervisor.ts';
import { isDashboard } from './window.ts';

/** Answers the preload's calls, for the dashboard only. `onChange` follows those that the menus show. */
export function serveBridge(service: Supervisor, look: KeptLook, onChange: () => void): void {
  const bridge: DesktopBridge = {
    token: async () => service.info().token,
    async pickPath(kind) {
      const [parent] = BrowserWindow.getAllWindows() as [BrowserWindow];
      const { filePaths } = await dialog.showOpenDialog(parent, {
        // Electron's own default is Downloads, where exports are but projects are not.
        defaultPath: kind === 'folder' ? app.getPath('home') : undefined,
        properties: [kind === 'folder' ? 'openDirectory' : 'openFile', 'showHiddenFiles'],
      });
      return filePaths[0] ?? null;
    },
    startsAtLogin: async () => startsAtLogin(),
    async setStartsAtLogin(on) {
      setStartsAtLogin(on === true);
      onChange();
    },
    async setLook(next) {
      look.set(next);
      onChange();
    },
    startService: service.start,
  };
  for (const [channel, answer] of Object.entries(bridge)) {
    ipcMain.handle(channel, (event, argument: unknown) => {
      if (!isDashboard(event.senderFrame?.url, service.info().url))
        throw new Error('Only the dashboard may ask.');
      return answer(argument);
    });
  }
}

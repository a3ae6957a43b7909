import { contextBridge, ipcRenderer } from 'electron';
import type { DesktopBridge } from '../shared/desktop.ts';

/** Electron puts the channel and the error's class before a refusal's own words. */
function ask<Answer>(channel: keyof DesktopBridge, argument?: unknown): Promise<Answer> {
  return ipcRenderer.invoke(channel, argument).catch(({ message }: Error) => {
    throw new Error(message.replace(/^Error invoking remote method '\w+': \w+: /, ''));
  });
}

const bridge: DesktopBridge = {
  token: () => ask('token'),
  pickPath: (kind) => ask('pickPath', kind),
  startsAtLogin: () => ask('startsAtLogin'),
  setStartsAtLogin: (on) => ask('setStartsAtLogin', on),
  setLook: (look) => ask('setLook', look),
  startService: () => ask('startService'),
};

contextBridge.exposeInMainWorld('carryover', bridge);

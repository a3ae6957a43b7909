export interface Look {
  theme: 'system' | 'light' | 'dark';
  language: 'en' | 'zh-CN';
}

/** What the preload adds to the page, as `window.carryover`. A browser has none of it. */
export interface DesktopBridge {
  token(): Promise<string>;
  /** The chosen path, or null when the dialog was cancelled. */
  pickPath(kind: 'file' | 'folder'): Promise<string | null>;
  startsAtLogin(): Promise<boolean>;
  setStartsAtLogin(on: boolean): Promise<void>;
  /** The menus, the tray and the window's frame follow the page. */
  setLook(look: Look): Promise<void>;
  startService(): Promise<void>;
}

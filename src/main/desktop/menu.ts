import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { Actions } from './actions.ts';
import type { Screen, Words } from './words.ts';

const isMac = process.platform === 'darwin';

/** Electron labels its roles in English only. A dash is a separator. */
function roles(words: Words, ...names: (keyof Words['roles'] | '-')[]): Item[] {
  return names.map((role) => (role === '-' ? { type: 'separator' } : { role, label: words.roles[role] }));
}

function menuBar(actions: Actions): Item[] {
  const { item } = actions;
  const words = actions.words();
  const settings = item(words.screens.settings, () => actions.show('settings'), {
    accelerator: 'CmdOrCtrl+,',
  });
  const quit = item(words.quit, actions.quit, { accelerator: 'CmdOrCtrl+Q' });
  const file = [
    item(words.installCommand, actions.installCommand),
    item(words.showData, actions.showData),
    ...roles(words, '-', 'close'),
  ];
  const screens = (Object.entries(words.screens) as [Screen, string][]).map(([screen, label], index) =>
    item(label, () => actions.show(screen), { accelerator: `CmdOrCtrl+${index + 1}` }),
  );
  const common: Item[] = [
    { label: words.edit, submenu: roles(words, 'undo', 'redo', '-', 'cut', 'copy', 'paste', 'selectAll') },
    {
      label: words.view,
      submenu: [
        item(words.reload, actions.reload, { accelerator: 'CmdOrCtrl+R' }),
        ...roles(words, '-', 'resetZoom', 'zoomIn', 'zoomOut', '-', 'togglefullscreen'),
        // The role's own key is Plus, which needs Shift on most keyboards.
        { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
      ],
    },
    { label: words.go, submenu: screens },
  ];
  if (!isMac) return [{ label: words.file, submenu: [settings, ...file, quit] }, ...common];
  return [
    {
      label: app.name,
      submenu: [
        ...roles(words, 'about', '-'),
        settings,
        ...roles(words, '-', 'hide', 'hideOthers', 'unhide', '-'),
        quit,
      ],
    },
    { label: words.file, submenu: file },
    ...common,
    { label: words.window, role: 'window', submenu: roles(words, 'minimize', 'zoom', '-', 'front') },
  ];
}

/** Sets the menu bar and the right-click menu, and gives the function that brings their language up to date. */
export function createMenus(actions: Actions): () => void {
  app.on('web-contents-created', (_event, page) =>
    page.on('context-menu', (_click, { isEditable, selectionText }) => {
      const words = actions.words();
      if (isEditable) Menu.buildFromTemplate(roles(words, 'cut', 'copy', 'paste', 'selectAll')).popup();
      else if (selectionText) Menu.buildFromTemplate(roles(words, 'copy')).popup();
    }),
  );
  let shown: Words | undefined;
  return () => {
    if (shown === actions.words()) return;
    shown = actions.words();
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuBar(actions)));
  };
}

import { clipboard, Menu, type MenuItemConstructorOptions, Tray } from 'electron';
import { coalesce } from '../../shared/coalesce.ts';
import { dashboardAddress } from '../launch/home.ts';
import { setStartsAtLogin, startsAtLogin } from '../launch/login.ts';
import { packageFile } from '../package-files.ts';
import type { Actions } from './actions.ts';

interface TrayState {
  review: number;
  paused: boolean;
  addresses: { name: string; url: string }[];
}

async function readState({ client, service, words }: Actions): Promise<TrayState> {
  const [{ review, paused }, { connections }] = await Promise.all([
    client().status(),
    client().listConnections(),
  ]);
  const addresses = connections
    .filter(({ revoked }) => !revoked)
    .map(({ name, clientUrl }) => ({ name, url: clientUrl }));
  const dashboard = { name: words().dashboardAddress, url: dashboardAddress(service.info()) };
  return { review, paused, addresses: [...addresses, dashboard] };
}

function serviceItems(
  { words, item, show, client }: Actions,
  { review, paused, addresses }: TrayState,
): MenuItemConstructorOptions[] {
  // In a label, a lone ampersand marks a shortcut letter.
  const copies = addresses.map(({ name, url }) =>
    item(name.replaceAll('&', '&&'), () => clipboard.writeText(url)),
  );
  return [
    item(words().waiting(review), () => show('review'), { enabled: review > 0 }),
    item(words().pause, () => client().changeSettings({ paused: !paused }), {
      type: 'checkbox',
      checked: paused,
    }),
    { label: words().copyAddress, submenu: copies },
  ];
}

/** Shows the tray icon, and gives the function that brings its menu up to date. */
export function createTray(actions: Actions): () => Promise<void> {
  const { item, service } = actions;
  const tray = new Tray(
    packageFile('resources', process.platform === 'darwin' ? 'trayTemplate.png' : 'tray.png'),
  );
  if (process.platform !== 'darwin') tray.on('click', () => actions.attempt(actions.show));
  let shown: string | undefined;

  const refresh = coalesce(async () => {
    const state = service.isUp() ? await readState(actions).catch(() => undefined) : undefined;
    const words = actions.words();
    const atLogin = startsAtLogin();
    // Replacing a menu closes it under the user's pointer.
    const next = JSON.stringify([state, atLogin, words.open]);
    if (next === shown) return;
    shown = next;
    const toggleLogin = (): Promise<void> => {
      setStartsAtLogin(!atLogin);
      return refresh();
    };
    tray.setToolTip(state?.paused ? words.paused : 'Carryover');
    tray.setTitle(state?.review ? String(state.review) : '');
    tray.setContextMenu(
      Menu.buildFromTemplate([
        item(words.open, actions.show),
        ...(state ? serviceItems(actions, state) : [item(words.stopped, service.start)]),
        { type: 'separator' },
        item(words.login, toggleLogin, { type: 'checkbox', checked: atLogin }),
        item(words.quit, actions.quit),
      ]),
    );
  });
  return refresh;
}

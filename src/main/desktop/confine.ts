import { app, session } from 'electron';
import type { Supervisor } from './supervisor.ts';
import { isDashboard } from './window.ts';

/** The window shows the dashboard and nothing else, and contacts no other host. */
export function confinePages(service: Supervisor): void {
  const { defaultSession } = session;
  // Copy buttons need the one permission that is granted.
  const permits = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  defaultSession.setPermissionRequestHandler((_page, permission, answer) => answer(permits(permission)));
  defaultSession.setPermissionCheckHandler((_page, permission) => permits(permission));

  const stayHere = (event: { url: string; preventDefault(): void }): void => {
    if (!isDashboard(event.url, service.info().url)) event.preventDefault();
  };
  app.on('web-contents-created', (_event, page) => {
    page.setWindowOpenHandler(() => ({ action: 'deny' }));
    page.on('will-navigate', stayHere);
    page.on('will-redirect', stayHere);
  });
  // An export's Save dialog would be titled with its blob: address.
  defaultSession.on('will-download', (_event, item) => item.setSaveDialogOptions({ title: app.name }));
  // While it has a language, a session downloads that dictionary from Google, even with spell checking off.
  defaultSession.setSpellCheckerLanguages([]);
}

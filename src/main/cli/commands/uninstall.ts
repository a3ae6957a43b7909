import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { FileClient } from '../../../shared/api/clients.ts';
import type { Client } from '../../../shared/client.ts';
import { homeFolder } from '../../launch/home.ts';
import { confirm } from '../input/ask.ts';
import { define, yesOption } from '../input/options.ts';
import { section, table } from '../output/format.ts';
import { type Printing, report, tell } from '../output/terminal.ts';
import { openApi, stopRunning } from '../service.ts';

interface Target {
  id: FileClient;
  folder?: string;
}

/** The assistants that are connected, and the projects' repositories that have our hook. */
async function findConnected(api: Client): Promise<Target[]> {
  const [{ clients }, { projects }] = await Promise.all([api.listClients(), api.listProjects()]);
  const targets: Target[] = [];
  for (const { id, door, connected, problem } of clients) {
    if (door === 'proxy') continue;
    if (connected) targets.push({ id: id as FileClient });
    else if (problem) tell(problem);
  }
  for (const { kind, value: folder } of projects.flatMap(({ aliases }) => aliases)) {
    if (kind !== 'folder' || !existsSync(folder)) continue;
    // A folder that is no repository is refused.
    const preview = await api
      .previewClient({ id: 'git', folder, action: 'disconnect' })
      .catch(() => undefined);
    if (preview?.changes.length) targets.push({ id: 'git', folder });
  }
  return targets;
}

async function uninstall(options: Printing & { yes?: boolean }): Promise<void> {
  const api = await openApi();
  const targets = await findConnected(api);
  const names = targets.map(({ id, folder }) => (folder ? `git in ${folder}` : id)).join(', ');
  await confirm(
    options,
    `${names ? `Disconnect ${names}, and stop` : 'Stop'} Carryover? Your memories stay.`,
  );
  const backups: string[] = [];
  for (const target of targets)
    backups.push(...(await api.disconnectClient(target)).changes.flatMap(({ backup }) => backup ?? []));
  const { connections } = await api.listConnections();
  const proxied = connections
    .filter(({ revoked, lastRequestAt }) => lastRequestAt && !revoked)
    .map(({ name, upstream }) => ({ name, upstream }));
  const { setStartsAtLogin } = await import('../../launch/login.ts');
  setStartsAtLogin(false);
  await stopRunning();
  report(
    options,
    { disconnected: targets, backups, proxied, home: homeFolder() },
    names ? `Disconnected ${names}.` : undefined,
    'Carryover is stopped, and does not start at login.',
    section(
      'Copies of the earlier settings, which you may delete',
      table(
        backups.map((path) => [path]),
        '  ',
      ),
    ),
    section(
      'Point these at their providers again, if their settings hold our address',
      table(
        proxied.map(({ name, upstream }) => [name, upstream]),
        '  ',
      ),
    ),
    '\nTo remove the program, delete the app or run: npm uninstall --global carryover',
    `Your memories stay in ${homeFolder()} until you delete it.`,
  );
}

export function addUninstallCommands(program: Command): void {
  define(
    program,
    'uninstall',
    'Disconnect every assistant and stop, before you remove the program. The memories stay.',
    'uninstall',
  )
    .addOption(yesOption())
    .action(uninstall);
}

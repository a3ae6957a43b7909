import { resolve } from 'node:path';
import type { FileChange, FileClient, ProxyClient } from '../../../shared/api/clients.ts';
import type { Client } from '../../../shared/client.ts';
import { PRESETS } from '../../../shared/presets.ts';
import { askYes, canAsk, confirm } from '../input/ask.ts';
import { count, section, table } from '../output/format.ts';
import { pick } from '../input/pick.ts';
import { type Printing, report, tell } from '../output/terminal.ts';

export interface ConnectOptions extends Printing {
  yes?: boolean;
  dryRun?: boolean;
  upstream?: string;
  project?: string;
  startAtLogin?: boolean;
}

function folderOf(id: FileClient): string | undefined {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME } = process.env;
  const folder = { 'claude-code': CLAUDE_CONFIG_DIR, codex: CODEX_HOME, git: '.' }[id as string];
  return folder ? resolve(folder) : undefined;
}

function describeChanges(changes: FileChange[]): string {
  return changes.map(({ path, diff }) => `${path}\n${diff}\n`).join('\n');
}

/** Shows what would change in a client's files, then changes them. */
export async function changeFiles(
  api: Client,
  id: FileClient,
  action: 'connect' | 'disconnect',
  options: ConnectOptions,
): Promise<void> {
  const target = { id, folder: folderOf(id) };
  const preview = await api.previewClient({ ...target, action });
  const unchanged =
    preview.changes.length === 0 && `${id} is ${action === 'connect' ? 'already' : 'not'} connected.`;
  if (options.dryRun)
    return report(options, preview, unchanged || `${describeChanges(preview.changes)}\nNothing was changed.`);
  if (!unchanged && !options.json) report(options, preview, describeChanges(preview.changes));
  if (!unchanged) await confirm(options, `Change ${count(preview.changes.length, 'file')}?`);
  const done = await (action === 'connect' ? api.connectClient(target) : api.disconnectClient(target));
  report(
    options,
    done,
    ...done.changes.map(({ backup }) => backup && `Backup: ${backup}`),
    unchanged ||
      (action === 'connect'
        ? `Connected ${id}. Undo with: carryover disconnect ${id}`
        : `Disconnected ${id}. Its memories stay.`),
    ...done.notes,
  );
}

async function nameOf(api: Client, id: ProxyClient): Promise<string> {
  return pick((await api.listClients()).clients, id, 'client').name;
}

/** Gives a client a connection of its own, or finds the one it has, and prints what to enter where. */
export async function printSettings(api: Client, id: ProxyClient, options: ConnectOptions): Promise<void> {
  const name = await nameOf(api, id);
  const own = (await api.listConnections()).connections.filter((each) => each.name === name && !each.revoked);
  const asked = options.upstream ?? own[0]?.upstream ?? 'openai';
  const upstream =
    PRESETS.find((preset) => preset.id === asked.toLowerCase())?.upstream ?? asked.replace(/\/+$/, '');
  if (options.dryRun)
    return report(
      options,
      { name, upstream },
      `This would give ${name} an address that leads to ${upstream}.`,
    );
  const projectId = options.project && (await api.openProject({ project: options.project })).project.id;
  const known = own.find((each) => each.upstream === upstream && each.project?.id === projectId);
  const connection = known ?? (await api.createConnection({ name, upstream, project: projectId }));
  const guide = await api.clientSettings({ id, baseUrl: connection.baseUrl, upstream: connection.upstream });
  report(
    options,
    { connection, ...guide },
    `${name} will reach ${connection.upstream} through Carryover.${options.upstream ? '' : ' For another provider, add --upstream.'}`,
    section(
      guide.where,
      table(
        guide.settings.map(({ label, value }) => [label, value]),
        '  ',
      ),
    ),
    '',
    ...guide.notes,
  );
}

export async function removeConnections(
  api: Client,
  id: ProxyClient,
  options: ConnectOptions,
): Promise<void> {
  const name = await nameOf(api, id);
  const own = (await api.listConnections()).connections.filter((each) => each.name === name);
  if (own.length === 0) return report(options, { connections: own }, `${id} is not connected.`);
  const what = `${count(own.length, 'connection')} of ${name}`;
  if (options.dryRun) return report(options, { connections: own }, `This would remove ${what}.`);
  await confirm(options, `Remove ${what}?`);
  for (const connection of own) await api.deleteConnection({ id: connection.id });
  report(
    options,
    { connections: own },
    `Removed ${what}. Point it at its provider again: ${own[0]?.upstream}`,
  );
}

export async function offerStartAtLogin(options: ConnectOptions): Promise<void> {
  const { setStartsAtLogin, startsAtLogin } = await import('../../launch/login.ts');
  if (startsAtLogin()) return;
  const asks = canAsk(options) && !options.yes;
  if (
    options.startAtLogin ||
    (asks && (await askYes('Memory works only while Carryover runs. Start it at login?')))
  ) {
    setStartsAtLogin(true);
  } else if (!asks && !options.json) {
    tell('Memory works only while Carryover runs. To start it at login: carryover autostart on');
  }
}

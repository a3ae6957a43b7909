import type { Command } from 'commander';
import type { Connection } from '../../../shared/api/connections.ts';
import type { Client } from '../../../shared/client.ts';
import { PRESETS } from '../../../shared/presets.ts';
import { confirm } from '../input/ask.ts';
import { table, when } from '../output/format.ts';
import { define, group, parseList, parseProject, yesOption } from '../input/options.ts';
import { pick } from '../input/pick.ts';
import { openApi } from '../service.ts';
import { type Printing, report } from '../output/terminal.ts';

interface Switches extends Printing, Partial<Pick<Connection, 'record' | 'inject' | 'private' | 'origins'>> {
  project?: string;
}

function describe(connection: Connection): string {
  const { id, name, upstream, project, revoked, clientUrl, dockerUrl, origins, warning } = connection;
  const rows = [
    ['Address', revoked ? 'revoked' : clientUrl],
    ['In Docker', (!revoked && dockerUrl) || ''],
    ['Upstream', upstream],
    ['Project', project?.name ?? 'from each request'],
    ['Recorded', connection.record ? when(connection.lastRecordedAt) : 'off'],
    ['Injected', connection.inject ? when(connection.lastInjectedAt) : 'off'],
    ['Origins', origins.join(', ')],
    ['Warning', warning?.message ?? ''],
  ];
  return `${name} (${id}${connection.private ? ', private' : ''})\n${table(
    rows.filter(([, value]) => value),
    '  ',
  )}`;
}

async function list(options: Printing): Promise<void> {
  const reply = await (await openApi()).listConnections();
  report(
    options,
    reply,
    reply.connections.map(describe).join('\n\n') ||
      'None yet. Add one with: carryover connections add NAME UPSTREAM',
  );
}

async function add(name: string, upstream: string, { json, ...switches }: Switches): Promise<void> {
  const connection = await (await openApi()).createConnection({ name, upstream, ...switches });
  report({ json }, connection, describe(connection));
}

async function change(
  wanted: string,
  options: Printing,
  apply: (api: Client, id: string) => Promise<Connection>,
): Promise<void> {
  const api = await openApi();
  const connection = await apply(
    api,
    pick((await api.listConnections()).connections, wanted, 'connection').id,
  );
  report(options, connection, describe(connection));
}

function edit(wanted: string, { json, project, ...changes }: Switches): Promise<void> {
  // --no-project arrives as false.
  return change(wanted, { json }, (api, id) =>
    api.editConnection({ id, ...changes, project: project === undefined ? undefined : project || null }),
  );
}

async function remove(wanted: string, options: Printing): Promise<void> {
  const api = await openApi();
  const { id, name } = pick((await api.listConnections()).connections, wanted, 'connection');
  await confirm(options, `Remove "${name}"? Clients that use its address stop working.`);
  report(options, await api.deleteConnection({ id }), `Removed "${name}". What it recorded stays.`);
}

function withSwitches(command: Command): Command {
  return command
    .option('-p, --project <project>', 'put all its chats in this project', parseProject)
    .option('--record', 'record its chats')
    .option('--no-record', 'record nothing')
    .option('--inject', 'give its chats memory')
    .option('--no-inject', 'give them none')
    .option('--private', 'keep what it learns for private connections')
    .option('--no-private', 'share what it learns')
    .option('--origins <a,b>', 'web pages that may call it', parseList);
}

export function addConnectionCommands(program: Command): void {
  const connections = group(
    program,
    'connections',
    'Manage the proxy addresses that clients chat through.',
    'connections add chat deepseek',
  );
  define(connections, 'list', 'List connections with their addresses.', 'connections list').action(list);
  withSwitches(
    define(
      connections,
      'add <name> <upstream>',
      `Create a proxy address. The upstream is a provider's address, or one of: ${PRESETS.map(({ id }) => id).join(', ')}.`,
      'connections add local ollama --project notes',
    ),
  ).action(add);
  withSwitches(
    define(
      connections,
      'edit <connection>',
      'Change a connection. Its address stays.',
      'connections edit local --no-record',
    ),
  )
    .option('--no-project', 'take the project from each request')
    .option('--name <name>', 'rename it')
    .option('--upstream <upstream>', 'relay to this provider')
    .action(edit);
  define(
    connections,
    'revoke <connection>',
    "Refuse a connection's key from now on.",
    'connections revoke local',
  ).action((wanted: string, options: Printing) =>
    change(wanted, options, (api, id) => api.revokeConnectionKey({ id })),
  );
  define(
    connections,
    'rotate <connection>',
    'Give a connection a new key, and so a new address.',
    'connections rotate local',
  ).action((wanted: string, options: Printing) =>
    change(wanted, options, (api, id) => api.rotateConnectionKey({ id })),
  );
  define(
    connections,
    'remove <connection>',
    'Delete a connection. What it recorded stays.',
    'connections remove local',
  )
    .addOption(yesOption())
    .action(remove);
}

import type { Command } from 'commander';
import type { FileClient, ProxyClient } from '../../../shared/api/clients.ts';
import type { Caller } from '../../server/mcp/tools.ts';
import {
  changeFiles,
  type ConnectOptions,
  offerStartAtLogin,
  printSettings,
  removeConnections,
} from '../steps/connect.ts';
import { table, when } from '../output/format.ts';
import {
  define,
  oneOf,
  parseProject,
  projectOf,
  projectOption,
  type ProjectOptions,
  yesOption,
} from '../input/options.ts';
import { openApi } from '../service.ts';
import { type Printing, report } from '../output/terminal.ts';

type ClientId = FileClient | ProxyClient;

const FILE_CLIENTS: FileClient[] = ['claude-code', 'codex', 'cursor', 'claude-desktop', 'git'];
const CLIENTS: ClientId[] = [...FILE_CLIENTS, 'open-webui', 'cherry-studio', 'continue', 'cline', 'aider'];

const hasFiles = (id: ClientId): id is FileClient => FILE_CLIENTS.includes(id as FileClient);

async function listClients(options: Printing): Promise<void> {
  const reply = await (await openApi()).listClients();
  const rows = reply.clients.map(({ id, door, connected, detected, lastActiveAt, problem }) => [
    id,
    door,
    connected ? 'connected' : detected ? 'found, not connected' : 'not connected',
    problem ?? (lastActiveAt ? `last active ${when(lastActiveAt)}` : ''),
  ]);
  report(options, reply, table(rows), '\nSet one up with: carryover connect CLIENT');
}

async function connect(id: ClientId | undefined, options: ConnectOptions, command: Command): Promise<void> {
  if (!id) return listClients(options);
  if (hasFiles(id) && (options.upstream || options.project))
    command.error(`error: --upstream and --project are for proxy clients, and ${id} is not one.`);
  const api = await openApi();
  await (hasFiles(id) ? changeFiles(api, id, 'connect', options) : printSettings(api, id, options));
  if (!options.dryRun) await offerStartAtLogin(options);
}

async function disconnect(id: ClientId, options: ConnectOptions): Promise<void> {
  const api = await openApi();
  await (hasFiles(id) ? changeFiles(api, id, 'disconnect', options) : removeConnections(api, id, options));
}

async function serveMcp({ client, folder, project }: Caller): Promise<void> {
  const { serveMcpOnStdio } = await import('../mcp.ts');
  // Cursor's agents leave ${workspaceFolder} as it is, and then the folder that we started in stands.
  const isFolder = folder && !folder.startsWith('${');
  serveMcpOnStdio({ ...projectOf({ project }), ...(isFolder && { folder }), client });
}

async function run(command: string, args: string[], options: ProjectOptions): Promise<void> {
  const { runWrapped } = await import('../run/run.ts');
  await runWrapped(command, args, options);
}

export function addClientCommands(program: Command): void {
  define(
    program,
    'connect',
    'Set an assistant up, after showing the change. Without a client, list them all.',
    'connect claude-code',
    'connect cherry-studio --upstream deepseek',
  )
    .argument('[client]', CLIENTS.join(', '), oneOf(CLIENTS))
    .option('--dry-run', 'only show the change')
    .option(
      '--upstream <upstream>',
      "for a proxy client: a preset or the provider's address (default: openai)",
    )
    .option('-p, --project <project>', 'for a proxy client: put all its chats in this project', parseProject)
    .option('--start-at-login', 'also start Carryover at login')
    .addOption(yesOption())
    .action(connect);
  define(program, 'disconnect', 'Undo connect. The memories stay.', 'disconnect codex')
    .argument('<client>', CLIENTS.join(', '), oneOf(CLIENTS))
    .option('--dry-run', 'only show the change')
    .addOption(yesOption())
    .action(disconnect);
  define(
    program,
    'run <command> [args...]',
    'Run any command-line assistant with memory. It gets base URLs that lead through the proxy, and the opening block in the file that CARRYOVER_CONTEXT_FILE names, which {context} in an argument also stands for.',
    'run -- aider --model sonnet',
    'run --project shop -- llm -f {context} "What is left to do?"',
  )
    .addOption(projectOption())
    .passThroughOptions()
    .action(run);
  // Only its help is used: the entry file runs a hook before this program loads.
  define(
    program,
    'hook',
    'Handle a hook event of Claude Code, Codex or git. It reads the event from standard input, never starts the service, and always exits 0.',
    'hook --client codex < event.json',
  )
    .option('--client <client>', 'claude-code, codex or git (default: judged from the event)')
    .option('--home <folder>', 'the data folder, in place of CARRYOVER_HOME');
  define(
    program,
    'mcp',
    'Serve the memory tools over MCP on standard input and output.',
    'mcp --project shop',
  )
    .addOption(projectOption())
    .option('--folder <folder>', "the client's working folder, if it is not the current one")
    .option('--client <client>', 'the assistant that calls, for its last activity')
    .action(serveMcp);
}

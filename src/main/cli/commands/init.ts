import type { Command } from 'commander';
import type { ClientState, FileClient } from '../../../shared/api/clients.ts';
import type { Client } from '../../../shared/client.ts';
import { messageOf } from '../../../shared/errors.ts';
import { dashboardAddress, homeFolder } from '../../launch/home.ts';
import { askYes, canAsk } from '../input/ask.ts';
import { changeFiles, offerStartAtLogin } from '../steps/connect.ts';
import { count, section, size, table } from '../output/format.ts';
import { importPath } from '../steps/import.ts';
import { awaitModels, describeModel } from '../steps/models.ts';
import { define } from '../input/options.ts';
import { openApi, reachService } from '../service.ts';
import { type Printing, report, tell } from '../output/terminal.ts';

/** A step that is declined or fails does not end the set-up. */
const goOn = (error: unknown): void => tell(messageOf(error));

async function guide(api: Client, found: ClientState[]): Promise<void> {
  for (const { id, name, door } of found) {
    if (door === 'proxy') continue;
    tell(`\n${name} is on this machine. To connect it:\n`);
    await changeFiles(api, id as FileClient, 'connect', {}).catch(goOn);
  }
  await offerStartAtLogin({});
  if (!(await askYes("Look for other assistants' histories on this machine, to import?"))) return;
  const { histories } = await api.findHistories();
  if (histories.length === 0) tell('None found.');
  for (const { path, files, bytes } of histories) {
    if (await askYes(`Import ${path} (${count(files, 'file')}, ${size(bytes)})?`))
      await importPath(api, { path }, {}).catch(goOn);
  }
}

async function init(options: Printing & { wait: boolean }): Promise<void> {
  const address = await reachService();
  const api = await openApi(address);
  const { models } = await (options.wait ? awaitModels(api) : api.modelStatus());
  const unconnected = async (): Promise<ClientState[]> =>
    (await api.listClients()).clients.filter(({ detected, connected }) => detected && !connected);
  if (canAsk(options)) await guide(api, await unconnected());
  const clients = await unconnected();
  const next = [
    ...clients.map(({ id, name }) => [`carryover connect ${id}`, `gives ${name} memory`]),
    ['carryover connect', 'lists the assistants that can connect'],
    ['carryover imports find', 'looks for histories to import'],
  ];
  const dashboard = dashboardAddress(address);
  report(
    options,
    { home: homeFolder(), dashboard, models, clients },
    `\nCarryover is running, with its data in ${homeFolder()}`,
    `Dashboard: ${dashboard}`,
    section(
      'Models',
      table(
        models.map((model) => [describeModel(model), model.error ?? '']),
        '  ',
      ),
    ),
    section('Next', table(next, '  ')),
  );
}

export function addInitCommands(program: Command): void {
  define(
    program,
    'init',
    'Set up for the first time. It fetches the models and, at a terminal, offers to connect assistants and import histories.',
    'init',
  )
    .option('--no-wait', 'let the models download in the background')
    .action(init);
}

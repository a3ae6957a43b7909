import { once } from 'node:events';
import type { Command } from 'commander';
import { CarryoverError } from '../../../shared/errors.ts';
import { dashboardAddress, homeFolder, type ServiceInfo } from '../../launch/home.ts';
import { count, table } from '../output/format.ts';
import { define, wholeNumber } from '../input/options.ts';
import { openApi, stopOutdated, stopRunning } from '../service.ts';
import { type Printing, report, tell } from '../output/terminal.ts';

function announce(options: Printing, info: ServiceInfo, last?: string): void {
  const dashboard = dashboardAddress(info);
  report(
    options,
    { ...info, dashboard },
    `Carryover is running at ${info.url}`,
    `Dashboard: ${dashboard}`,
    last,
  );
}

async function serve(options: Printing & { port?: number }): Promise<void> {
  const { forkService } = await import('../../launch/start.ts');
  const { child, info } = await forkService({ port: options.port });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => child.connected && child.disconnect());
  announce(options, info, 'Press Ctrl-C to stop.');
  const [code, signal] = (await once(child, 'exit')) as [number | null, string | null];
  if (code !== 0)
    throw new CarryoverError(
      500,
      'crashed',
      `The service ended (${signal ?? code}). See service.log in ${homeFolder()}.`,
    );
}

async function open(options: Printing): Promise<void> {
  const { openDesktop } = await import('../../launch/desktop.ts');
  await stopOutdated();
  const opened = options.json ? undefined : await openDesktop();
  if (opened && 'code' in opened) return void (process.exitCode = opened.code);
  if (opened) tell(`The window cannot open, because ${opened.hindrance}. Use the dashboard in a browser.`);

  const { findService } = await import('../../launch/start.ts');
  const running = await findService(homeFolder());
  return running ? announce(options, running) : serve(options);
}

async function stop(options: Printing): Promise<void> {
  const stopped = await stopRunning();
  report(options, { stopped }, stopped ? 'Stopped.' : 'Carryover is not running.');
}

async function status(options: Printing): Promise<void> {
  const reply = await (await openApi()).status();
  const rows = [
    ['Data', reply.home],
    ['Search', reply.search === 'hybrid' ? 'by meaning and keywords' : 'by keywords only'],
    ['Memory', reply.paused ? 'paused; run "carryover resume"' : 'on'],
    ['Backlog', count(reply.backlog, 'task')],
    ['To review', reply.review],
    ...reply.problems.map(({ message }) => ['Problem', message]),
  ];
  report(options, reply, table(rows));
}

export function addServiceCommands(program: Command): void {
  define(
    program,
    'open',
    'Open the desktop app. Without Electron or a display, serve the dashboard and print its address.',
    'open',
  ).action(open);
  define(program, 'serve', 'Run the service in the foreground, without a window.', 'serve --port 7433')
    .option('--port <port>', 'listen here from now on; 0 takes any free port', wholeNumber(0, 65_535))
    .action(serve);
  define(
    program,
    'stop',
    'Stop the service. Chats through the proxy fail until it runs again.',
    'stop',
  ).action(stop);
  define(program, 'status', 'Show the state of the service.', 'status --json').action(status);
}

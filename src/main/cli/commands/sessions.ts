import type { Command } from 'commander';
import { confirmErasure } from '../input/ask.ts';
import { count, sessionTable } from '../output/format.ts';
import {
  allProjectsOption,
  define,
  group,
  projectOf,
  projectOption,
  type ProjectOptions,
  wholeNumber,
  yesOption,
} from '../input/options.ts';
import { whileBusy } from '../output/progress.ts';
import { openApi } from '../service.ts';
import { type Printing, report } from '../output/terminal.ts';
import { describeEnded, reviewEnded } from '../steps/wrap-up.ts';

async function wrapUp(session: string | undefined, options: ProjectOptions): Promise<void> {
  const api = await openApi();
  const ended = await whileBusy('Wrapping up', api.wrapUp({ ...projectOf(options), session }));
  report(
    options,
    ended,
    ended.sessions.length > 0 ? describeEnded(ended) : 'No session is open in this project.',
  );
  await reviewEnded(api, ended, options);
}

async function list(options: ProjectOptions & { limit: number }): Promise<void> {
  const reply = await (await openApi()).listSessions({ ...projectOf(options), limit: options.limit });
  report(options, reply, sessionTable(reply.sessions) || 'No sessions yet.');
}

async function erase(id: string, options: Printing): Promise<void> {
  const api = await openApi();
  const { session } = await api.getSession({ id, limit: 1 });
  await confirmErasure(options, `the session "${session.title}" and the facts that came from it alone`);
  const reply = await whileBusy('Erasing', api.eraseSession({ id }));
  report(options, reply, `Erased the session and ${count(reply.facts, 'fact')}.`);
}

export function addSessionCommands(program: Command): void {
  define(
    program,
    'wrap-up [session]',
    "Close a session, or all of this project's open ones, and review what they taught.",
    'wrap-up',
  )
    .addOption(projectOption())
    .action(wrapUp);
  const sessions = group(program, 'sessions', 'List and erase recorded sessions.', 'sessions --all-projects');
  define(
    sessions,
    'list',
    'List sessions, newest first. Read one with "carryover show".',
    'sessions list -n 5',
  )
    .addOption(projectOption())
    .addOption(allProjectsOption())
    .option('-n, --limit <count>', 'at most this many', wholeNumber(1, 1000), 20)
    .action(list);
  define(
    sessions,
    'erase <id>',
    'Remove every trace of a session, from backups too.',
    'sessions erase s_8w4n6c0v2hje',
  )
    .addOption(yesOption())
    .action(erase);
}

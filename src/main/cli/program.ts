import { Command, CommanderError } from 'commander';
import { CarryoverError, messageOf } from '../../shared/errors.ts';
import { packageVersion } from '../package-files.ts';
import { addBackupCommands } from './commands/backups.ts';
import { addCleanupCommands } from './commands/cleanup.ts';
import { addClientCommands } from './commands/clients.ts';
import { addConfigCommands } from './commands/config.ts';
import { addConnectionCommands } from './commands/connections.ts';
import { addDoctorCommands } from './commands/doctor.ts';
import { addExportCommands } from './commands/export.ts';
import { addFactCommands } from './commands/facts.ts';
import { addHistoryCommands } from './commands/history.ts';
import { addImportCommands } from './commands/import.ts';
import { addInitCommands } from './commands/init.ts';
import { addProjectCommands } from './commands/projects.ts';
import { addReviewCommands } from './commands/review.ts';
import { addSearchCommands } from './commands/search.ts';
import { addServiceCommands } from './commands/service.ts';
import { addSessionCommands } from './commands/sessions.ts';
import { addStatsCommands } from './commands/stats.ts';
import { addUninstallCommands } from './commands/uninstall.ts';
import { addUpkeepCommands } from './commands/upkeep.ts';
import { noteUnknownProject } from './input/unknown-project.ts';
import { printable, tell, toJson } from './output/terminal.ts';

const FAILED = 1;
const MISUSED = 2;

const GROUPS: Record<string, ((program: Command) => void)[]> = {
  'Service:': [
    addInitCommands,
    addServiceCommands,
    addDoctorCommands,
    addConfigCommands,
    addUninstallCommands,
  ],
  'Memories:': [addFactCommands, addSearchCommands, addHistoryCommands, addReviewCommands, addStatsCommands],
  'Assistants:': [addClientCommands, addSessionCommands, addConnectionCommands, addProjectCommands],
  'Data:': [addImportCommands, addExportCommands, addBackupCommands, addCleanupCommands, addUpkeepCommands],
};

export function createProgram(): Command {
  const program = new Command('carryover')
    .description('Long-term memory for AI assistants. With no command, opens the app.')
    .version(packageVersion())
    .configureHelp({
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`,
    })
    .enablePositionalOptions()
    .hook('preAction', noteUnknownProject)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .showHelpAfterError('Add --help for the options and an example.');
  for (const [heading, adders] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program);
  }
  return program;
}

/** A command's whole help, examples included. */
export function helpOf(command: Command): string {
  let help = '';
  command
    .configureOutput({
      writeOut: (text) => (help += text),
      getOutHelpWidth: () => 100,
      getOutHasColors: () => false,
    })
    .outputHelp();
  return help;
}

function explain(error: unknown): { code: string; message: string } {
  if (error instanceof CarryoverError) return { code: error.code, message: error.message };
  if ((error as NodeJS.ErrnoException).code === 'ECONNRESET')
    return { code: 'no_service', message: 'The service stopped before it answered. Run "carryover doctor".' };
  return { code: 'failed', message: messageOf(error) };
}

/** No command means `open`, and --json may also come before the command. */
function withCommandFirst(args: string[]): string[] {
  if (args.length === 0) return ['open'];
  return args[0] === '--json' ? [...withCommandFirst(args.slice(1)), '--json'] : args;
}

export async function runProgram(args: string[]): Promise<void> {
  // A reader such as `head` closes the pipe when it has enough.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? 0 : FAILED),
  );
  try {
    await createProgram().parseAsync(withCommandFirst(args), { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : MISUSED;
      return;
    }
    const fault = explain(error);
    tell(args.includes('--json') ? toJson({ error: fault }) : `error: ${fault.message}`);
    process.exitCode = FAILED;
  }
}

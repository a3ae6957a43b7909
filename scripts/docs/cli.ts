import type { Command } from 'commander';
import { createProgram, helpOf } from '../../src/main/cli/program.ts';
import { GENERATED, markdownTable } from './markdown.ts';

const INTRO = `# Commands

${GENERATED}

A command starts the service if none runs, except \`stop\`, \`doctor\` and \`hook\`. The project is that of the current folder
unless \`--project\` names one. \`carryover\` alone is \`carryover open\`.

A fact is named by its id or, within its project, by the four letters that mark it in a memory block.

Results go to standard output, as JSON with \`--json\`. Progress, questions and errors go to standard error; with \`--json\`
an error is \`{"error": {"code", "message"}}\`. Commands ask before a large change only at a terminal, but erasing a session
or a project from a script needs \`--yes\`.

${markdownTable(
  ['Exit code', 'Meaning'],
  [
    ['0', 'Done, also when a search finds nothing'],
    ['1', 'Failed or declined'],
    ['2', 'Unknown command, or a bad option or argument'],
    ['130', 'Interrupted'],
  ],
)}

\`run\` exits as its command did, and \`hook\` always exits 0.

${markdownTable(
  ['Variable', 'Meaning'],
  [
    ['`CARRYOVER_HOME`', 'The data folder; by default `~/.carryover`'],
    ['`CARRYOVER_MODELS`', 'The model cache; by default `models` in the data folder'],
    ['`CARRYOVER_PROJECT`', 'The project for commands, hooks and MCP, in place of the current folder'],
  ],
)}`;

function sectionOf(command: Command): string {
  const helps = (command.commands.length > 0 ? command.commands : [command]).map(helpOf);
  const blocks = helps.map(
    (help) =>
      `\`\`\`text\n${help.replace(/^ {2}(?:--json|-h, --help) .*\n/gm, '').replace('Options:\n\n', '')}\`\`\``,
  );
  return [`### ${command.name()}`, ...blocks].join('\n\n');
}

export function cliPage(): string {
  const groups = [
    ...Map.groupBy(createProgram().commands, (command) => command.helpGroup().replace(':', '')),
  ];
  const index = groups.map(([heading, commands]) => [
    heading,
    commands.map((each) => `[${each.name()}](#${each.name()})`).join(', '),
  ]);
  return [
    INTRO,
    markdownTable(['Group', 'Commands'], index),
    ...groups.flatMap(([heading, commands]) => [`## ${heading}`, ...commands.map(sectionOf)]),
  ].join('\n\n');
}

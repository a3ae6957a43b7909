import { text as readText } from 'node:stream/consumers';
import { type Command, Option } from 'commander';
import type { Fact, Kind, Outcome, Status } from '../../../shared/api/facts.ts';
import type { Output } from '../../../shared/api/index.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { findFactId } from '../input/fact-id.ts';
import { factTable, placeOf } from '../output/format.ts';
import {
  allProjectsOption,
  choiceOption,
  define,
  parseList,
  parseProject,
  projectOf,
  projectOption,
  type ProjectOptions,
  wholeNumber,
} from '../input/options.ts';
import { openApi } from '../service.ts';
import { sinceOption } from '../input/since.ts';
import { report } from '../output/terminal.ts';

interface FactOptions extends ProjectOptions {
  global?: boolean;
  key?: string;
  tags?: string[];
  kind?: Kind;
  pin?: boolean;
}

interface ListOptions extends ProjectOptions {
  global?: boolean;
  tag?: string;
  since?: string;
  kind?: Kind;
  status?: Status | 'all';
  limit?: number;
}

const KINDS: Kind[] = ['profile', 'preference', 'decision', 'convention', 'config', 'pitfall', 'todo'];
const STATUSES: ListOptions['status'][] = ['active', 'pending', 'archived', 'forgotten', 'all'];

const OUTCOMES: Record<Outcome, (fact: Fact) => string> = {
  added: (fact) => `Added ${fact.id} (${placeOf(fact)}): ${fact.text}`,
  repeat: (fact) => `Already known as ${fact.id} (${placeOf(fact)}): ${fact.text}`,
  replaced: (fact) => `Updated ${fact.id} (${placeOf(fact)}) to version ${fact.version}: ${fact.text}`,
  conflict: (fact) =>
    `Added ${fact.id} (${placeOf(fact)}): ${fact.text}\nIt may contradict an earlier fact. Settle it with: carryover review`,
};

async function add(words: string[], options: FactOptions, command: Command): Promise<void> {
  const typed = words.join(' ');
  const text = typed === '-' ? await readText(process.stdin) : typed;
  if (!text.trim()) command.error('error: The fact is empty.');
  const { key, tags, kind, pin: pinned } = options;
  const place = options.global ? ({ scope: 'global' } as const) : projectOf(options);
  const reply = await (await openApi()).addFact({ text, key, tags, kind, pinned, ...place });
  report(options, reply, OUTCOMES[reply.outcome](reply.fact));
}

async function edit(typed: string, words: string[], options: FactOptions, command: Command): Promise<void> {
  const { key, tags, kind, project, pin: pinned } = options;
  const text = words.length > 0 ? words.join(' ') : undefined;
  const scope = options.global ? 'global' : undefined;
  if ([text, key, tags, kind, pinned, project, scope].every((change) => change === undefined))
    command.error('error: Give the new text, or an option that says what to change.');
  const api = await openApi();
  const id = await findFactId(api, typed);
  const reply = await api.editFact({
    id,
    text,
    key: key === '' ? null : key,
    tags,
    kind,
    pinned,
    project,
    scope,
  });
  report(options, reply, `${id} is at version ${reply.fact.version}: ${reply.fact.text}`);
}

async function list(options: ListOptions): Promise<void> {
  const { tag, since, kind, status = 'active', limit = Infinity } = options;
  const place = options.global ? ({ scope: 'global' } as const) : { ...projectOf(options), withGlobal: true };
  const filter = { ...place, tag, since, kind, status: status === 'all' ? undefined : status };
  const api = await openApi();
  const facts: Fact[] = [];
  let page: Output<'listFacts'> | undefined;
  do {
    const size = Math.min(LIMITS.page, limit - facts.length);
    page = await api.listFacts({ ...filter, limit: size, cursor: page?.next ?? undefined });
    facts.push(...page.facts);
  } while (page.next && facts.length < limit);
  report(
    options,
    { ...page, facts },
    factTable(facts) || 'No facts match. Add --all-projects or --status all to look further.',
    page.total > facts.length && `… and ${page.total - facts.length} more.`,
  );
}

function withFactOptions(command: Command): Command {
  return command
    .addOption(new Option('-g, --global', 'for all projects').conflicts('project'))
    .option('-k, --key <key>', 'what it is about; a later fact with this key replaces it')
    .option('-t, --tags <a,b>', 'tags, separated by commas', parseList)
    .addOption(choiceOption('--kind <kind>', 'what sort of fact it is', KINDS))
    .option('--pin', 'put it in every opening block');
}

export function addFactCommands(program: Command): void {
  withFactOptions(
    define(
      program,
      'add <text...>',
      'Store a fact. Give - to read it from standard input.',
      'add "The API listens on port 8080" --key api-port --tags api',
      'add "Answer in Chinese" --global',
    ).addOption(projectOption()),
  ).action(add);
  define(program, 'list', 'List the facts that apply here, newest first.', 'list --tag api --since 7d')
    .addOption(projectOption())
    .addOption(allProjectsOption())
    .addOption(new Option('-g, --global', 'only global facts').conflicts(['project', 'allProjects']))
    .option('-t, --tag <tag>', 'only with this tag')
    .addOption(sinceOption())
    .addOption(choiceOption('--kind <kind>', 'only of this kind', KINDS))
    .addOption(choiceOption('--status <status>', 'active unless given', STATUSES as string[]))
    .option('-n, --limit <count>', 'at most this many', wholeNumber(1))
    .action(list);
  withFactOptions(
    define(
      program,
      'edit <id> [text...]',
      'Change a fact. The earlier version is kept.',
      'edit f_3k9d2m7q1xab "The API listens on port 9090"',
      'edit f_3k9d2m7q1xab --global --pin',
    ).option('-p, --project <project>', 'move it to this project', parseProject),
  )
    .option('--no-pin', 'unpin it')
    .action(edit);
}

import type { Command } from 'commander';
import type { Output } from '../../../shared/api/index.ts';
import type { Memory } from '../../../shared/api/recall.ts';
import type { Client } from '../../../shared/client.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { send } from '../../../shared/transport.ts';
import { oneLine } from '../../../shared/one-line.ts';
import { findFactId } from '../input/fact-id.ts';
import { count, factTable, placeOf, section, sessionTable, table, when } from '../output/format.ts';
import {
  allProjectsOption,
  define,
  oneOf,
  parseList,
  projectOf,
  projectOption,
  type ProjectOptions,
  wholeNumber,
} from '../input/options.ts';
import { openApi, reachService } from '../service.ts';
import { sinceOption } from '../input/since.ts';
import { type Printing, report, tell } from '../output/terminal.ts';

interface SearchOptions extends ProjectOptions {
  limit?: number;
  layers?: Memory['layer'][];
  since?: string;
  private?: boolean;
}

const LAYERS = ['fact', 'summary', 'turn'] as const;

function memoryTable(memories: Memory[], withProject: boolean = false): string {
  return table(
    memories.map(({ id, score, at, project, role, kind, layer, archived, excerpt, text }) => [
      id,
      score.toFixed(2),
      when(at).slice(0, 10),
      ...(withProject ? [project ?? 'global'] : []),
      kind ?? role ?? layer,
      `${archived ? '[archived] ' : ''}${oneLine(excerpt ?? text, layer === 'fact' ? Infinity : 240)}`,
    ]),
  );
}

async function search(words: string[], options: SearchOptions): Promise<void> {
  const { allProjects, limit, layers, since } = options;
  const input = {
    query: words.join(' '),
    ...projectOf(options),
    allProjects,
    limit,
    layers,
    since,
    includePrivate: options.private,
  };
  const reply = await send<Output<'search'>>(
    await reachService(),
    { method: 'POST', path: '/api/search' },
    input,
  );
  const none = allProjects ? 'Nothing found.' : 'Nothing found. Add --all-projects to look further.';
  report(options, reply, memoryTable(reply.results, allProjects) || none);
}

async function showFact(api: Client, id: string, options: Printing): Promise<void> {
  const reply = await api.getFact({ id });
  const { fact } = reply;
  const rows: [string, string | null][] = [
    ['Status', `${fact.status}${fact.pinned ? ', pinned' : ''}${fact.private ? ', private' : ''}`],
    ['Project', placeOf(fact)],
    ['Kind', `${fact.kind}, ${fact.persistence} term, confidence ${fact.confidence.toFixed(2)}`],
    ['Key', fact.key],
    ['Tags', fact.tags.join(', ')],
    ['Version', `${fact.version}, by ${fact.author}, ${when(fact.updatedAt)}`],
    ['Injected', `${count(fact.hits, 'time')} for a prompt, ${count(fact.openingHits, 'time')} at a start`],
    ['Expires', fact.expiresAt && when(fact.expiresAt)],
    ['Source', [fact.sessionId, fact.turnId].filter(Boolean).join(' ')],
    ['Said', fact.context],
  ];
  const given = rows.filter((row): row is [string, string] => Boolean(row[1]));
  report(options, reply, fact.text, '', table(given), section('Linked', factTable(reply.links, '  ')));
}

async function showSession(api: Client, id: string, options: Printing): Promise<void> {
  const reply = await api.getSession({ id, limit: LIMITS.page });
  while (reply.next) {
    const page = await api.getSession({ id, limit: LIMITS.page, cursor: reply.next });
    reply.turns.push(...page.turns);
    reply.next = page.next;
  }
  report(
    options,
    reply,
    sessionTable([reply.session]),
    section('Summary', reply.session.summary ?? ''),
    section('Facts', factTable(reply.facts, '  ')),
    section(
      'Not stored',
      table(
        reply.withheld.map(({ text, reason }) => [text, reason]),
        '  ',
      ),
    ),
    ...reply.turns.map((turn) =>
      section(`${turn.id}  ${turn.name ?? turn.role}  ${when(turn.at)}`, turn.text),
    ),
  );
}

async function show(id: string, options: Printing): Promise<void> {
  const api = await openApi();
  if (id.startsWith('s_')) return showSession(api, id, options);
  if (!/^[tm]_\d+$/.test(id)) return showFact(api, await findFactId(api, id), options);
  const reply = await api.getMemory({ id });
  const { role, layer, at, project, sessionId, text } = reply.memory;
  report(options, reply, `${role ?? layer}  ${when(at)}  ${project}  ${sessionId}`, '', text);
}

async function inject(options: ProjectOptions & { query?: string; opening?: boolean }): Promise<void> {
  const { query, opening = !query } = options;
  const reply = await (await openApi()).recall({ query, opening, ...projectOf(options), door: 'cli' });
  report(options, reply, reply.block);
  if (!reply.block && !options.json && process.stdout.isTTY) tell('No memory applies.');
}

export function addSearchCommands(program: Command): void {
  define(
    program,
    'search <query...>',
    'Find facts, summaries and turns, best first.',
    'search which database did we choose',
  )
    .addOption(projectOption())
    .addOption(allProjectsOption())
    .option('-n, --limit <count>', 'at most this many (default: 10)', wholeNumber(1, LIMITS.page))
    .option('--layers <a,b>', `only some of ${LAYERS.join(', ')}`, (text) =>
      parseList(text).map(oneOf(LAYERS)),
    )
    .addOption(sinceOption())
    .option('--private', 'include what private connections learned')
    .action(search);
  define(
    program,
    'show <id>',
    'Show a fact, summary, turn or session in full.',
    'show f_3k9d2m7q1xab',
  ).action(show);
  define(
    program,
    'inject',
    'Print a memory block to give to any model. Without --query, it is the one that a conversation starts with.',
    'inject --query "how do we deploy?"',
  )
    .option('-q, --query <prompt>', 'print what this prompt would get')
    .option('--opening', 'with --query, add the opening block')
    .addOption(projectOption())
    .action(inject);
}

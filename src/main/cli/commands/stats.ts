import type { Command } from 'commander';
import { oneLine } from '../../../shared/one-line.ts';
import { count, factTable, percent, section, sessionTable, table, when } from '../output/format.ts';
import {
  allProjectsOption,
  define,
  projectOf,
  projectOption,
  type ProjectOptions,
  wholeNumber,
} from '../input/options.ts';
import { openApi } from '../service.ts';
import { sinceOption } from '../input/since.ts';
import { report } from '../output/terminal.ts';

async function stats(options: ProjectOptions): Promise<void> {
  const reply = await (await openApi()).stats(projectOf(options));
  const { facts, memories, week, total, hitRate, neverInjected, suggestedMinScore } = reply;
  report(
    options,
    reply,
    table([
      [
        'Facts',
        `${facts.active} active, ${facts.pending} pending, ${facts.archived} archived, ${facts.forgotten} forgotten`,
      ],
      [
        'Sessions',
        `${reply.sessions}, with ${count(memories.turns, 'turn')} and ${count(memories.summaries, 'summary', 'summaries')}`,
      ],
      [
        'Hit rate',
        hitRate === null
          ? 'no prompts this week'
          : `${percent(hitRate)}: ${week.hits} of ${count(week.prompts, 'prompt')} this week`,
      ],
      [
        'Injected',
        `${week.injections} this week, ${total.injections} in all (${count(total.tokens, 'token')})`,
      ],
      ['Never injected', count(neverInjected.count, 'fact')],
    ]),
    section(
      'Most injected',
      table(
        reply.top.map(({ hits, id, text }) => [hits, id, text]),
        '  ',
      ),
    ),
    suggestedMinScore &&
      `\nA threshold of ${suggestedMinScore.value} may suit better: carryover config set min_score ${suggestedMinScore.value}`,
  );
}

async function digest(options: ProjectOptions & { since?: string }): Promise<void> {
  const reply = await (await openApi()).digest({ ...projectOf(options), since: options.since });
  const { facts, total, sessions } = reply;
  report(
    options,
    reply,
    facts.length + sessions.length === 0 && (options.since ? 'Nothing new.' : 'Nothing new today.'),
    section(`Learned or changed (${total})`, factTable(facts, '  ')),
    section('Sessions', sessionTable(sessions, '  ')),
  );
}

async function activity(id: string | undefined, options: ProjectOptions & { limit: number }): Promise<void> {
  const api = await openApi();
  if (id) {
    const reply = await api.getReceipt({ id });
    const misses = reply.nearMisses.map((miss) => [
      miss.id,
      miss.score.toFixed(2),
      miss.miss ?? '',
      oneLine(miss.text, 120),
    ]);
    return report(
      options,
      reply,
      section('Prompt', reply.receipt.query),
      section('Injected', reply.block || 'Nothing.'),
      section('Near misses', table(misses, '  ')),
    );
  }
  const reply = await api.listReceipts({ ...projectOf(options), limit: options.limit });
  const rows = reply.receipts.map((receipt) => [
    receipt.id,
    when(receipt.at),
    receipt.door,
    receipt.outcome === 'injected' ? `${receipt.injected} injected` : receipt.outcome,
    oneLine(receipt.query, 80),
  ]);
  report(options, reply, table(rows) || 'No requests yet.');
}

export function addStatsCommands(program: Command): void {
  define(program, 'stats', 'Show the hit rate and the ten facts most injected.', 'stats --all-projects')
    .addOption(projectOption())
    .addOption(allProjectsOption())
    .action(stats);
  define(program, 'digest', 'List what was learned today.', 'digest --since yesterday')
    .addOption(projectOption())
    .addOption(allProjectsOption())
    .addOption(sinceOption())
    .action(digest);
  define(
    program,
    'activity [id]',
    'List what recent prompts were given. With an id, show the block and the near misses.',
    'activity -n 5',
  )
    .addOption(projectOption())
    .addOption(allProjectsOption())
    .option('-n, --limit <count>', 'at most this many', wholeNumber(1, 1000), 20)
    .action(activity);
}

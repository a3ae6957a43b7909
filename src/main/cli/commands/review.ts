import { type Command, Option } from 'commander';
import type { Output } from '../../../shared/api/index.ts';
import type { Client } from '../../../shared/client.ts';
import { invalid } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { canAsk } from '../input/ask.ts';
import { conflictItem, describeConflict, pendingItem, walkThrough } from '../steps/checklist.ts';
import { findFactId } from '../input/fact-id.ts';
import { count, factTable, section, undoHint } from '../output/format.ts';
import {
  allProjectsOption,
  choiceOption,
  define,
  projectOf,
  projectOption,
  type ProjectOptions,
} from '../input/options.ts';
import { openApi } from '../service.ts';
import { type Printing, report, tell } from '../output/terminal.ts';

interface ReviewOptions extends ProjectOptions {
  import?: string;
  list?: boolean;
  accept?: string[];
  decline?: string[];
}

async function readInbox(api: Client, options: ReviewOptions): Promise<Output<'review'>> {
  if (!options.import) return api.review({ ...projectOf(options), limit: LIMITS.page });
  const { pending, total } = await api.reviewImport({ id: options.import, limit: LIMITS.page });
  return { pending, conflicts: [], total: { pending: total, conflicts: 0 } };
}

async function answer(api: Client, options: ReviewOptions, named: string[]): Promise<void> {
  const status = options.accept ? 'active' : 'forgotten';
  const facts = named.includes('all')
    ? (await readInbox(api, options)).pending
    : await Promise.all(
        named.map(async (typed) => (await api.getFact({ id: await findFactId(api, typed) })).fact),
      );
  const settled = facts.find((fact) => fact.status !== 'pending');
  if (settled) throw invalid(`${settled.id} does not wait for review: it is ${settled.status}.`);
  if (facts.length === 0) return report(options, { changed: 0 }, 'Nothing to review.');
  const reply = await api.editFacts({ ids: facts.map(({ id }) => id), status });
  const more = facts.length === LIMITS.page && 'More may wait: run it again.';
  report(
    options,
    reply,
    `${options.accept ? 'Accepted' : 'Declined'} ${count(reply.changed, 'fact')}.`,
    more,
    undoHint(reply.batch),
  );
}

async function review(options: ReviewOptions): Promise<void> {
  const api = await openApi();
  const named = options.accept ?? options.decline;
  if (named) return answer(api, options, named);
  const inbox = await readInbox(api, options);
  const { pending, conflicts, total } = inbox;
  if (pending.length + conflicts.length === 0) {
    const elsewhere = options.allProjects || options.import ? 0 : (await api.status()).review;
    return report(
      options,
      inbox,
      'Nothing to review.',
      elsewhere > 0 && `Other projects have ${elsewhere}: add --all-projects.`,
    );
  }
  if (options.list || !canAsk(options)) {
    return report(
      options,
      inbox,
      section(`Pending (${total.pending}); answer with --accept or --decline`, factTable(pending, '  ')),
      section(
        `Conflicts (${total.conflicts}); answer with carryover resolve`,
        conflicts.map((conflict) => `  ${conflict.id}\n${describeConflict(conflict)}`).join('\n'),
      ),
    );
  }
  if (
    !(
      await walkThrough(
        api,
        pending.map((fact) => pendingItem(api, fact)),
      )
    ).finished
  )
    return;
  // Accepting a fact can open a conflict.
  await walkThrough(
    api,
    (await readInbox(api, options)).conflicts.map((conflict) => conflictItem(api, conflict)),
  );
  tell('Done.');
}

async function resolve(
  id: string,
  options: Printing & { keep: 'older' | 'newer' | 'both'; text?: string },
): Promise<void> {
  const reply = await (await openApi()).resolveConflict({ id, keep: options.keep, text: options.text });
  report(options, reply, 'Settled.', undoHint(reply.batch));
}

export function addReviewCommands(program: Command): void {
  define(
    program,
    'review',
    'Accept, edit or decline pending facts, and settle conflicts. At a terminal it asks about each; elsewhere it lists them.',
    'review',
    'review --accept f_3k9d2m7q1xab',
  )
    .addOption(projectOption())
    .addOption(allProjectsOption())
    .option('--import <id>', 'review the facts guessed from this import')
    .option('-l, --list', 'list them without asking')
    .addOption(new Option('--accept <ids...>', 'accept these facts, or "all"').conflicts('decline'))
    .option('--decline <ids...>', 'decline these facts, or "all"')
    .action(review);
  define(
    program,
    'resolve <conflict>',
    'Settle a conflict between two facts.',
    'resolve c_5m1x8e2k9qwd --keep newer',
  )
    .addOption(
      choiceOption('--keep <which>', 'the other is forgotten', [
        'older',
        'newer',
        'both',
      ]).makeOptionMandatory(),
    )
    .option('--text <text>', 'merge the two into this')
    .action(resolve);
}

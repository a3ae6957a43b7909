import type { Output } from '../../../shared/api/index.ts';
import type { Client } from '../../../shared/client.ts';
import { canAsk } from '../input/ask.ts';
import { pendingItem, walkThrough } from './checklist.ts';
import { count, factTable, section } from '../output/format.ts';
import { type Printing, tell } from '../output/terminal.ts';

type Ended = Output<'wrapUp'>;

export function describeEnded({ sessions, facts }: Ended): string {
  return [
    `Closed ${count(sessions.length, 'session')}.`,
    ...sessions.map(({ id, summary }) => section(`Summary of ${id}`, summary ?? '')),
    section(
      'Learned',
      factTable(
        facts.filter(({ status }) => status === 'active'),
        '  ',
      ),
    ),
    section(
      'To review',
      factTable(
        facts.filter(({ status }) => status === 'pending'),
        '  ',
      ),
    ),
  ]
    .filter(Boolean)
    .join('\n');
}

/** The checklist at a session's end. */
export async function reviewEnded(api: Client, { facts }: Ended, options: Printing): Promise<void> {
  const pending = facts.filter(({ status }) => status === 'pending');
  if (pending.length === 0 || options.json) return;
  if (!canAsk(options)) return tell('Answer these with: carryover review');
  await walkThrough(
    api,
    pending.map((fact) => pendingItem(api, fact)),
  );
}

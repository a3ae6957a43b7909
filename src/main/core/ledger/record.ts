import { nameNextTurn } from '../sessions/turn-ids.ts';
import type { Audience, Core } from '../core.ts';
import { openSession, recordTurns } from '../sessions/record.ts';

export interface Speaking {
  connectionId: string;
  audience: Audience;
  conversation: string;
}

/** Records one turn that is known to be new, and gives its session. */
export function recordSaid(
  core: Core,
  { connectionId, audience, conversation }: Speaking,
  said: { role: string; text: string },
): string {
  const recording = { audience, id: conversation, door: 'proxy' };
  const { id } = openSession(core, recording);
  const { recorded } = recordTurns(core, {
    ...recording,
    turns: [{ ...said, id: nameNextTurn(core, id, said) }],
  });
  if (recorded > 0)
    core.store.run('UPDATE connections SET lastRecordedAt = ? WHERE id = ?', core.now(), connectionId);
  return id;
}

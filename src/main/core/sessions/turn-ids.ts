import { hash } from 'node:crypto';
import type { Core } from '../core.ts';

interface Said {
  role: string;
  text: string;
}

/**
 * Hooks, the proxy and transcripts share no id for a turn, so it is named by its words and by how often the session
 * has had them. The digest is too short to confirm a guess at a secret that the stored text no longer holds.
 */
function stemOf({ role, text }: Said): string {
  return `${role.charAt(0)}${hash('sha256', text.replace(/\s+/g, '')).slice(0, 6)}`;
}

/** Names the turns of one whole conversation. Call the result once for each turn, in order. */
export function createTurnNamer(): (turn: Said) => string {
  const counts = new Map<string, number>();
  return (turn) => {
    const stem = stemOf(turn);
    const count = (counts.get(stem) ?? 0) + 1;
    counts.set(stem, count);
    return `${stem}.${count}`;
  };
}

/** The name of a turn that is known to be new to its session. */
export function nameNextTurn(core: Core, sessionId: string, turn: Said): string {
  const stem = stemOf(turn);
  const earlier = core.store.count(
    'SELECT count(*) FROM turns WHERE sessionId = ? AND externalId BETWEEN ? AND ?',
    sessionId,
    `${stem}.`,
    `${stem}/`,
  );
  return `${stem}.${earlier + 1}`;
}

/** Whether the session ends with this very turn, which has then come by another way too. */
export function isLastTurn(core: Core, sessionId: string, turn: Said): boolean {
  const [last] = core.store.column<string>(
    'SELECT externalId FROM turns WHERE sessionId = ? ORDER BY position DESC LIMIT 1',
    sessionId,
  );
  return last?.startsWith(`${stemOf(turn)}.`) ?? false;
}

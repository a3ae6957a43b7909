import { hash } from 'node:crypto';
import { ownWords } from '../../client-habits/own-words.ts';
import { createTurnNamer } from '../../sessions/turn-ids.ts';
import type { NewTurn } from '../../sessions/record.ts';
import { type Chat, type Skip, skip } from '../items.ts';

export type Said = Omit<NewTurn, 'id'>;

export function wordsOf(role: string, blocks: string[]): string {
  return role === 'user' ? ownWords(blocks) : blocks.join('\n\n').trim();
}

/** Reports the first row of each type that is not known, as a client's new release may write thousands. */
export function watchTypes(known: string[]): (type: string | undefined, line: number) => Skip[] {
  const seen = new Set<string | undefined>(known);
  return (type, line) => {
    if (seen.has(type)) return [];
    seen.add(type);
    return [skip(line, 'Its "type" is missing or unknown. Rows like it were left out.')];
  };
}

/** Names the session and its turns as hooks and the proxy do, so that what they recorded is not stored twice. */
export function toChat(about: Partial<Pick<Chat, 'id' | 'folder' | 'title'>>, said: Said[]): Chat {
  const nameTurn = createTurnNamer();
  const id = about.id ?? hash('sha256', JSON.stringify(said[0] ?? '')).slice(0, 16);
  return { ...about, type: 'chat', id, turns: said.map((turn) => ({ ...turn, id: nameTurn(turn) })) };
}

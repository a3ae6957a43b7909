import type { Chat } from './items.ts';
import { readClaudeCode } from './readers/claude-code.ts';
import { readCodex } from './readers/codex.ts';
import { fileSource } from './files/source.ts';

/** The session that a client's transcript ends with. Damaged lines are passed over. */
export async function readTranscript(
  path: string,
  client: 'claude-code' | 'codex',
): Promise<Chat | undefined> {
  let chat: Chat | undefined;
  for await (const item of (client === 'codex' ? readCodex : readClaudeCode)(fileSource(path, 0))) {
    if (item.type === 'chat') chat = item;
  }
  return chat;
}

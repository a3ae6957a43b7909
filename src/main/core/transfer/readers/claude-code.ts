import { z } from 'zod';
import { readShaped } from '../files/entries.ts';
import { type Item, misshapen, moment, optionalText, textBlocks } from '../items.ts';
import type { Source } from '../files/source.ts';
import { type Said, toChat, watchTypes, wordsOf } from './transcript.ts';

const row = z.looseObject({
  type: optionalText.transform((type) => type?.toLowerCase()),
  sessionId: optionalText,
  cwd: optionalText,
  timestamp: moment,
  origin: z.object({ kind: z.string() }).optional().catch(undefined),
});
const spoken = z.object({ message: z.object({ content: textBlocks, model: optionalText }) });

/** A prompt that was typed while the assistant worked has no row of the type `user`. */
const queued = z.object({
  type: z.literal('queued_command'),
  commandMode: z.literal('prompt'),
  origin: z.object({ kind: z.literal('human') }).optional(),
  isMeta: z.literal(false).optional(),
  prompt: textBlocks,
});

const TYPES =
  `user assistant attachment system summary progress tool_use tool_result queue-operation last-prompt mode
  permission-mode file-history-snapshot custom-title ai-title agent-name tag pr-link`.split(/\s+/);

/** Rows with one of these flags are a subagent's or the client's own. */
const NOT_SAID = ['isSidechain', 'isMeta', 'isCompactSummary', 'isApiErrorMessage'];

/** A resumed transcript opens with rows of the session before it, so one file can hold several. */
export async function* readClaudeCode(source: Source): AsyncGenerator<Item> {
  const sessions = new Map<string | undefined, { folder?: string; said: Said[] }>();
  const checkType = watchTypes(TYPES);
  for await (const entry of readShaped(source, row)) {
    if (entry.type === 'skip') {
      yield entry;
      continue;
    }
    const data = entry.value;
    if (NOT_SAID.some((flag) => data[flag])) continue;
    const session = sessions.get(data.sessionId) ?? { said: [] };
    sessions.set(data.sessionId, session);
    // Later rows follow the shell into other folders.
    session.folder ??= data.cwd;
    yield* checkType(data.type, entry.line);
    const typed = data.attachment
      ? wordsOf('user', queued.safeParse(data.attachment).data?.prompt ?? [])
      : '';
    if (typed) session.said.push({ role: 'user', text: typed, at: data.timestamp });
    if (data.type !== 'user' && data.type !== 'assistant') continue;
    if (data.origin && data.origin.kind !== 'human') continue;
    const parsed = spoken.safeParse(data);
    if (parsed.error) yield misshapen(entry.line, parsed.error);
    if (!parsed.data || parsed.data.message.model === '<synthetic>') continue;
    const text = wordsOf(data.type, parsed.data.message.content);
    if (text) session.said.push({ role: data.type, text, at: data.timestamp });
  }
  for (const [id, { folder, said }] of sessions) if (said.length > 0) yield toChat({ id, folder }, said);
}

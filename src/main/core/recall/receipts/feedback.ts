import { notFound } from '../../../../shared/errors.ts';
import type { Core } from '../../core.ts';
import { coverage, termsOf } from '../../keywords/terms.ts';
import { dot } from '../../models/dot.ts';
import { CHOSEN } from '../../store/store.ts';
import { embedMeaning, type Meaning } from '../ranking/meaning.ts';
import { fitTokens, PROMPT_GIST, type Query } from '../query.ts';

interface Prompt {
  query: Query;
  meaning?: Meaning;
}

interface Mark {
  memoryId: string;
  query: string;
  model: string | null;
  vector: Uint8Array | null;
}

/** What is left of a score for the very prompt on which the memory was marked. */
const LEFT = 0.15;

export async function markWrong(
  core: Core,
  receiptId: string,
  memoryId: string,
  wrong: boolean,
): Promise<void> {
  const receipt = core.store.get<{ seq: number; query: string; private: number }>(
    'SELECT seq, query, private FROM receipts CROSS JOIN receiptMemories ON receiptSeq = seq WHERE id = ? AND memoryId = ?',
    receiptId,
    memoryId,
  );
  if (!receipt) throw notFound(`memory on receipt ${receiptId} called`, memoryId);
  if (wrong) {
    const meaning = await embedMeaning(core, fitTokens(receipt.query, PROMPT_GIST), receipt.private === 1);
    core.store.run(
      'REPLACE INTO feedback SELECT ?, seq, ?, ? FROM receipts WHERE seq = ?',
      memoryId,
      meaning?.model,
      meaning && Buffer.from(Float32Array.from(meaning.plain).buffer),
      receipt.seq,
    );
  } else {
    core.store.run('DELETE FROM feedback WHERE memoryId = ? AND receiptSeq = ?', memoryId, receipt.seq);
  }
  core.changed('receipts');
}

/** From 0 to 1. Two prompts lie closer than a prompt and its answer, so their cosine is marked down. */
function likeness({ query, meaning }: Prompt, mark: Mark): number {
  const [these, those] = [new Set(query.words.keys()), new Set(termsOf(mark.query))];
  const byWords = Math.sqrt(coverage(these, those) * coverage(those, these));
  if (!meaning || !mark.vector || mark.model !== meaning.model) return byWords;
  const marked = new Float32Array(Uint8Array.from(mark.vector).buffer);
  return Math.max(byWords, meaning.scalePlain(dot(marked, meaning.plain)) - 0.6);
}

/** What to multiply each marked memory's score by: less, the more this prompt is like one on which it was wrong. */
export function readFeedback(core: Core, prompt: Prompt, ids: string[]): Map<string, number> {
  const marks = core.store.all<Mark>(
    `SELECT memoryId, query, model, vector FROM feedback CROSS JOIN receipts ON seq = receiptSeq
     WHERE memoryId ${CHOSEN}`,
    JSON.stringify(ids),
  );
  const factors = new Map<string, number>();
  for (const mark of marks) {
    const factor = 1 - (1 - LEFT) * Math.min(1, Math.max(0, likeness(prompt, mark) - 0.3) / 0.4);
    factors.set(mark.memoryId, Math.min(factor, factors.get(mark.memoryId) ?? 1));
  }
  return factors;
}

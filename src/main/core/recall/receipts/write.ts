import type { Memory, Usage } from '../../../../shared/api/recall.ts';
import { cleanText } from '../../clean-text.ts';
import type { Core } from '../../core.ts';
import { withoutErased } from '../../erasure/erased.ts';
import { newId } from '../../ids.ts';
import { dateOf, DAY } from '../../time.ts';
import type { Ask, Block, Recalled } from '../ask.ts';
import { cleanQuery } from '../query.ts';
import { locate, TABLES } from '../read.ts';
import { joinBlocks, minScoreOf } from '../recall.ts';

const MOST_RECEIPTS = 50_000;
const NO_BLOCK: Block = { text: '', memories: [], given: [], tokens: 0 };

/** `hits` is 0 for a memory that was needed again: that is no new injection, but keeps it from being archived. */
function markUsed(core: Core, id: string, hits: 0 | 1): void {
  const { layer, column, value } = locate(id);
  core.store.run(
    `UPDATE ${TABLES[layer]} SET hits = hits + ?, lastHitAt = ? WHERE ${column} = ?`,
    hits,
    core.now(),
    value,
  );
}

function countHit(core: Core, { id, place }: Memory): void {
  if (place === 'opening') core.store.run('UPDATE facts SET openingHits = openingHits + 1 WHERE id = ?', id);
  else if (place === 'past' || place === 'prompt') markUsed(core, id, 1);
}

function countDay(core: Core, ask: Ask, { opening, prompt }: Recalled): void {
  const injections = prompt.memories.filter(({ place }) => place !== 'correction').length;
  const day = {
    projectId: ask.audience.projectId,
    date: dateOf(core.now()),
    prompts: Number(ask.query.trim() !== ''),
    hits: Number(injections > 0),
    injections,
    openings: Number(opening.text !== ''),
    tokens: opening.tokens + prompt.tokens,
  };
  const { changes } = core.store.run(
    `UPDATE recallDays SET prompts = prompts + @prompts, hits = hits + @hits, injections = injections + @injections,
       openings = openings + @openings, tokens = tokens + @tokens
     WHERE rowid = (SELECT rowid FROM recallDays WHERE projectId = @projectId AND date = @date)`,
    day,
  );
  if (changes === 0)
    core.store.run(
      'INSERT INTO recallDays VALUES (@projectId, @date, @prompts, @hits, @injections, @openings, @tokens)',
      day,
    );
}

/** Each new receipt takes away a few old ones. Those with feedback stay, as the feedback needs their prompt. */
function pruneReceipts(core: Core, newest: number): void {
  core.store.run(
    `DELETE FROM receipts WHERE (at < ? OR seq <= ?) AND seq IN (
       SELECT seq FROM receipts WHERE NOT EXISTS (SELECT 1 FROM feedback WHERE receiptSeq = seq) ORDER BY seq LIMIT 8)`,
    core.now() - core.config.get().receipt_days * DAY,
    newest - MOST_RECEIPTS,
  );
}

/** Counts the hits and keeps the receipt. Call it once the request has gone on, with or without a block. */
export function writeReceipt(core: Core, ask: Ask, result: Recalled | 'late' | 'failed'): string {
  const recalled: Recalled =
    typeof result === 'string'
      ? {
          opening: NO_BLOCK,
          prompt: NO_BLOCK,
          nearMisses: [],
          stillNeeded: [],
          minScore: minScoreOf(core),
          search: core.vectors.model() ? 'hybrid' : 'keyword',
          ms: result === 'late' ? (ask.deadline ?? 0) : 0,
        }
      : result;
  const { opening, prompt, nearMisses, ms, minScore, search } = recalled;
  const memories = [...opening.memories, ...prompt.memories];
  const block = joinBlocks(recalled);
  const id = newId('r');
  core.store.write(() => {
    const seq = core.store.count(
      `INSERT INTO receipts (id, at, projectId, owner, private, sessionId, door, outcome, injected, tokens, ms, minScore, search, query, block)
       VALUES (@id, @at, @projectId, @owner, @private, (SELECT id FROM sessions WHERE id = @sessionId), @door, @outcome,
         @injected, @tokens, @ms, @minScore, @search, @query, @block) RETURNING seq`,
      {
        sessionId: null,
        ...ask.audience,
        id,
        at: core.now(),
        private: Number(ask.audience.private),
        door: cleanText(core, ask.door).text,
        outcome: typeof result === 'string' ? result : block ? 'injected' : 'nothing',
        injected: memories.length,
        tokens: opening.tokens + prompt.tokens,
        ms,
        minScore,
        search,
        query: withoutErased(core, cleanQuery(core, ask.query)),
        block,
      },
    );
    for (const memory of [...memories, ...nearMisses]) {
      const { id: memoryId, place, score } = memory;
      core.store.run(
        'INSERT OR IGNORE INTO receiptMemories VALUES (?, ?, ?, ?, ?)',
        seq,
        memoryId,
        place,
        score,
        JSON.stringify(memory),
      );
      countHit(core, memory);
    }
    for (const needed of recalled.stillNeeded) markUsed(core, needed, 0);
    countDay(core, ask, recalled);
    pruneReceipts(core, seq);
  });
  core.changed('receipts');
  return id;
}

/** Adds the provider's token counts, which come with its reply. */
export function addUsage(core: Core, receiptId: string, usage: Usage): void {
  core.store.run('UPDATE receipts SET usage = ? WHERE id = ?', JSON.stringify(usage), receiptId);
  core.changed('receipts');
}

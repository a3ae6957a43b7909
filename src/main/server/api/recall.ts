import type { recallRoutes } from '../../../shared/api/recall.ts';
import { projectFilter } from '../../core/projects/resolve.ts';
import { markWrong } from '../../core/recall/receipts/feedback.ts';
import { getReceipt, listReceipts } from '../../core/recall/receipts/read.ts';
import { getMemory } from '../../core/recall/read.ts';
import { joinBlocks, recall } from '../../core/recall/recall.ts';
import { writeReceipt } from '../../core/recall/receipts/write.ts';
import { search } from '../../core/recall/search.ts';
import { readFactHits, readStats } from '../../core/recall/receipts/stats.ts';
import { findCallerSession } from '../../core/sessions/row.ts';
import { audienceFor } from './audience.ts';
import type { Handlers } from './handlers.ts';

/** No stream waits on this route, so it gives a busy model longer than the proxy does. */
const DEADLINE = 5000;

export const recallHandlers: Handlers<typeof recallRoutes> = {
  async search(core, input) {
    const audience = audienceFor(core, input.allProjects ? { user: input.user } : input);
    return {
      results: await search(
        core,
        { ...audience, private: input.includePrivate ?? false },
        { ...input, withOutdated: true },
      ),
    };
  },
  async recall(core, input) {
    const audience = audienceFor(core, input);
    if (input.session) audience.sessionId = findCallerSession(core, audience, input.session)?.id;
    const ask = { ...input, audience, deadline: DEADLINE };
    const recalled = await recall(core, ask);
    const { opening, prompt, nearMisses, ms, minScore } = recalled;
    return {
      block: joinBlocks(recalled),
      memories: [...opening.memories, ...prompt.memories],
      nearMisses,
      given: [...opening.given, ...prompt.given],
      tokens: opening.tokens + prompt.tokens,
      ms,
      minScore,
      receiptId: input.preview ? undefined : writeReceipt(core, ask, recalled),
    };
  },
  getMemory: (core, { id }) => ({ memory: getMemory(core, id) }),
  listReceipts,
  getReceipt: (core, { id }) => getReceipt(core, id),
  async markWrong(core, { id, memoryId, wrong }) {
    await markWrong(core, id, memoryId, wrong);
    return {};
  },
  factHits: (core, { id, days }) => ({ days: readFactHits(core, id, days) }),
  stats: (core, input) => readStats(core, projectFilter(core, input), input.days),
};

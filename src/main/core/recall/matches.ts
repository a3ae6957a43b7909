import type { Core, Layer } from '../core.ts';
import { isBare } from '../summaries/compose.ts';
import type { Ask } from './ask.ts';
import { findDated, inTime, type Lookup } from './ranking/candidates.ts';
import { findPeriods } from './dates.ts';
import type { Intent } from './intent.ts';
import { embedMeaning } from './ranking/meaning.ts';
import { fitTokens, PROMPT_GIST, readQuery } from './query.ts';
import { rank, type Ranked } from './ranking/rank.ts';
import { canSee, isInForce, type MemoryRow, readRows, selectRows } from './read.ts';
import { unranked } from './selection.ts';

const DEPTH = 20;
const MOST_OF_A_DAY = 40;

/** The session in progress is already in the conversation. */
function isUsable(core: Core, { audience, compacted }: Ask, row: MemoryRow): boolean {
  const isHere = row.layer !== 'fact' && row.sessionId === audience.sessionId && !compacted;
  return !isHere && canSee(audience, row) && isInForce(core, audience, row);
}

/** A layer's ranking for one wording of the prompt. */
export type Match = (layer: Layer, more?: Pick<Lookup, 'unsought'>) => Promise<Ranked[]>;

export function startMatching(
  core: Core,
  ask: Ask,
  text: string,
  dueAt: number,
): { match: Match; hybrid(): Promise<boolean> } {
  const { audience } = ask;
  const meaning = inTime(dueAt, embedMeaning(core, fitTokens(text, PROMPT_GIST), audience.private));
  const query = readQuery(core, text);
  const accept = (row: MemoryRow): boolean => isUsable(core, ask, row);
  const match: Match = (layer, more) =>
    rank(core, {
      reach: audience,
      layer,
      query,
      meaning,
      depth: DEPTH,
      forPrompt: true,
      accept,
      dueAt,
      ...more,
    });
  return { match, hybrid: async () => (await meaning) !== undefined };
}

/** A question matches a later one on the same matter best, but it is the reply to it that tells. */
export function withReplies(core: Core, ask: Ask, ranked: Ranked[]): Ranked[] {
  return ranked.flatMap((found) => {
    const { role, sessionId, position } = found.row;
    const rest = "m.sessionId = ? AND m.position = ? + 1 AND m.role = 'assistant'";
    const replies = role === 'user' ? selectRows(core, 'turn', rest, sessionId, position) : [];
    return [
      found,
      ...replies.filter((row) => isUsable(core, ask, row)).map((row) => ({ ...found, row, parts: {} })),
    ];
  });
}

/** For "what did we decide yesterday" or "where were we": what is left of the named days, or of the last session. */
export function findEpisode(core: Core, ask: Ask, { text }: Intent): Record<'facts' | 'said', Ranked[]> {
  const { audience } = ask;
  const { periods } = findPeriods(text, core.now());
  const [last] = core.store.column<string>(
    `SELECT id FROM sessions WHERE projectId = ? AND owner = ? AND private <= ? AND id IS NOT ? AND turnCount > 0
     ORDER BY lastTurnAt DESC LIMIT 1`,
    audience.projectId,
    audience.owner,
    Number(audience.private),
    audience.sessionId,
  );
  const [facts = [], summaries = [], turns = []] = (['fact', 'summary', 'turn'] as const).map((layer) => {
    const rows =
      periods.length > 0
        ? readRows(
            core,
            layer,
            periods.flatMap((period) => findDated(core, audience, layer, period, MOST_OF_A_DAY)),
          )
        : selectRows(
            core,
            layer,
            `m.sessionId = ? ORDER BY ${layer === 'turn' ? 'm.position' : 'm.seq'} DESC LIMIT ?`,
            last,
            MOST_OF_A_DAY,
          );
    return rows.filter((row) => isUsable(core, ask, row)).sort((a, b) => b.at - a.at || b.seq - a.seq);
  });
  const telling = summaries.filter(({ text: summary }) => !isBare(summary));
  const said = telling.length > 0 ? telling : turns;
  return { facts: facts.map((row) => unranked(row)), said: said.map((row) => unranked(row)) };
}

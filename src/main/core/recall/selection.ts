import type { Given, Memory, Miss, Place } from '../../../shared/api/recall.ts';
import type { Audience, Core } from '../core.ts';
import { coverage, termsOf } from '../keywords/terms.ts';
import { isBare, withoutBareHeadings } from '../summaries/compose.ts';
import type { Block } from './ask.ts';
import { countTokens, type Line, lineOf, withdrawalOf, writeBlock } from './block.ts';
import { WITHDRAWN } from './corrections.ts';
import { excerptOf } from './excerpt.ts';
import { gistOf, type Held } from './held.ts';
import { findOverrider, findRivals } from './precedence.ts';
import { presentRanked, type Ranked } from './ranking/rank.ts';
import type { MemoryRow } from './read.ts';
import { withoutRetired } from './retired.ts';

interface Entry extends Line {
  given: Given;
  memory?: Memory;
}

/** 'replaced': the fact that overrides it was added. 'barred': it may not even be shown as a near miss. */
type Offered = 'added' | 'replaced' | 'barred' | Miss;

/** A block that is being filled. */
export interface Selection {
  offer(found: Ranked, place: Place): Offered;
  withdraw(id: string): void;
  /** `order` sorts the lines; they are otherwise in the order of their offers. */
  finish(order?: (a: Memory, b: Memory) => number): Block;
}

const EXCERPT_TOKENS = { fact: 400, summary: 160, turn: 100 };
const SAME_WORDS = 0.75;

export function unranked(row: MemoryRow, score = 1): Ranked {
  return { row, score, parts: {}, matched: [] };
}

/** What a block would hold of a memory; empty when none of it may be given. */
export function quote(core: Core, { row, matched }: Ranked): string {
  const excerpt = excerptOf(row.text, matched, EXCERPT_TOKENS[row.layer]);
  return row.layer === 'fact' ? excerpt : withoutRetired(core, row, excerpt);
}

/** Facts that differ in one word can differ in meaning, so one is dropped only when it adds no word at all. */
function isDuplicate(held: Held, row: MemoryRow, words: Set<string>): boolean {
  return held.texts.some((other) =>
    row.layer === 'fact'
      ? words.size > 0 && words.size >= other.size * SAME_WORDS && words.isSubsetOf(other)
      : coverage(words, other) >= SAME_WORDS ||
        (coverage(other, words) >= SAME_WORDS && words.size < 2 * other.size),
  );
}

const isPoint = (line: string): boolean => line.startsWith('- ');

/** A summary repeats its session's facts, which the conversation often has. Empty when nothing else is left. */
function withoutHeld(held: Held, row: MemoryRow, summary: string): string {
  const lines = summary.split('\n').filter((line) => !isPoint(line) || !isDuplicate(held, row, gistOf(line)));
  const left = withoutBareHeadings(lines.join('\n'));
  return isBare(left) ? '' : left;
}

/** The points of a summary that have a word of the prompt; all of them, when it matched by its topic or its meaning. */
function onlyMatching(summary: string, { matched }: Ranked): string {
  const wanted = new Set(matched.flatMap(termsOf));
  const lines = summary.split('\n');
  const kept = lines.filter((line) => !isPoint(line) || termsOf(line).some((term) => wanted.has(term)));
  return kept.some(isPoint) ? kept.join('\n') : summary;
}

export function startSelection(core: Core, audience: Audience, held: Held, budget: number): Selection {
  const entries: Entry[] = [];
  const fits = (more: Entry[]): boolean =>
    countTokens(writeBlock([...entries, ...more], core.now())) <= budget;

  function entryOf(found: Ranked, place: Place, text: string, note?: string): Entry {
    const memory = { ...presentRanked(found), text, place };
    return { place, text: lineOf(memory, note), memory, given: { id: memory.id, version: memory.version } };
  }

  /** Facts in an open conflict go together, newer first. */
  function entriesOf(found: Ranked, place: Place, text: string): Entry[] {
    const rivals = findRivals(core, audience, found.row);
    if (rivals.length === 0) return [entryOf(found, place, text)];
    return [found, ...rivals.map((row) => unranked(row, found.score))]
      .sort((a, b) => b.row.at - a.row.at || b.row.seq - a.row.seq)
      .map((each, index) => {
        const note = index === 0 ? 'newer of facts that conflict' : 'older of facts that conflict';
        return entryOf(each, place, quote(core, each), note);
      })
      .filter(({ given }) => given.id === found.row.id || !held.ids.has(given.id));
  }

  function offer(found: Ranked, place: Place): Offered {
    const { row } = found;
    if (place !== 'correction' && held.ids.has(row.id)) {
      const rival = findRivals(core, audience, row).find(({ id }) => !held.ids.has(id));
      if (rival) offer(unranked(rival, found.score), place);
      return 'sent';
    }
    const overrider = place === 'correction' ? undefined : findOverrider(core, audience, row);
    if (overrider) return offer({ ...found, row: overrider }, place) === 'added' ? 'replaced' : 'overridden';
    const whole = quote(core, found);
    if (!whole) return 'barred';
    const text =
      row.layer === 'summary'
        ? withoutHeld(held, row, place === 'prompt' ? onlyMatching(whole, found) : whole)
        : whole;
    if (!text) return 'duplicate';
    const more = entriesOf(found, place, text);
    if (place !== 'correction' && more.length === 1 && isDuplicate(held, row, gistOf(text)))
      return 'duplicate';
    if (!fits(more)) return 'budget';
    for (const entry of more) {
      entries.push(entry);
      held.ids.add(entry.given.id);
      held.texts.push(gistOf(entry.memory!.text));
    }
    return 'added';
  }

  return {
    offer,
    withdraw(id) {
      const entry: Entry = { place: 'correction', text: withdrawalOf(id), given: { id, version: WITHDRAWN } };
      if (fits([entry])) entries.push(entry);
    },
    finish(order) {
      if (order)
        entries.sort((a, b) =>
          a.memory && b.memory ? order(a.memory, b.memory) : Number(!b.memory) - Number(!a.memory),
        );
      const text = writeBlock(entries, core.now());
      return {
        text,
        memories: entries.flatMap(({ memory }) => memory ?? []),
        given: entries.map(({ given }) => given),
        tokens: countTokens(text),
      };
    },
  };
}

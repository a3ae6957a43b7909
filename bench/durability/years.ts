import { join } from 'node:path';
import { openCore } from '../../src/main/core/open-core.ts';
import { DAY, MINUTE, startOfDay } from '../../src/main/core/time.ts';
import { bindOperations, type CallCore } from '../../src/main/server/operations.ts';
import { findDisagreements } from './agreement.ts';
import { createDice, type Dice, withHome, wordOf } from './made-up.ts';
import { type Prompt, type Saved, saveFolder, settle, timeRecalls } from './snapshots.ts';

export interface Use {
  days: number;
  promptsADay: number;
  factsADay: number;
  /** A snapshot is taken this often, in days. */
  every: number;
  /** How many prompts of each kind are timed in each snapshot. */
  timed: number;
  decayDays?: number;
  liveTurnDays?: number;
}

export interface Snapshot {
  day: number;
  facts: number;
  activeFacts: number;
  turns: number;
  liveTurns: number;
  receipts: number;
  backups: number;
  bytes: { database: number; vectors: number; backups: number };
  /** CPU time, by the kind of prompt. */
  recallMs: Record<string, number>;
}

const PROJECTS = ['shop', 'blog', 'billing'];
/** Each is asked about in turn, for the whole time. */
const IN_USE = 12;
const KEPT_BACKUPS = 7;

const projectOf = (number: number): string => PROJECTS[number % PROJECTS.length]!;
const subjectOf = (number: number): string =>
  [0, 1, 2].map((part) => wordOf(100_000 + 3 * number + part)).join(' ');

/** One that a fact answers, one of random words, and one that asks for the past. */
function promptsOf(number: number, dice: Dice): Prompt[] {
  const queries = {
    fact: `What about ${subjectOf(number % IN_USE)} ${dice.words(1)}?`,
    other: `${dice.words(12)}?`,
    past: `What did we say earlier about ${dice.words(4)}?`,
  };
  return Object.entries(queries).map(([kind, query]) => ({ kind, query, project: projectOf(number) }));
}

/** One session in each project. Its prompts ask about the facts in use, and its new facts are never asked for. */
async function workADay(call: CallCore, use: Use, day: number, dice: Dice): Promise<void> {
  for (let prompt = 0; prompt < use.promptsADay; prompt++) {
    const number = (day * use.promptsADay + prompt) % IN_USE;
    const [project, query] = [projectOf(number), `What about ${subjectOf(number)}?`];
    await call('recall', { project, query, door: 'api', opening: prompt < PROJECTS.length });
    const turns = [
      { id: `${prompt}u`, role: 'user', text: `${dice.words(20)}?` },
      { id: `${prompt}a`, role: 'assistant', text: dice.words(150) },
    ];
    await call('record', {
      project,
      id: `day ${day}`,
      turns,
      end: prompt >= use.promptsADay - PROJECTS.length,
    });
  }
  for (let fact = 0; fact < use.factsADay; fact++) {
    const persistence = fact % 3 === 2 ? 'short' : 'long';
    await call('addFact', {
      project: projectOf(day + fact),
      key: `${day} ${fact}`,
      text: dice.words(10),
      persistence,
    });
  }
}

/** Daily use on a clock that jumps, with a real database and vector index and all jobs on. */
export function simulateUse(use: Use): Promise<{ snapshots: Snapshot[]; faults: string[] }> {
  return withHome(async (home) => {
    const start = startOfDay(Date.now()) + DAY / 2;
    let now = start;
    const core = openCore({ home, modelsDir: home, now: () => now });
    const { store, config } = core;
    const call = bindOperations(core);
    const dice = createDice(1);
    const [sizes, saved, faults]: [Omit<Snapshot, 'recallMs'>[], Saved[], string[]] = [[], [], []];
    config.change({ decay_days: use.decayDays ?? null, live_turn_days: use.liveTurnDays ?? null });
    try {
      for (let number = 0; number < IN_USE; number++) {
        await call('addFact', {
          project: projectOf(number),
          key: `in use ${number}`,
          text: `${subjectOf(number)} stays`,
        });
      }
      for (let day = 1; day <= use.days; day++) {
        now = start + day * DAY;
        // Earlier backups would be rotated away before the snapshot, and making them is most of the run's time.
        config.change({ daily_backups: (day - 1) % use.every < use.every - KEPT_BACKUPS ? 0 : KEPT_BACKUPS });
        await settle(core);
        now += MINUTE;
        await workADay(call, use, day, dice);
        await settle(core);
        if (day % use.every !== 0) continue;
        const faded = store.count(
          "SELECT count(*) FROM facts WHERE key LIKE 'in use%' AND (status <> 'active' OR confidence < 1)",
        );
        if (faded > 0) faults.push(`${faded} facts in use had faded by day ${day}`);
        sizes.push({
          day,
          facts: store.count('SELECT count(*) FROM facts'),
          activeFacts: store.count("SELECT count(*) FROM facts WHERE status = 'active'"),
          turns: store.count('SELECT count(*) FROM turns'),
          liveTurns: store.count('SELECT count(*) FROM turns WHERE NOT archived'),
          receipts: store.count('SELECT count(*) FROM receipts'),
          backups: (await call('listBackups', {})).backups.length,
          bytes: (await call('listUpkeep', {})).bytes,
        });
        saved.push(await saveFolder(core, join(home, 'snapshots', String(day))));
      }
      faults.push(
        ...[...core.problems].filter(([area]) => /^job|vector/.test(area)).map(([, message]) => message),
      );
    } finally {
      await core.close();
    }
    const prompts = Array.from({ length: use.timed }, (_, number) => promptsOf(number, dice)).flat();
    const times = await timeRecalls(saved, prompts);
    const snapshots = sizes.map((size, index) => ({ ...size, recallMs: times[index]! }));
    return { snapshots, faults: [...faults, ...(await findDisagreements(home))] };
  });
}

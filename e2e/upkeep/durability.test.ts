import { expect, it } from 'vitest';
import { runKills } from '../../bench/durability/kills.ts';
import { simulateUse } from '../../bench/durability/years.ts';

it('loses no acknowledged write to kills, and keeps the indexes in agreement', async () => {
  const { writes, faults } = await runKills(3, 7, 'source');
  expect(faults).toEqual([]);
  expect(writes).toBeGreaterThanOrEqual(3);
}, 300_000);

it('stops the live set from growing under daily use, and keeps the facts in use', async () => {
  const { snapshots, faults } = await simulateUse({
    days: 30,
    promptsADay: 3,
    factsADay: 3,
    every: 15,
    timed: 1,
    decayDays: 6,
    liveTurnDays: 3,
  });
  const [half, whole] = snapshots;
  expect(faults).toEqual([]);
  expect(whole).toMatchObject({
    facts: 102,
    turns: 180,
    backups: 7,
    activeFacts: half!.activeFacts,
    liveTurns: half!.liveTurns,
  });
}, 300_000);

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../../../src/shared/client.ts';
import {
  atLeast,
  atMost,
  type Bench,
  describeTimes,
  percentile,
  pickPrompts,
  round,
  spread,
  time,
} from '../bench.ts';
import { LARGEST, projectName } from '../homes.ts';
import { findMemoryPeers, runPeer } from '../peers.ts';
import { openService } from '../service.ts';

const TURNS_PER_REQUEST = 250;
const PROMPT_GAP_MS = 100;

/** Capture reads a user's turns, and embeds their sentences too. The peers store texts and infer nothing. */
const ROLES = { 'stored only': ['assistant'], 'half of them read by capture': ['user', 'assistant'] };

async function record(
  client: Client,
  project: string,
  texts: string[],
  roles = ['user', 'assistant'],
): Promise<void> {
  for (let start = 0; start < texts.length; start += TURNS_PER_REQUEST) {
    const turns = texts
      .slice(start, start + TURNS_PER_REQUEST)
      .map((text, i) => ({ id: i, role: roles[i % roles.length]!, text }));
    await client.record({ project, id: `new-${start}`, turns });
  }
}

async function timeUntilEmbedded(bench: Bench, texts: string[], roles: string[]): Promise<number> {
  await using service = await openService(bench);
  return await time(async () => {
    await record(service.client, 'new', texts, roles);
    while ((await service.client.modelStatus()).index.waiting > 0) await sleep(50);
  });
}

export async function timeIngestion(bench: Bench): Promise<void> {
  const texts = spread(bench.corpus.memories.slice(0, 10_000), bench.samples(300));
  const describe = (ms: number): string => `${round((texts.length / ms) * 1000)} turns a second`;
  const floor = await time(() => bench.embedder.embed(texts));
  bench.report('Floor: the bare embedder', describe(floor));

  let fastest = Infinity;
  for (const peer of findMemoryPeers(bench.peers)) {
    const { addMs } = await runPeer({
      peers: bench.peers!,
      peer,
      store: join(bench.cache, `${peer}-new`),
      embedder: bench.embedder,
      add: texts,
    });
    bench.report(`Ingestion: ${peer}`, describe(addMs));
    fastest = Math.min(fastest, addMs);
  }

  for (const [how, roles] of Object.entries(ROLES)) {
    const ours = await timeUntilEmbedded(bench, texts, roles);
    const againstPeer = fastest < Infinity ? `${round(fastest / ours)}× the fastest peer's speed; ` : '';
    bench.report(
      `Ingestion until searchable by vector, ${how}`,
      `${againstPeer}${round(ours / floor)}× the floor's time; ${describe(ours)}`,
      {
        text: "2× the fastest peer, or at most 1.25× the floor's time",
        met: (fastest < Infinity && fastest / ours >= 2) || ours / floor <= 1.25,
      },
    );
  }

  await using service = await openService(bench);
  const many = bench.corpus.memories.slice(0, bench.samples(10_000));
  const rate = (many.length / (await time(() => record(service.client, 'new', many)))) * 1000;
  bench.report(
    'Ingestion until searchable by keyword',
    `${round(rate)} turns a second`,
    atLeast(rate, 5000, ' a second'),
  );
}

/** `start` sets off work that arrives while the first prompts are timed, and is embedded throughout. */
async function timeRecallDuring(
  bench: Bench,
  work: string,
  start: (client: Client) => Promise<unknown>,
): Promise<void> {
  await using service = await openService(bench, LARGEST);
  const { client } = service;
  const starting = start(client);
  const times: number[] = [];
  for (const query of pickPrompts(bench, 120)) {
    await sleep(PROMPT_GAP_MS);
    times.push(await time(() => client.recall({ query, project: projectName(LARGEST, 0) })));
  }
  await starting;
  if ((await client.modelStatus()).index.waiting === 0)
    throw new Error('The embedding was over before the last prompt.');
  bench.report(
    `Recall at 100,000 during ${work}`,
    describeTimes(times),
    atMost(percentile(times, 95), 150, ' ms'),
  );
}

export function timeRecallDuringImport(bench: Bench): Promise<void> {
  const texts = bench.corpus.memories.slice(0, bench.samples(20_000));
  return timeRecallDuring(bench, 'an import and its embedding', (client) =>
    record(client, 'imported', texts),
  );
}

export function timeRecallDuringReembedding(bench: Bench): Promise<void> {
  return timeRecallDuring(bench, 'a re-embedding', (client) => client.rebuildIndexes());
}

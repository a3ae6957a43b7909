import { mkdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_EMBEDDER, findLocalModel } from '../../src/main/core/models/catalog.ts';
import { loadEmbedder } from '../../src/main/core/models/local.ts';
import { prepareModel } from '../../src/main/core/models/prepare.ts';
import { packageFile } from '../../src/main/package-files.ts';
import { MODELS } from '../harness.ts';
import type { Bench } from './bench.ts';
import { readCorpus } from './corpus.ts';
import { LARGEST, LAYOUTS, prepareHome } from './homes.ts';
import { timeCommands } from './parts/commands.ts';
import { measureIndex } from './parts/index-accuracy.ts';
import { timeIngestion, timeRecallDuringImport, timeRecallDuringReembedding } from './parts/ingest.ts';
import { measureMemory } from './parts/memory.ts';
import { timeRecall } from './parts/recall.ts';
import { timeRoutes } from './parts/routes.ts';
import { SEARCH_LAYOUT, timeSearch } from './parts/search.ts';
import { timeStart } from './parts/start.ts';
import { findMemoryPeers, preparePeerStore } from './peers.ts';

const PARTS: Record<string, (bench: Bench) => Promise<void>> = {
  search: timeSearch,
  recall: timeRecall,
  index: measureIndex,
  ingest: timeIngestion,
  import: timeRecallDuringImport,
  reembedding: timeRecallDuringReembedding,
  commands: timeCommands,
  start: timeStart,
  routes: timeRoutes,
  memory: measureMemory,
};

const USAGE = `Usage: npm run bench -- DATA speed [--parts A,B] [--peers FOLDER] [--cache FOLDER] [--prepare] [--quick]
  DATA       a folder with histories/*.jsonl and real-prompts.jsonl
  --parts    some of: ${Object.keys(PARTS).join(', ')}
  --peers    a folder that bench/speed/install-peers.sh has filled
  --cache    keeps vectors and data folders between runs (default: .cache/speed)
  --prepare  fills the cache, and times nothing
  --quick    takes a fifth of the samples`;

async function prepare(bench: Bench): Promise<void> {
  for (const layout of LAYOUTS) await prepareHome(bench, layout);
  for (const peer of findMemoryPeers(bench.peers)) await preparePeerStore(bench, peer, SEARCH_LAYOUT.size);
}

/** Times the built product, and prints a Markdown table as it goes. */
export async function runSpeed(folder: string, args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const flag = { type: 'boolean' } as const;
  const options = { parts: text, peers: text, cache: text, prepare: flag, quick: flag };
  const { values } = parseArgs({ args, options });
  const parts = values.parts?.split(',') ?? Object.keys(PARTS);
  if (!parts.every((part) => Object.hasOwn(PARTS, part))) throw new Error(USAGE);

  const modelsDir = resolve(MODELS);
  await prepareModel(modelsDir, findLocalModel(DEFAULT_EMBEDDER), {}, () => {});
  const bench: Bench = {
    corpus: readCorpus(folder, LARGEST.size),
    cache: resolve(values.cache ?? packageFile('.cache/speed')),
    modelsDir,
    peers: values.peers && resolve(values.peers),
    embedder: await loadEmbedder(modelsDir),
    samples: (count) => Math.ceil(count / (values.quick ? 5 : 1)),
    report(work, figure, target) {
      console.log(
        `| ${work} | ${figure} | ${target ? `${target.text}: ${target.met ? 'met' : '**missed**'}` : ''} |`,
      );
    },
  };
  // As in the service: LanceDB warns about routine index building.
  process.env.LANCEDB_LOG ??= 'error';
  mkdirSync(bench.cache, { recursive: true });
  if (values.prepare) return prepare(bench);

  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform} ${process.arch}, Node ${process.version}\n`,
  );
  console.log('| Work | Measured | Target |\n|---|---|---|');
  for (const part of parts) {
    await PARTS[part]!(bench).catch((error: unknown) => {
      console.error(`The part "${part}" failed.`, error);
      process.exitCode = 1;
    });
  }
}

// Trains the capture classifier on data/ and writes resources/capture/weights.json. See docs/capture.md.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { cacheVectors } from '../../bench/speed/vector-cache.ts';
import { type Trained, WEIGHTS_FILE } from '../../src/main/core/capture/weights.ts';
import { DEFAULT_EMBEDDER } from '../../src/main/core/models/catalog.ts';
import { loadEmbedder } from '../../src/main/core/models/local.ts';
import { packageFile } from '../../src/main/package-files.ts';
import { fitClauses, fitHeads, labelPassages } from './fit.ts';
import { fitMachines } from './machines.ts';
import { readMessages } from './messages.ts';
import { reportHeldOut } from './report.ts';

const { values } = parseArgs({ options: { errors: { type: 'boolean' } } });
const model = await loadEmbedder(
  process.env.CARRYOVER_MODELS ?? packageFile('.cache/models'),
  DEFAULT_EMBEDDER,
  { threads: 1 },
);
const messages = readMessages();
const passages = await labelPassages(messages, cacheVectors(model, packageFile('.cache/vectors')));
console.log(`${messages.length} messages, ${passages.length} passages`);

const { machines, heldOut } = fitMachines(passages);
reportHeldOut(passages, heldOut, values.errors ?? false);
const trained: Trained = {
  clause: fitClauses(messages),
  words: fitHeads(passages, false),
  embedded: fitHeads(passages, true),
  machines,
};
writeFileSync(WEIGHTS_FILE, `${JSON.stringify(trained)}\n`);

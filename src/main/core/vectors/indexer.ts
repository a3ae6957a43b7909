import { setImmediate as breathe } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import { messageOf } from '../../../shared/errors.ts';
import type { Ground } from '../core.ts';
import type { Models } from '../models/models.ts';
import { createRetry } from '../models/retry.ts';
import type { SearchModel } from '../models/search-model.ts';
import { storageFault } from '../store/faults.ts';
import { listChanges, listMissing, planRows, type RowPlan } from './plan.ts';
import { countQueue, isCurrent, readQueue, removeFromQueue } from './queue.ts';
import { createIndex, discardIndex, type OpenIndex, openSavedIndex, recordStamp } from './saved-index.ts';

const BATCH_ROWS = 256;
const AREA = 'vector index';

/** Works through the queue in the background, and is the only writer of the index. */
export interface Indexer {
  /** The index, while it is open. It may be another model's than the one now chosen. */
  index(): OpenIndex | undefined;
  wake(): void;
  /** A read failed: the index is closed, checked, and rebuilt if it is damaged. */
  distrust(index: OpenIndex, error: unknown): void;
  purge(): Promise<void>;
  rebuild(): Promise<void>;
  progress(): { done: number; waiting: number };
  backlog(): number;
  close(): Promise<void>;
}

export function createIndexer(ground: Ground, models: Models): Indexer {
  const { store, problems } = ground;
  const writing = new Mutex();
  const retry = createRetry(wake);
  const refused = new Set<number>();
  let index: OpenIndex | undefined;
  let working = false;
  let woken = false;
  let suspect = false;
  let closed = false;
  let done = 0;

  function inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
    return writing.runExclusive(() =>
      closed ? Promise.reject(new Error('The service is stopping.')) : write(),
    );
  }

  function closeIndex(): void {
    index?.close();
    index = undefined;
    refused.clear();
  }

  function fail(error: unknown): void {
    if (closed) return;
    ground.log.error({ err: error }, 'the vector index failed');
    problems.set(
      AREA,
      `The vector index failed, and is tried again soon; if this lasts, run: carryover reindex. ${messageOf(storageFault(error) ?? error)}`,
    );
    suspect = true;
    retry.later();
    inTurn(async () => closeIndex()).catch(() => {});
  }

  async function openSaved(): Promise<void> {
    if (!index) [index, suspect] = [await openSavedIndex(ground, suspect), false];
  }

  async function openFor(model: SearchModel): Promise<OpenIndex> {
    await openSaved();
    if (index?.model === model.version) return index;
    closeIndex();
    return (index = await createIndex(ground, model));
  }

  /** A row that changed or was erased while it was being embedded is left to its newer entry. */
  async function write(target: OpenIndex, planned: RowPlan[]): Promise<void> {
    if (target !== index) return;
    const plans = planned.filter(({ entry }) => isCurrent(store, entry));
    await target.replace(listChanges(plans));
    const finished = plans
      .filter(({ parts }) => parts.every(({ vector }) => vector))
      .map(({ entry }) => entry);
    await recordStamp(ground, target, () => removeFromQueue(store, finished));
    done += finished.length;
    await target.settle();
    await recordStamp(ground, target);
  }

  /** Returns whether there may be more to do. */
  async function indexBatch(model: SearchModel): Promise<boolean> {
    const target = await inTurn(() => openFor(model));
    const plans = await inTurn(async () =>
      target === index
        ? planRows(store, target, readQueue(store, BATCH_ROWS), { ...model, refused })
        : undefined,
    );
    if (!plans?.length) return !plans;
    const missing = listMissing(plans);
    const vectors = await model.embed(
      missing.map(({ text }) => text),
      'background',
    );
    if (!vectors) {
      if (models.searchModel()?.version !== model.version) return true;
      throw new Error(`${model.id} could not embed a text.`);
    }
    // A row with a refused text stays queued, and its next plan leaves that text out.
    for (const [i, part] of missing.entries()) {
      part.vector = vectors[i];
      if (part.vector || target !== index) continue;
      refused.add(part.checksum);
      ground.log.warn({ model: model.id }, 'the model refused a text, which is found by keyword only');
    }
    await inTurn(() => write(target, plans));
    return true;
  }

  async function work(): Promise<void> {
    try {
      // The caller's transaction ends first.
      await breathe();
      for (
        let model = models.searchModel();
        model && !closed && !retry.waiting();
        model = models.searchModel()
      ) {
        woken = false;
        const more = await indexBatch(model);
        if (retry.waiting()) break;
        problems.delete(AREA);
        ground.changed('status');
        if (more || woken) continue;
        retry.reset();
        done = 0;
        break;
      }
    } catch (error) {
      fail(error);
    }
    working = false;
    ground.changed('status');
  }

  function wake(): void {
    woken = true;
    if (working || closed || retry.waiting() || !models.searchModel()) return;
    working = true;
    void work();
  }

  /** Needs no model: queued rows keep only the vectors of text that they still have. */
  async function purge(): Promise<void> {
    await openSaved();
    if (!index) return discardIndex(ground);
    const entries = readQueue(store, -1);
    for (let start = 0; start < entries.length;) {
      const plans = await planRows(store, index, entries.slice(start, start + BATCH_ROWS));
      await index.replace(listChanges(plans));
      start += plans.length;
    }
    await index.scrub();
    await recordStamp(ground, index);
  }

  return {
    index: () => (suspect ? undefined : index),
    wake,
    distrust: (failed, error) => void (failed === index && !suspect && fail(error)),
    purge: () =>
      inTurn(purge).catch((error: unknown) => {
        fail(error);
        throw error;
      }),
    async rebuild() {
      await inTurn(async () => {
        closeIndex();
        await discardIndex(ground);
      });
      retry.reset();
      wake();
    },
    progress: () => ({ done, waiting: countQueue(store) }),
    backlog: () => (working && models.searchModel() ? Math.max(1, countQueue(store)) : 0),
    async close() {
      closed = true;
      retry.reset();
      await writing.waitForUnlock();
      closeIndex();
    },
  };
}

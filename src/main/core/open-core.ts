import { join } from 'node:path';
import type { Topic } from '../../shared/events.ts';
import { captureJobs, startCapture } from './capture/capture.ts';
import { catchUpJobs, queueCatchUp } from './hooks/catch-up.ts';
import type { Core, Ground } from './core.ts';
import { createJobs } from './jobs/queue.ts';
import { llmJobs } from './llm/jobs.ts';
import { openLog } from './log.ts';
import { createModels } from './models/models.ts';
import { sessionJobs } from './sessions/end.ts';
import { openConfig } from './settings/config.ts';
import { transferJobs } from './transfer/run-import.ts';
import { watchPauses } from './transfer/pauses.ts';
import { openSafely } from './upkeep/open-safely.ts';
import { startUpkeep, upkeepJobs } from './upkeep/schedule.ts';
import { createVectors } from './vectors/vectors.ts';

export interface CoreOptions {
  home: string;
  modelsDir: string;
  /** The model thread's entry file. Without it no model is loaded, and search is by keyword. */
  modelThread?: URL;
  now?: () => number;
  onChange?: (topics: Topic[]) => void;
}

export function openCore({ home, modelsDir, modelThread, now = Date.now, onChange }: CoreOptions): Core {
  const problems = new Map<string, string>();
  const changed = (...topics: Topic[]): void => onChange?.(topics);
  const config = openConfig(join(home, 'config.toml'), problems);
  config.onChange(() => changed('settings', 'status'));
  const store = openSafely(home, problems);
  const ground: Ground = { home, modelsDir, store, config, log: openLog(home), now, changed, problems };
  const models = createModels(ground, modelThread);
  const owned = new Map<unknown, unknown>();

  const core: Core = {
    ...ground,
    models,
    vectors: createVectors(ground, models),
    jobs: createJobs(() => core, {
      ...captureJobs,
      ...sessionJobs,
      ...upkeepJobs,
      ...transferJobs,
      ...catchUpJobs,
      ...llmJobs,
    }),
    own<State>(create: (core: Core) => State): State {
      if (!owned.has(create)) owned.set(create, create(core));
      return owned.get(create) as State;
    },
    async close() {
      await Promise.all([core.jobs.stop(), core.vectors.close(), models.close()]);
      store.close();
    },
  };
  startCapture(core);
  watchPauses(core);
  startUpkeep(core);
  queueCatchUp(core);
  return core;
}

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Output } from '../../../shared/api/index.ts';
import type { Client } from '../../../shared/client.ts';
import { messageOf } from '../../../shared/errors.ts';
import { projectOf, type ProjectOptions } from '../input/options.ts';
import { whileBusy } from '../output/progress.ts';
import { openApi } from '../service.ts';
import { tell, toJson } from '../output/terminal.ts';
import { describeEnded, reviewEnded } from '../steps/wrap-up.ts';
import { baseUrls, RUN_CONNECTION } from './base-urls.ts';
import { runChild } from './child.ts';

interface Prepared {
  api: Client;
  project: string;
  block: string;
  env: Record<string, string>;
}

async function prepare(words: string[], options: ProjectOptions): Promise<Prepared> {
  const api = await openApi();
  const project = (await api.openProject(projectOf(options))).project.id;
  const { paused } = await api.status();
  // The proxy and hooks count their own injections; whether the file is read, we cannot know.
  const block = paused ? '' : (await api.recall({ project, opening: true, preview: true })).block;
  return {
    api,
    project,
    block,
    env: { ...(await baseUrls(api, project, words)), CARRYOVER_PROJECT: project },
  };
}

/** Ends the sessions that the command had through the proxy. Those of hooks end by themselves. */
async function wrapUp({ api, project }: Prepared, startedAt: number, options: ProjectOptions): Promise<void> {
  const { sessions } = await api.listSessions({ project });
  const ended: Output<'wrapUp'> = { sessions: [], facts: [] };
  for (const { id, door, lastTurnAt, endedAt } of sessions) {
    if (Date.parse(lastTurnAt) < startedAt || !(endedAt || door === 'proxy' || door === RUN_CONNECTION))
      continue;
    const one = await whileBusy('Wrapping up', api.wrapUp({ session: id }));
    ended.sessions.push(...one.sessions);
    ended.facts.push(...one.facts.filter((fact) => !ended.facts.some((known) => known.id === fact.id)));
  }
  // Standard output belongs to the command.
  if (options.json) tell(toJson(ended));
  else if (ended.sessions.length > 0) tell(`\n${describeEnded(ended)}`);
  await reviewEnded(api, ended, options);
}

/** Runs an assistant with memory, and ends as it did. Nothing that fails here keeps it from running. */
export async function runWrapped(command: string, args: string[], options: ProjectOptions): Promise<void> {
  const prepared = await prepare([command, ...args], options).catch((error: unknown) =>
    tell(`carryover: running without memory: ${messageOf(error)}`),
  );
  const folder = mkdtempSync(join(tmpdir(), 'carryover-run-'));
  const contextFile = join(folder, 'memory.md');
  writeFileSync(contextFile, prepared?.block ?? '', { mode: 0o600 });

  const startedAt = Date.now();
  const filled = args.map((arg) => arg.replaceAll('{context}', () => contextFile));
  const ending = await runChild(command, filled, {
    ...process.env,
    ...prepared?.env,
    CARRYOVER_CONTEXT_FILE: contextFile,
  });
  rmSync(folder, { recursive: true, force: true });

  process.exitCode = 'code' in ending ? ending.code : 128 + constants.signals[ending.signal];
  if (prepared)
    await wrapUp(prepared, startedAt, options).catch((error: unknown) =>
      tell(`carryover: no wrap-up: ${messageOf(error)}`),
    );
  // Node takes SIGUSR1 as a request to open its debugger.
  if ('signal' in ending && ending.signal !== 'SIGUSR1') process.kill(process.pid, ending.signal);
}

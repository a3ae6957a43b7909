import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { entryFile } from '../../package-files.ts';
import type { Plan } from '../erasure/plan.ts';
import type { Checked } from './check-database.ts';

type Edit = { rewrite: string } | { home: string; plan: Plan };
export type BackupTask = { check: string } | Edit;
export type BackupReply = { output?: Checked; error?: { code: unknown; message: string } };

/** Checking or rewriting a whole file takes seconds that cannot be sliced, so it has a thread of its own. */
export async function onBackupThread(task: { check: string }): Promise<Checked>;
export async function onBackupThread(task: Edit): Promise<undefined>;
export async function onBackupThread(workerData: BackupTask): Promise<Checked | undefined> {
  const [{ output, error }] = (await once(
    new Worker(entryFile('backup-thread'), { workerData }),
    'message',
  )) as [BackupReply];
  if (error) throw Object.assign(new Error(error.message), { code: error.code });
  return output;
}

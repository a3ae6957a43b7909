import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../shared/errors.ts';
import type { BackupReply, BackupTask } from '../core/upkeep/backup-thread.ts';
import { checkCopy } from '../core/upkeep/check-database.ts';

async function work(task: BackupTask): Promise<BackupReply> {
  if ('check' in task) return { output: checkCopy(task.check) };
  if ('rewrite' in task) await (await import('../core/upkeep/edit-copy.ts')).editCopy(task.rewrite);
  else await (await import('../core/erasure/copies.ts')).eraseFromCopies(task.home, task.plan);
  return {};
}

parentPort?.postMessage(
  await work(workerData as BackupTask).catch((error: unknown) => ({
    error: { code: (error as { code?: unknown }).code, message: messageOf(error) },
  })),
);

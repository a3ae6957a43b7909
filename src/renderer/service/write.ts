import { CarryoverError, messageOf } from '../../shared/errors.ts';
import { translateMessage } from '../language/service.ts';
import { t } from '../language/translate.ts';
import { notify } from '../ui/toasts.ts';
import { api } from './api.ts';

/** fetch rejects with a TypeError when nothing answers. */
export function explain(error: unknown): string {
  return error instanceof TypeError ? t('common.unreachable') : translateMessage(messageOf(error));
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof CarryoverError && error.code === code;
}

/** Waits for a write. A refusal is shown to the user and gives undefined. */
export async function attempt<Reply>(write: Promise<Reply>): Promise<Reply | undefined> {
  try {
    return await write;
  } catch (error) {
    notify({ message: explain(error), tone: 'danger' });
    return undefined;
  }
}

export async function reportUndone(undo: Promise<{ skipped: number }>): Promise<void> {
  const reply = await attempt(undo);
  if (!reply) return;
  notify({
    message: reply.skipped > 0 ? t('common.undoneExcept', { count: reply.skipped }) : t('common.undone'),
  });
}

export function undoBatch(batch: string): Promise<void> {
  return reportUndone(api.undo({ batch }));
}

export function offerUndo(message: string, batch: string): void {
  notify({ message, undo: () => undoBatch(batch) });
}

/** A write to facts, which the user can take back from the toast. Says whether it went through. */
export async function change(message: string, write: Promise<{ batch: string }>): Promise<boolean> {
  const reply = await attempt(write);
  if (reply) offerUndo(message, reply.batch);
  return reply !== undefined;
}

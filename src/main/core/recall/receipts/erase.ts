import type { Core } from '../../core.ts';
import { CHOSEN } from '../../store/store.ts';

/** Deletes the receipts that name one of the memories. */
export function eraseReceipts(core: Core, memoryIds: string[]): void {
  core.store.run(
    `DELETE FROM receipts WHERE seq IN (
       SELECT receiptSeq FROM receiptMemories WHERE memoryId ${CHOSEN})`,
    JSON.stringify(memoryIds),
  );
  core.changed('receipts');
}

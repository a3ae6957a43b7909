import type { transferRoutes } from '../../../shared/api/transfer.ts';
import { exportTo } from '../../core/transfer/export/export.ts';
import { findHistories } from '../../core/transfer/files/histories.ts';
import {
  cancelImport,
  getImport,
  listImports,
  reviewImport,
  startImport,
} from '../../core/transfer/imports.ts';
import { undoImport } from '../../core/transfer/undo-import.ts';
import type { Handlers } from './handlers.ts';

export const transferHandlers: Handlers<typeof transferRoutes> = {
  findHistories: () => findHistories(),
  startImport,
  listImports: (core) => ({ imports: listImports(core) }),
  getImport: (core, { id }) => getImport(core, id),
  cancelImport: (core, { id }) => cancelImport(core, id),
  undoImport: (core, { id }) => undoImport(core, id),
  reviewImport: (core, { id, limit }) => reviewImport(core, id, limit),
  exportTo,
};

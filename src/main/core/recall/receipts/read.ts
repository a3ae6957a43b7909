import type { Output, Parsed } from '../../../../shared/api/index.ts';
import type { Memory, Receipt, Usage } from '../../../../shared/api/recall.ts';
import { invalid, notFound } from '../../../../shared/errors.ts';
import type { Core } from '../../core.ts';
import { projectFilter } from '../../projects/resolve.ts';
import { iso } from '../../time.ts';

interface ReceiptRow extends Omit<Receipt, 'at' | 'usage'> {
  seq: number;
  at: number;
  usage: string | null;
}

const COLUMNS = `seq, id, at, projectId, (SELECT name FROM projects WHERE id = projectId) project, sessionId, door, outcome,
  query, injected, tokens, ms, minScore, search, usage`;
const FILTERS = {
  projectId: 'projectId = @projectId',
  door: 'door = @door',
  sessionId: 'sessionId = @sessionId',
  memoryId:
    'seq IN (SELECT receiptSeq FROM receiptMemories WHERE memoryId = @memoryId AND place IS NOT NULL)',
  injected: "(outcome = 'injected') = @injected",
  since: '+at >= @since',
  until: '+at < @until',
};

function present({ seq: _seq, at, usage, ...receipt }: ReceiptRow): Receipt {
  return { ...receipt, at: iso(at), usage: usage === null ? null : (JSON.parse(usage) as Usage) };
}

export function listReceipts(core: Core, query: Parsed<'listReceipts'>): Output<'listReceipts'> {
  const before = Number(query.cursor ?? Infinity);
  if (Number.isNaN(before)) throw invalid('cursor: pass the `next` of the page before.');
  const injected = query.injected === undefined ? undefined : Number(query.injected);
  const params: Record<string, unknown> = {
    ...query,
    projectId: projectFilter(core, query),
    injected,
    before,
  };
  const conditions = Object.entries(FILTERS).flatMap(([name, condition]) =>
    params[name] === undefined ? [] : condition,
  );
  const rows = core.store.all<ReceiptRow>(
    `SELECT ${COLUMNS} FROM receipts WHERE ${['seq < @before', ...conditions].join(' AND ')} ORDER BY seq DESC LIMIT @limit + 1`,
    params,
  );
  const page = rows.slice(0, query.limit);
  return { receipts: page.map(present), next: rows.length > page.length ? String(page.at(-1)!.seq) : null };
}

export function getReceipt(core: Core, id: string): Output<'getReceipt'> {
  const found = core.store.get<ReceiptRow & { block: string }>(
    `SELECT ${COLUMNS}, block FROM receipts WHERE id = ?`,
    id,
  );
  if (!found) throw notFound('receipt', id);
  const { block, ...row } = found;
  const all = core.store
    .all<{ memory: string; wrong: number }>(
      `SELECT memory, f.memoryId IS NOT NULL wrong FROM receiptMemories m LEFT JOIN feedback f USING (receiptSeq, memoryId)
       WHERE receiptSeq = ? ORDER BY m.rowid`,
      row.seq,
    )
    .map(({ memory, wrong }) => ({ ...(JSON.parse(memory) as Memory), wrong: wrong === 1 }));
  return {
    receipt: present(row),
    block,
    memories: all.filter(({ place }) => place),
    nearMisses: all.filter(({ place }) => !place),
  };
}

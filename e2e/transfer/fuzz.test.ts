import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { readEntries } from '../../src/main/core/transfer/files/entries.ts';
import { openTestCore } from '../support/core.ts';
import { importFile, makeFolder } from '../support/files.ts';
import { chatGpt, claudeAi, claudeCode, codex, lines, mcpMemory, mem0, rules, zipOf } from './fixtures.ts';

/** For a long run: FUZZ_RUNS=5000 FUZZ_SEED=2 npx vitest run e2e/transfer/fuzz */
const RUNS = {
  numRuns: Number(process.env.FUZZ_RUNS ?? 120),
  seed: Number(process.env.FUZZ_SEED ?? 1),
  endOnFailure: true,
};
const PATIENCE = RUNS.numRuns * 2000;

const awkward = fc.oneof(
  fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }),
  fc.constantFrom(
    null,
    '',
    ' ',
    '\0',
    '\ud800',
    '__proto__',
    'constructor',
    'asked',
    'general',
    '/',
    'C:\\',
    -1,
    0,
    1e308,
    2 ** 31,
    [],
    {},
    'x'.repeat(5000),
  ),
);

/** Puts a value in place of the nth one in a JSON text, or in each of its lines. */
function replaceValue(text: string, nth: number, value: unknown): string {
  const rows: unknown[] = text
    .trim()
    .split('\n')
    .map((row) => JSON.parse(row));
  const places: [Record<string, unknown>, string][] = [];
  const visit = (holder: unknown) => {
    if (typeof holder !== 'object' || holder === null) return;
    for (const [key, inner] of Object.entries(holder)) {
      places.push([holder as Record<string, unknown>, key]);
      visit(inner);
    }
  };
  visit(rows);
  const [holder, key] = places[nth % places.length]!;
  holder[key] = value;
  return lines(...rows);
}

function damage(bytes: Buffer, at: number, cut: number, added: Uint8Array): Buffer {
  const from = at % bytes.length;
  return Buffer.concat([bytes.subarray(0, from), added, bytes.subarray(from + cut)]);
}

async function ownExports(folder: string): Promise<string[]> {
  const { api, settle } = openTestCore();
  await api.record({
    project: 'shop',
    id: 's',
    turns: [{ id: 1, role: 'user', text: 'Remember that we ship on Mondays.' }],
    end: true,
  });
  await settle();
  for (const text of ['Port 1', 'Port 2']) await api.addFact({ project: 'shop', key: 'port', text });
  const write = async (format: 'full' | 'team') =>
    readFileSync((await api.exportTo({ format, project: 'shop', path: join(folder, format) })).path, 'utf8');
  return [await write('full'), await write('team')];
}

it(
  'meets any damaged file with skips or a plain refusal, and stays whole',
  async () => {
    const { api, core, settle } = openTestCore();
    const folder = makeFolder();
    const chats = JSON.stringify([chatGpt('c', 'Which flour?')]);
    const json = [
      claudeCode(),
      codex(),
      chats,
      lines(claudeAi),
      lines(mem0),
      mcpMemory,
      ...(await ownExports(folder)),
    ];
    const files = [
      ...json.map((text) => ['a.json', text]),
      ['CLAUDE.md', rules],
      ['a.zip', zipOf({ 'conversations.json': chats })],
    ] as [string, string | Buffer][];
    const reshaped = fc
      .tuple(fc.constantFrom(...json), fc.nat(), awkward)
      .map(([text, nth, value]) => ['a.json', replaceValue(text, nth, value)] as const);
    const damaged = fc
      .tuple(
        fc.constantFrom(...files),
        fc.nat(),
        fc.constantFrom(0, 1, 4, 40, 1e6),
        fc.uint8Array({ maxLength: 4 }),
      )
      .map(([[name, content], ...edit]) => [name, damage(Buffer.from(content), ...edit)] as const);

    await fc.assert(
      fc.asyncProperty(fc.oneof(reshaped, damaged), fc.boolean(), async ([name, content], dryRun) => {
        writeFileSync(join(folder, name), content);
        const { id, error } = await importFile(api, join(folder, name), { dryRun });
        expect(error ?? '').not.toMatch(/Carryover failed/);
        await settle();
        await Promise.all([api.listFacts(), api.listSessions(), api.listProjects()]);
        if (!dryRun) await api.undoImport({ id });
      }),
      RUNS,
    );
    expect([...core.problems.keys()].filter((area) => area.startsWith('job'))).toEqual([]);
    expect(core.store.column('PRAGMA integrity_check')).toEqual(['ok']);
    expect(core.store.column('PRAGMA foreign_key_check')).toEqual([]);
  },
  PATIENCE,
);

it(
  'reads the same entries wherever the stream is cut',
  async () => {
    const values = fc.array(fc.record({ value: fc.jsonValue({ maxDepth: 2, stringUnit: 'grapheme' }) }), {
      maxLength: 5,
    });
    await fc.assert(
      fc.asyncProperty(
        values,
        fc.constantFrom('\n', '\r\n', '\r', 'array'),
        fc.integer({ min: 1, max: 9 }),
        async (rows, layout, size) => {
          const bytes = Buffer.from(
            `\uFEFF${layout === 'array' ? JSON.stringify(rows, null, 1) : lines(...rows).replaceAll('\n', layout)}`,
          );
          const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
            bytes.subarray(n * size, (n + 1) * size),
          );
          const read = await Array.fromAsync(
            readEntries({ path: '', bytes: 0, open: async () => Readable.from(chunks) }),
          );
          expect(read).toEqual(
            rows.map((row, index) => ({
              type: 'value',
              line: index + 1,
              value: JSON.parse(JSON.stringify(row)),
            })),
          );
        },
      ),
      RUNS,
    );
  },
  PATIENCE,
);

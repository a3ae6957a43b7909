import Database from 'better-sqlite3';
import { z } from 'zod';
import { invalid } from '../../../../shared/errors.ts';
import { CHOSEN } from '../../store/store.ts';
import { type Item, moment, optionalText } from '../items.ts';
import type { Source } from '../files/source.ts';
import { type Said, toChat, wordsOf } from './transcript.ts';

type Row = Record<string, unknown>;

const SUMMARY_PARTS = ['request', 'learned', 'completed', 'next_steps'];

function textOf(row: Row | undefined, ...columns: string[]): string | undefined {
  return columns.map((column) => optionalText.parse(row?.[column])?.trim()).find(Boolean);
}

function listOf(json: string | undefined): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(json ?? '[]'));
  } catch {
    return [];
  }
}

/** Reads only row ids up front, and a session's rows when it is asked for. Tables and columns vary by release. */
function groupRows(db: Database.Database, table: string, column: string): Map<unknown, () => Row[]> {
  const groups = new Map<unknown, () => Row[]>();
  if (!db.prepare('SELECT 1 FROM pragma_table_info(?) WHERE name = ?').get(table, column)) return groups;
  const read = db.prepare<[string], Row>(
    `SELECT rowid rowNumber, * FROM ${table} WHERE rowid ${CHOSEN} ORDER BY rowid`,
  );
  const keys = db.prepare<[], { key: unknown; ids: string }>(
    `SELECT ${column} key, json_group_array(rowid) ids FROM ${table} GROUP BY 1 ORDER BY min(rowid)`,
  );
  for (const { key, ids } of keys.all()) groups.set(key, () => read.all(ids));
  return groups;
}

/** "a/b" is a worktree or submodule of the project "a" if there is one, and else the repository "b" of the owner "a". */
function projectOf(key: string | undefined, projects: Set<unknown>): string | undefined {
  const [parent] = key?.split('/') ?? [];
  return key === 'unknown-project' ? undefined : projects.has(parent) ? parent : key;
}

function* itemsOf(
  projects: Set<unknown>,
  session: Row,
  prompts: Row[],
  observations: Row[],
  summary: Row | undefined,
): Generator<Item> {
  const named = textOf(observations[0], 'merged_into_project') ?? textOf(session, 'project');
  const projectName = projectOf(named ?? textOf(observations[0] ?? summary, 'project'), projects);
  const timeOf = (row: Row): number | undefined =>
    moment.parse(row.created_at_epoch ?? session.started_at_epoch);
  const said: Said[] = [
    ...prompts.map((row) => ({
      role: 'user',
      text: wordsOf('user', [textOf(row, 'prompt_text') ?? '']),
      at: timeOf(row),
    })),
    ...observations.map((row) => ({
      role: 'assistant',
      text: [textOf(row, 'title'), textOf(row, 'narrative', 'text'), ...listOf(textOf(row, 'facts'))]
        .filter(Boolean)
        .join('\n'),
      at: timeOf(row),
    })),
  ];
  const turns = said.filter(({ text }) => text).sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  const summed = SUMMARY_PARTS.flatMap((part) => textOf(summary, part) ?? []).join('\n');
  if (turns.length === 0 && summary && summed)
    turns.push({ role: 'assistant', text: summed, at: timeOf(summary) });
  const id = textOf(session, 'content_session_id', 'memory_session_id');
  yield {
    ...toChat({ id, title: textOf(session, 'custom_title') }, turns),
    projectName,
    summary: summed || undefined,
  };

  for (const row of observations) {
    const text = [textOf(row, 'title'), listOf(textOf(row, 'facts'))[0]].filter(Boolean).join(': ');
    if (row.type !== 'decision' || !text) continue;
    const tags = listOf(textOf(row, 'concepts'));
    yield {
      type: 'note',
      line: Number(row.rowNumber),
      text,
      tags,
      at: timeOf(row),
      projectName,
      guessed: true,
    };
  }
}

function* readTables(db: Database.Database): Generator<Item> {
  const sessions = groupRows(db, 'sdk_sessions', 'id');
  const observations = groupRows(db, 'observations', 'memory_session_id');
  const summaries = groupRows(db, 'session_summaries', 'memory_session_id');
  const promptsByRow = groupRows(db, 'user_prompts', 'session_db_id');
  const promptsById = groupRows(db, 'user_prompts', 'content_session_id');
  if (sessions.size + observations.size + summaries.size === 0) {
    throw invalid(
      'This SQLite database holds no claude-mem sessions. To load a Carryover backup, restore it.',
    );
  }
  const projects = new Set([
    ...groupRows(db, 'sdk_sessions', 'project').keys(),
    ...groupRows(db, 'observations', 'merged_into_project').keys(),
  ]);
  const take = (groups: Map<unknown, () => Row[]>, key: unknown): Row[] => {
    const rows = groups.get(key)?.() ?? [];
    groups.delete(key);
    return rows;
  };
  const read = (session: Row): Generator<Item> => {
    const found = [take(promptsByRow, session.id), take(promptsById, session.content_session_id)];
    // Early releases kept only a session's first prompt.
    const prompts = found.find((rows) => rows.length > 0) ?? [{ prompt_text: session.user_prompt }];
    const id = session.memory_session_id;
    return itemsOf(projects, session, prompts, take(observations, id), take(summaries, id).at(-1));
  };
  for (const rows of sessions.values()) for (const session of rows()) yield* read(session);
  for (const orphan of new Set([...observations.keys(), ...summaries.keys()]))
    yield* read({ memory_session_id: orphan });
}

/** Prompts and observations become a session's turns. Decisions also wait for review as facts. */
export async function* readClaudeMem(source: Source): AsyncGenerator<Item> {
  let db: Database.Database | undefined;
  try {
    db = new Database(source.path, { readonly: true, fileMustExist: true, timeout: 100 });
    yield* readTables(db);
  } catch (error) {
    // A fault of this database must not be reported as one of ours.
    throw error instanceof Database.SqliteError
      ? invalid(`The database cannot be read: ${error.message}.`)
      : error;
  } finally {
    db?.close();
  }
}

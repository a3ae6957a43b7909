import { inflateRawSync } from 'node:zlib';
import Database from 'better-sqlite3';

/** Ends a condition on a column, whose one parameter is a JSON array. */
export const CHOSEN = 'IN (SELECT value FROM json_each(?))';

/** SQLite with cached statements. Parameters are positional, or one object for `@names`. */
export interface Store {
  readonly db: Database.Database;
  get<Row>(sql: string, ...params: unknown[]): Row | undefined;
  all<Row>(sql: string, ...params: unknown[]): Row[];
  /** The first column of every row. */
  column<Value>(sql: string, ...params: unknown[]): Value[];
  /** The first column of the first row, or 0. */
  count(sql: string, ...params: unknown[]): number;
  run(sql: string, ...params: unknown[]): Database.RunResult;
  /** One transaction, on disk when it returns. Calls nest. */
  write<Result>(work: () => Result): Result;
  /** Closes the file while `work` runs, and opens it again. Throws SQLITE_BUSY if anyone else has it open. */
  whileClosed(work: () => void): void;
  close(): void;
}

function connect(path: string): Database.Database {
  const db = new Database(path);
  try {
    db.pragma('journal_mode = WAL');
  } catch (error) {
    db.close();
    throw error;
  }
  db.pragma('synchronous = FULL');
  // On macOS a plain sync stops at the drive's cache, and a power cut in a checkpoint could damage the file.
  db.pragma('checkpoint_fullfsync = ON');
  db.pragma('foreign_keys = ON');
  db.pragma('secure_delete = ON');
  db.pragma('journal_size_limit = 16777216');
  // An archived turn's text is a deflated blob; `unpack(text)` reads either form.
  db.function('unpack', { deterministic: true }, (text: unknown) =>
    text instanceof Uint8Array ? inflateRawSync(text).toString() : text,
  );
  return db;
}

export function openStore(path: string): Store {
  let db = connect(path);
  const statements = new Map<string, Database.Statement>();
  const prepare = (sql: string): Database.Statement => {
    let statement = statements.get(sql);
    if (!statement) statements.set(sql, (statement = db.prepare(sql)));
    return statement;
  };
  const run = (work: () => unknown): unknown => work();
  let transaction = db.transaction(run);

  return {
    get db() {
      return db;
    },
    get: <Row>(sql: string, ...params: unknown[]) =>
      prepare(sql)
        .pluck(false)
        .get(...params) as Row | undefined,
    all: <Row>(sql: string, ...params: unknown[]) =>
      prepare(sql)
        .pluck(false)
        .all(...params) as Row[],
    column: <Value>(sql: string, ...params: unknown[]) =>
      prepare(sql)
        .pluck()
        .all(...params) as Value[],
    count: (sql, ...params) =>
      (prepare(sql)
        .pluck()
        .get(...params) as number | null | undefined) ?? 0,
    run: (sql, ...params) => prepare(sql).run(...params),
    write: <Result>(work: () => Result) => transaction.immediate(work) as Result,
    whileClosed(work) {
      // Leaving WAL mode folds the log in and deletes it, and takes a lock that no other connection allows.
      db.pragma('journal_mode = DELETE');
      db.close();
      try {
        work();
      } finally {
        db = connect(path);
        statements.clear();
        transaction = db.transaction(run);
      }
    },
    close: () => void db.close(),
  };
}

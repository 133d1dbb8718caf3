import type { SqlValue } from "@capsule-hooks/sdk";
import { binding, type Handle, type Row } from "./binding.ts";

const MAX_STATEMENTS = 200;
/** The native module fills this many rows a call. */
const BATCH = 100;

/** One open SQLite file, with its prepared statements. */
export class Connection {
  open = true;
  /** How long it waits for another process's lock. */
  readonly busyMs: number;
  readonly #handle: Handle;
  readonly #statements = new Map<string, Handle>();

  constructor(file: string, busyMs: number) {
    this.busyMs = busyMs;
    this.#handle = binding.databaseOpen(file, "", "aes256cbc", "", busyMs, "");
  }

  get inTransaction(): boolean {
    return this.open && binding.databaseInTransaction(this.#handle);
  }

  exec(sql: string): void {
    binding.databaseExecSync.call(this.#handle, sql);
  }

  run(sql: string, parameters: SqlValue[]): { changes: number; lastInsertRowid: number } {
    return this.#use(sql, (statement) => {
      if (!binding.statementIsReader.call(statement)) {
        const { changes, lastInsertRowid } = binding.statementRun.call(statement, parameters.map(bindable));
        return { changes, lastInsertRowid };
      }
      // A statement that returns rows holds its lock until they have all been read.
      this.all(sql, parameters);
      const counts = this.get("SELECT changes() AS changes, last_insert_rowid() AS lastInsertRowid", []);
      return counts as { changes: number; lastInsertRowid: number };
    });
  }

  get(sql: string, parameters: SqlValue[]): Row | undefined {
    const found = this.#use(sql, (statement) => binding.statementGet.call(statement, parameters.map(bindable)));
    if (!found) return undefined;
    const { _metadata, ...row } = found;
    return row;
  }

  all(sql: string, parameters: SqlValue[]): Row[] {
    return this.#use(sql, (statement) => {
      const cursor = binding.statementRowsSync.call(statement, parameters.map(bindable));
      const rows: Row[] = [];
      for (;;) {
        const batch = new Array<Row | undefined>(BATCH);
        binding.rowsNext.call(cursor, batch);
        for (const row of batch) {
          if (!row) return rows;
          rows.push(withBuffers(row));
        }
      }
    });
  }

  transaction<Result>(work: () => Result): Result {
    const nested = this.inTransaction;
    this.exec(nested ? "SAVEPOINT nested" : "BEGIN IMMEDIATE");
    try {
      const result = work();
      this.exec(nested ? "RELEASE nested" : "COMMIT");
      return result;
    } catch (error) {
      // After some errors, such as a full disk, SQLite has rolled back already.
      if (this.inTransaction) this.exec(nested ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK");
      throw error;
    }
  }

  close(): void {
    if (!this.open) return;
    this.open = false;
    this.#statements.clear();
    binding.databaseClose.call(this.#handle);
  }

  #use<Result>(sql: string, work: (statement: Handle) => Result): Result {
    if (this.#statements.size > MAX_STATEMENTS) this.#statements.clear();
    const statement = this.#statements.get(sql) ?? binding.databasePrepareSync.call(this.#handle, sql);
    this.#statements.set(sql, statement);
    try {
      return work(statement);
    } catch (error) {
      // libsql does not reset a statement that failed, and would ignore its next parameters.
      this.#statements.delete(sql);
      throw error;
    }
  }
}

function bindable(value: SqlValue): SqlValue {
  // libsql binds every number as a float, so 1 would be stored in a text column as "1.0".
  if (typeof value === "number") return Number.isSafeInteger(value) ? BigInt(value) : value;
  // It reads text only up to a NUL.
  if (typeof value === "string") return value.replaceAll("\0", "\uFFFD");
  if (value === null || typeof value === "bigint" || value instanceof Uint8Array) return value;
  // A boolean would abort the whole process.
  throw new TypeError(`A SQL parameter must be a string, number, bigint, Uint8Array or null, not ${typeof value}.`);
}

function withBuffers(row: Row): Row {
  for (const key in row) if (row[key] instanceof ArrayBuffer) row[key] = Buffer.from(row[key]);
  return row;
}

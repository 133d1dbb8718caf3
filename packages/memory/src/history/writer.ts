// Adds to history, and takes out of it.
import type { Database } from "@capsule-hooks/sdk";
import { compact } from "../search/compact.ts";
import { indexedText } from "../search/terms.ts";
import { markHistoryAbout, type ProjectStore } from "../store.ts";
import type { Bookmark } from "./bookmark.ts";
import { signatureOf } from "./errors.ts";
import { appendForgotten, FORGOTTEN, forgottenBytes, readForgotten } from "./forgotten.ts";
import {
  isPasted,
  isProse,
  type LocalSource,
  type Passage,
  type SessionSource,
  type StoredExchange,
} from "./passage.ts";
import { exchangeOf, keysOfSession, openDatabase, POSITIONS, SESSION_KEYS, sessionOf } from "./schema.ts";

/** Past the cap, this share of it is kept, so that the next turn need not make room again. */
const KEPT_SHARE = 0.85;

const EACH = "SELECT value FROM json_each(?)";

/** Opens history for writing, creating the database if need be. */
export async function openHistory(project: ProjectStore): Promise<HistoryWriter> {
  return new HistoryWriter(project, await openDatabase(project));
}

export class HistoryWriter {
  readonly #project: ProjectStore;
  readonly #db: Database;
  #holdsForgottenText = false;
  /** Set during a transaction. The full-text index makes a segment of each statement, so its rows go in together. */
  #waitingTerms: (string | number)[][] | undefined;

  constructor(project: ProjectStore, db: Database) {
    this.#project = project;
    this.#db = db;
  }

  transaction<Result>(work: () => Result): Result {
    if (this.#waitingTerms) return work();
    return this.#db.transaction(() => {
      this.#waitingTerms = [];
      try {
        const result = work();
        this.#insertTerms();
        return result;
      } finally {
        this.#waitingTerms = undefined;
      }
    });
  }

  /**
   * Appends to a session, and gives the number of passages added. Their text must be redacted already. One that is
   * here already, or that was forgotten, is left out. What a fork repeats belongs to its parent, whichever came first.
   */
  add(source: SessionSource | LocalSource, exchanges: readonly StoredExchange[]): number {
    return this.transaction(() => {
      this.#takeInForgotten();
      const ids = exchanges.flatMap(({ passages }) => passages.map(({ id }) => id));
      const known = this.#keysOf(ids);
      const session = this.#session(source);
      const taken = "path" in source ? this.#takeBack(source, session.seq, known) : 0;
      if (this.#db.get("SELECT 1 FROM forgotten WHERE id = ?", source.sessionId)) {
        // A fork would bring in what the session has said since it was forgotten.
        this.#forget(ids.filter((id) => !known.has(id)));
        this.#holdsForgottenText ||= taken > 0;
        return 0;
      }
      const repeated = [...known.values()].findLast((key) => key !== null && sessionOf(key) !== session.seq);
      const added: (Passage & { key: number })[] = [];
      let key = session.lastKey;
      for (const { passages, files } of exchanges) {
        const before = added.length;
        for (const passage of passages) {
          const startsExchange = passage.kind === "prompt" && added.length === before;
          const next = key + 1 + (startsExchange ? POSITIONS : 0);
          if (known.has(passage.id) || next % POSITIONS === 0 || sessionOf(next) !== session.seq) continue;
          known.set(passage.id, next);
          added.push({ ...passage, key: next });
          key = next;
        }
        if (added.length > before || (passages.length === 0 && key % POSITIONS > 0)) this.#addFiles(key, files);
      }
      this.#insert(added);
      this.#db.run(
        "UPDATE sessions SET lastKey = ?, repeats = coalesce(?, repeats), path = coalesce(?, path) WHERE seq = ?",
        ...[key, repeated ? sessionOf(repeated) : null, "path" in source ? source.path : null, session.seq],
      );
      this.#recount(session.seq);
      return added.length;
    });
  }

  bookmarks(): Map<string, Bookmark> {
    const rows = this.#db.all<Bookmark & { path: string }>("SELECT * FROM transcripts");
    return new Map(rows.map((row) => [row.path, row]));
  }

  bookmarkOf(path: string): Bookmark | undefined {
    return this.#db.get<Bookmark>("SELECT * FROM transcripts WHERE path = ?", path);
  }

  setBookmark(path: string, { offset, sample, modifiedAt }: Bookmark): void {
    this.#db.run("REPLACE INTO transcripts VALUES (?, ?, ?, ?)", path, offset, sample, modifiedAt);
  }

  forgetPassage(id: string): void {
    this.transaction(() => this.#forget([id]));
    this.wipe();
  }

  /**
   * What the session says later stays out too. Its transcript is left to be read again, for the ids of the passages
   * that the cap has dropped. Gives the session that it is a fork or a copy of, if that is still here.
   */
  forgetSession(id: string): string | undefined {
    const origin = this.transaction(() => {
      const seq = this.#db.get<{ seq: number }>("SELECT seq FROM sessions WHERE id = ?", id)?.seq ?? 0;
      const own = this.#db.all<{ id: string }>(
        "SELECT id FROM passages WHERE key BETWEEN ? AND ?",
        ...keysOfSession(seq),
      );
      this.#forget([...own.map((passage) => passage.id), id]);
      this.#db.run("DELETE FROM transcripts WHERE path = (SELECT path FROM sessions WHERE seq = ?)", seq);
      const sql = "SELECT id FROM sessions WHERE passages > 0 AND seq = (SELECT repeats FROM sessions WHERE seq = ?)";
      return this.#db.get<{ id: string }>(sql, seq)?.id;
    });
    this.wipe();
    return origin;
  }

  /** Of what was forgotten elsewhere, keeps out whatever is not here yet. */
  keepOut(ids: readonly string[]): void {
    const sql = `SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM passages)
                 AND value NOT IN (SELECT id FROM sessions) AND value NOT IN (SELECT id FROM forgotten)`;
    this.transaction(() =>
      this.#forget(this.#db.all<{ value: string }>(sql, JSON.stringify(ids)).map(({ value }) => value)),
    );
  }

  /** Clears the file of the text that was forgotten. Call it outside a transaction. */
  wipe(): void {
    if (this.#holdsForgottenText) compact(this.#db, "passage_terms");
    this.#holdsForgottenText = false;
  }

  /** Drops the oldest passages until the rest fit. */
  shrinkTo(maxBytes: number): void {
    for (let bytes = this.#bytes(); bytes > maxBytes; bytes = this.#bytes()) {
      const share = 1 - (KEPT_SHARE * maxBytes) / bytes;
      const oldest =
        "key IN (SELECT key FROM passages ORDER BY at LIMIT (SELECT CAST(1 + count(*) * ? AS INT) FROM passages))";
      if (this.transaction(() => this.#remove(oldest, share)) === 0) return;
      compact(this.#db, "passage_terms");
    }
  }

  #bytes(): number {
    const sql = "SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size";
    return this.#db.get<{ bytes: number }>(sql)?.bytes ?? 0;
  }

  #forget(ids: readonly string[]): void {
    appendForgotten(this.#project, ids);
    this.#takeInForgotten();
  }

  /** The table is a copy of the file, for looking ids up. The file's bookmark says how much of it has been copied. */
  #takeInForgotten(): void {
    const bytes = forgottenBytes(this.#project);
    if (bytes === 0 || bytes === this.bookmarkOf(FORGOTTEN)?.offset) return;
    const ids = JSON.stringify(readForgotten(this.#project));
    this.#db.run(`INSERT OR IGNORE INTO forgotten ${EACH}`, ids);
    if (this.#remove(`id IN (${EACH})`, ids) > 0) this.#holdsForgottenText = true;
    this.setBookmark(FORGOTTEN, { offset: bytes, sample: null, modifiedAt: null });
  }

  /** Takes the source's passages away from forks that were indexed before it, and so out of `known`. */
  #takeBack(source: LocalSource, seq: number, known: Map<string, number | null>): number {
    const held = [...known].flatMap(([id, key]) => (key === null || sessionOf(key) === seq ? [] : { id, key }));
    let taken = 0;
    for (const holder of new Set(held.map(({ key }) => sessionOf(key)))) {
      const path = this.#db.get<{ path: string | null }>("SELECT path FROM sessions WHERE seq = ?", holder)?.path;
      if (!path || !source.isRepeatedBy(path)) continue;
      const ids = held.filter(({ key }) => sessionOf(key) === holder).map(({ id }) => id);
      for (const id of ids) known.delete(id);
      taken += this.#remove(`id IN (${EACH})`, JSON.stringify(ids));
      this.#db.run("UPDATE sessions SET repeats = ? WHERE seq = ?", seq, holder);
    }
    return taken;
  }

  #remove(where: string, ...parameters: (string | number)[]): number {
    this.#insertTerms();
    const rows = this.#db.all<{ key: number }>(`DELETE FROM passages WHERE ${where} RETURNING key`, ...parameters);
    const keys = rows.map(({ key }) => key);
    this.#db.run(`DELETE FROM passage_terms WHERE rowid IN (${EACH})`, JSON.stringify(keys));
    this.#db.run(
      `DELETE FROM files WHERE exchange IN (${EACH}) AND NOT EXISTS
         (SELECT 1 FROM passages WHERE key >= exchange * ${POSITIONS} AND key < (exchange + 1) * ${POSITIONS})`,
      JSON.stringify([...new Set(keys.map(exchangeOf))]),
    );
    for (const seq of new Set(keys.map(sessionOf))) this.#recount(seq);
    return keys.length;
  }

  /** A forgotten id has no key. */
  #keysOf(ids: string[]): Map<string, number | null> {
    const rows = this.#db.all<{ id: string; key: number | null }>(
      `SELECT id, key FROM passages WHERE id IN (${EACH}) UNION ALL SELECT id, NULL FROM forgotten WHERE id IN (${EACH})`,
      ...[JSON.stringify(ids), JSON.stringify(ids)],
    );
    return new Map(rows.map(({ id, key }) => [id, key]));
  }

  #session({ sessionId, client }: SessionSource): { seq: number; lastKey: number } {
    const known = this.#db.get<{ seq: number; lastKey: number }>(
      "SELECT seq, lastKey FROM sessions WHERE id = ?",
      sessionId,
    );
    if (known) return known;
    const sql = "INSERT INTO sessions (id, client, startedAt, lastAt, passages, lastKey) VALUES (?, ?, 0, 0, 0, 0)";
    const seq = this.#db.run(sql, sessionId, client).lastInsertRowid;
    return { seq, lastKey: seq * SESSION_KEYS };
  }

  #recount(seq: number): void {
    this.#db.run(
      `UPDATE sessions SET (startedAt, lastAt, passages) =
         (SELECT coalesce(min(at), 0), coalesce(max(at), 0), count(*) FROM passages WHERE key BETWEEN ? AND ?)
       WHERE seq = ?`,
      ...keysOfSession(seq),
      seq,
    );
  }

  /** One statement for all, since each call into SQLite costs more than a row does. */
  #insert(passages: (Passage & { key: number })[]): void {
    const rows = passages.map(({ key, id, kind, at, text }) => [
      key,
      id,
      kind,
      at,
      kind === "error" ? signatureOf(text) : null,
      text,
    ]);
    this.#db.run(`INSERT INTO passages SELECT ${columns(6)} FROM json_each(?)`, JSON.stringify(rows));
    for (const [index, passage] of passages.entries()) {
      const text = indexedText(passage.text);
      const isSaid = isProse(passage) && !isPasted(passages, index);
      this.#waitingTerms?.push(isSaid ? [passage.key, text, ""] : [passage.key, "", text]);
    }
  }

  #insertTerms(): void {
    const terms = this.#waitingTerms?.splice(0) ?? [];
    if (terms.length === 0) return;
    this.#db.run(
      `INSERT INTO passage_terms (rowid, said, done) SELECT ${columns(3)} FROM json_each(?)`,
      JSON.stringify(terms),
    );
  }

  #addFiles(key: number, files: StoredExchange["files"]): void {
    if (files.length === 0) return;
    for (const { path, role } of files) if (role !== "read") markHistoryAbout(this.#project, path);
    this.#db.run(
      `INSERT INTO files SELECT ${columns(5)} FROM json_each(?) WHERE true ON CONFLICT DO UPDATE
       SET hash = excluded.hash, stamp = excluded.stamp, role = iif(excluded.role = 'read' OR role = 'changed', role, excluded.role)`,
      JSON.stringify(files.map(({ path, role, hash, stamp }) => [exchangeOf(key), path, role, hash, stamp])),
    );
  }
}

const columns = (count: number): string => Array.from({ length: count }, (_, at) => `value ->> ${at}`).join(", ");

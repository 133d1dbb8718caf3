import type { Database, SqlValue } from "@capsule-hooks/sdk";
import { nodeCrypto } from "./files.ts";
import { gistOf, type Note } from "./note.ts";
import { termsOf } from "./terms.ts";

/** A note before its files are checked. */
export type StoredNote = Omit<Note, "outdated"> & { seq: number };

type Row = Omit<StoredNote, "files" | "automatic" | "global" | "sessionId" | "author"> & {
  files: string;
  automatic: number;
  sessionId: string | null;
  author: string | null;
};

/** A number to look a text's gist up by. It can outlive a forgotten note, since the text cannot be read from it. */
export const gistKey = (text: string): number =>
  nodeCrypto().createHash("sha256").update(gistOf(text)).digest().readUIntBE(0, 6);

/** The notes of one database: the repository's, or the user's. */
export class Shelf {
  readonly db: Database;
  readonly global: boolean;

  constructor(db: Database, global: boolean) {
    this.db = db;
    this.global = global;
  }

  select(clauses: string, ...parameters: SqlValue[]): StoredNote[] {
    const columns = "seq, id, kind, category, text, files, at, sessionId, author, automatic";
    return this.db.all<Row>(`SELECT ${columns} FROM notes ${clauses}`, ...parameters).map((row) => ({
      ...row,
      files: JSON.parse(row.files),
      sessionId: row.sessionId ?? undefined,
      author: row.author ?? undefined,
      automatic: row.automatic === 1,
      global: this.global,
    }));
  }

  selectIn(column: "id" | "seq", values: readonly (string | number)[]): StoredNote[] {
    return this.select(`WHERE ${column} IN (SELECT value FROM json_each(?))`, JSON.stringify(values));
  }

  /** Replaces the note with the same id. Call it in a transaction. */
  put(note: Omit<StoredNote, "seq">, unpublished: boolean): void {
    this.remove(note.id);
    const { id, kind, category, text, files, at, sessionId = null, author = null } = note;
    const { lastInsertRowid: seq } = this.db.run(
      `INSERT INTO notes (id, kind, category, text, gist, files, at, sessionId, author, automatic, unpublished)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...[id, kind, category, text, gistKey(text), JSON.stringify(files), at, sessionId, author],
      ...[Number(note.automatic), Number(unpublished)],
    );
    const paths = files.map(({ path }) => path);
    const terms = termsOf([text, ...paths, category].join(" ")).map((term) => term.text);
    this.db.run("INSERT INTO note_terms (rowid, terms) VALUES (?, ?)", seq, terms.join(" "));
    for (const path of paths) this.db.run("INSERT OR IGNORE INTO note_paths VALUES (?, ?)", path, seq);
  }

  remove(id: string): void {
    const row = this.db.get<{ seq: number }>("SELECT seq FROM notes WHERE id = ?", id);
    if (!row) return;
    this.db.run("DELETE FROM note_terms WHERE rowid = ?", row.seq);
    this.db.run("DELETE FROM notes WHERE seq = ?", row.seq);
  }
}

import type { Database, SqlValue } from "@capsule-hooks/sdk";
import { createHash } from "@capsule-hooks/text/internal";
import { termsOf } from "../search/terms.ts";
import { gistOf, type Note, onOneLine } from "./note.ts";

/** Released scripts are never edited: a change to the format is a new entry. */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE notes (
     seq INTEGER PRIMARY KEY AUTOINCREMENT,
     id TEXT NOT NULL UNIQUE,
     kind TEXT NOT NULL,
     category TEXT NOT NULL,
     text TEXT NOT NULL,
     gist INTEGER NOT NULL,
     files TEXT NOT NULL,
     at INTEGER NOT NULL,
     sessionId TEXT,
     author TEXT,
     automatic INTEGER NOT NULL,
     unpublished INTEGER NOT NULL
   );
   CREATE INDEX notes_by_gist ON notes (gist);
   CREATE INDEX notes_by_time ON notes (kind, at);
   CREATE INDEX notes_by_category ON notes (category, at);
   CREATE INDEX notes_by_session ON notes (sessionId, at);
   CREATE INDEX notes_unpublished ON notes (seq) WHERE unpublished;

   CREATE TABLE note_paths (
     path TEXT NOT NULL,
     seq INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
     PRIMARY KEY (path, seq)
   ) WITHOUT ROWID;
   CREATE INDEX note_paths_by_note ON note_paths (seq);

   CREATE VIRTUAL TABLE note_terms USING fts5 (
     terms, content = '', contentless_delete = 1, detail = none, tokenize = 'porter unicode61 remove_diacritics 2'
   );

   CREATE TABLE forgotten (id TEXT PRIMARY KEY, gist INTEGER NOT NULL, at INTEGER NOT NULL);
   CREATE INDEX forgotten_by_gist ON forgotten (gist);

   CREATE TABLE published (
     document TEXT NOT NULL, gist TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (document, gist)
   ) WITHOUT ROWID;`,
];

/** A note before its files are checked. */
export type StoredNote = Omit<Note, "outdated"> & { seq: number };

type Row = Omit<StoredNote, "files" | "automatic" | "global" | "sessionId" | "author"> & {
  files: string;
  automatic: number;
  sessionId: string | null;
  author: string | null;
};

/** A number to look a text's gist up by. It can outlive a forgotten note, since the text cannot be read from it. */
export const gistKey = (text: string): number => createHash("sha256").update(gistOf(text)).digest().readUIntBE(0, 6);

/** Names the list, in `published`, of the notes that first came from a project's file, where a commit may have put them. */
const FROM_FILES = "read from files";

/** One that a session here has stated again is the user's own. */
const OWN_NOTES = `(SELECT * FROM notes WHERE sessionId IS NOT NULL
  OR NOT EXISTS (SELECT 1 FROM published WHERE document = '${FROM_FILES}' AND published.gist = notes.id))`;

/** The notes of one database: the repository's, or the user's. */
export class NoteTable {
  readonly db: Database;
  readonly global: boolean;
  readonly #source: string;

  constructor(db: Database, global: boolean, { onlyOwn = false }: { onlyOwn?: boolean } = {}) {
    this.db = db;
    this.global = global;
    this.#source = onlyOwn ? OWN_NOTES : "notes";
  }

  select(clauses: string, ...parameters: SqlValue[]): StoredNote[] {
    const columns = "seq, id, kind, category, text, files, at, sessionId, author, automatic";
    return this.db.all<Row>(`SELECT ${columns} FROM ${this.#source} ${clauses}`, ...parameters).map((row) => ({
      ...row,
      ...(row.text.includes("\n") && { text: onOneLine(row.text), lines: row.text }),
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
      ...[id, kind, category, note.lines ?? text, gistKey(text), JSON.stringify(files), at, sessionId, author],
      ...[Number(note.automatic), Number(unpublished)],
    );
    const paths = files.map(({ path }) => path);
    const terms = termsOf([text, ...paths, category].join(" ")).map((term) => term.text);
    this.db.run("INSERT INTO note_terms (rowid, terms) VALUES (?, ?)", seq, terms.join(" "));
    for (const path of paths) this.db.run("INSERT OR IGNORE INTO note_paths VALUES (?, ?)", path, seq);
  }

  markFromFile(id: string): void {
    this.db.run("REPLACE INTO published VALUES (?, ?, ?)", FROM_FILES, id, id);
  }

  remove(id: string): void {
    const row = this.db.get<{ seq: number }>("SELECT seq FROM notes WHERE id = ?", id);
    if (!row) return;
    this.db.run("DELETE FROM note_terms WHERE rowid = ?", row.seq);
    this.db.run("DELETE FROM notes WHERE seq = ?", row.seq);
  }
}

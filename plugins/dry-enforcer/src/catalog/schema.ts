import type { DatabaseSchema } from "@capsule-hooks/sdk";

/** When fingerprints change, append `DELETE FROM files; DELETE FROM folders`, and the index builds itself anew. */
export const SCHEMA: DatabaseSchema = {
  name: "dry-index",
  migrations: [
    `CREATE TABLE folders (path TEXT PRIMARY KEY, names TEXT NOT NULL, stamp INTEGER, rules INTEGER) WITHOUT ROWID;
     CREATE TABLE sweep (id INTEGER PRIMARY KEY CHECK (id = 1), resume_at TEXT NOT NULL, recent TEXT NOT NULL);
     CREATE TABLE files (
       path TEXT PRIMARY KEY, folder TEXT NOT NULL, bytes INTEGER NOT NULL, stamp TEXT NOT NULL,
       pending INTEGER NOT NULL
     ) WITHOUT ROWID;
     CREATE INDEX files_by_folder ON files (folder);
     CREATE INDEX pending_files ON files (bytes) WHERE pending;
     CREATE TABLE functions (
       id INTEGER PRIMARY KEY, path TEXT NOT NULL REFERENCES files ON DELETE CASCADE, family TEXT NOT NULL,
       name TEXT NOT NULL, signature TEXT NOT NULL, exported INTEGER NOT NULL, waived INTEGER NOT NULL,
       line INTEGER NOT NULL, end_line INTEGER NOT NULL, lines INTEGER NOT NULL, weight INTEGER NOT NULL,
       fingerprint TEXT NOT NULL
     );
     CREATE INDEX functions_by_path ON functions (path);
     CREATE TABLE landmarks (
       hash INTEGER NOT NULL, weight INTEGER NOT NULL,
       function INTEGER NOT NULL REFERENCES functions ON DELETE CASCADE, PRIMARY KEY (hash, weight, function)
     ) WITHOUT ROWID;
     CREATE INDEX landmarks_by_function ON landmarks (function);
     CREATE VIRTUAL TABLE words USING fts5(
       name, comments, path, code, content = '', contentless_delete = 1, tokenize = 'porter unicode61'
     );
     CREATE TRIGGER forget_words AFTER DELETE ON functions BEGIN DELETE FROM words WHERE rowid = old.id; END;`,
  ],
};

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

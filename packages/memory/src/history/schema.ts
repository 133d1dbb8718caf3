// How history is stored.
import type { Database } from "@capsule-hooks/sdk";
import type { ProjectStore } from "../store.ts";

/** Released scripts are never edited: a change to the format is a new entry. */
const MIGRATIONS: readonly string[] = [
  `CREATE TABLE sessions (
     seq INTEGER PRIMARY KEY AUTOINCREMENT,
     id TEXT NOT NULL UNIQUE,
     client TEXT NOT NULL,
     startedAt INTEGER NOT NULL,
     lastAt INTEGER NOT NULL,
     passages INTEGER NOT NULL,
     lastKey INTEGER NOT NULL,
     repeats INTEGER
   );

   CREATE TABLE passages (
     key INTEGER PRIMARY KEY,
     id TEXT NOT NULL UNIQUE,
     kind TEXT NOT NULL,
     at INTEGER NOT NULL,
     signature TEXT,
     text TEXT NOT NULL
   );
   CREATE INDEX passages_by_signature ON passages (signature) WHERE signature IS NOT NULL;

   CREATE VIRTUAL TABLE passage_terms USING fts5 (
     said, done, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
   );

   CREATE TABLE files (
     exchange INTEGER NOT NULL,
     path TEXT NOT NULL,
     role TEXT NOT NULL,
     hash TEXT NOT NULL,
     stamp TEXT,
     PRIMARY KEY (exchange, path)
   ) WITHOUT ROWID;
   CREATE INDEX files_by_path ON files (path);

   CREATE TABLE transcripts (path TEXT PRIMARY KEY, offset INTEGER NOT NULL) WITHOUT ROWID;
   CREATE TABLE forgotten (id TEXT PRIMARY KEY) WITHOUT ROWID;`,

  `ALTER TABLE transcripts ADD COLUMN sample TEXT;
   ALTER TABLE transcripts ADD COLUMN modifiedAt REAL;
   ALTER TABLE sessions ADD COLUMN path TEXT;`,
];

export const openDatabase = ({ store }: ProjectStore): Promise<Database> =>
  store.database({ name: "history", scope: "repository", migrations: MIGRATIONS });

// A passage's key is made of three numbers: its session, its exchange in that session, and its position in that
// session. So a search learns from the full-text index alone which passages belong together, and reads no rows.
export const POSITIONS = 2 ** 18;
export const SESSION_KEYS = 2 ** 14 * POSITIONS;

/** The `seq` of the key's session. */
export const sessionOf = (key: number): number => Math.floor(key / SESSION_KEYS);

/** A number for the key's exchange, among those of all sessions. */
export const exchangeOf = (key: number): number => Math.floor(key / POSITIONS);

/** A number that is one higher for the next passage of the session, in whichever exchange that is. */
export const placeOf = (key: number): number => sessionOf(key) * POSITIONS + (key % POSITIONS);

export const keysOfExchange = (exchange: number): [number, number] => [
  exchange * POSITIONS,
  (exchange + 1) * POSITIONS - 1,
];

export const keysOfSession = (seq: number): [number, number] => [seq * SESSION_KEYS, (seq + 1) * SESSION_KEYS - 1];

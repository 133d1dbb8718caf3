import { UserError } from "@capsule-hooks/sdk";
import { quickHash } from "@capsule-hooks/text/internal";
import { faultOf } from "./binding.ts";
import { Connection } from "./connection.ts";
import { pause } from "./files.ts";

const CLASH_FIX = "If two plugins use this name for different data, have each open it from ctx.privateStore.";
const SAMPLED_LETTERS = 200;

/** The file was made by migrations that are not the caller's. */
export class OtherMigrationsError extends UserError {
  readonly hasTableInCommon: boolean;

  constructor(file: string, missing: string, hasTableInCommon: boolean) {
    super(
      `${file} was made by other migrations, and lacks ${missing}. It was left untouched. ` +
        `If a migration was edited, restore it and append the change. ${CLASH_FIX}`,
    );
    this.hasTableInCommon = hasTableInCommon;
  }
}

/** Brings the file up to date, and says whether it had to. One that is newer, or another's, is not written to. */
export function migrate(connection: Connection, file: string, migrations: readonly string[]): boolean {
  if (versionOf(connection, file, migrations) === migrations.length) return false;
  useWriteAheadLog(connection);
  connection.transaction(() => {
    // Another process may have migrated while this one waited for the lock.
    const pending = migrations.slice(versionOf(connection, file, migrations));
    if (pending.length === 0) return;
    for (const script of pending) connection.exec(script);
    connection.exec(`PRAGMA user_version = ${migrations.length}; PRAGMA application_id = ${markOf(migrations)}`);
  });
  return true;
}

/** How many of the migrations the file has had. */
function versionOf(connection: Connection, file: string, migrations: readonly string[]): number {
  // Should another process migrate between the two, an old mark only has the tables compared.
  const mark = Number(connection.get("PRAGMA application_id", [])?.application_id);
  const version = Number(connection.get("PRAGMA user_version", [])?.user_version);
  const applied = migrations.slice(0, version);
  if (version <= migrations.length) {
    if (version > 0 && mark !== markOf(applied)) checkTables(connection, file, applied);
    return version;
  }
  // A later migration may have dropped any table, so only another first one shows that the file is not the caller's.
  if (mark !== 0 && mark >> 16 !== markOf(applied) >> 16) checkTables(connection, file, applied);
  throw new UserError(
    `${file} was written by a newer version of Capsule (format ${version}; this one reads up to ` +
      `${migrations.length}). It was left untouched. Update capsule-hooks to use it. ${CLASH_FIX}`,
  );
}

/** Kept in the file's header: 15 bits for the first migration, then 16 for them all. Files of 0.1.0 have 0. */
function markOf(migrations: readonly string[]): number {
  const samples = migrations.map(sampleOf);
  return ((quickHash(samples[0] ?? "") >>> 17) << 16) | (quickHash(samples.join("\0")) >>> 16);
}

/** Each hook that opens the file works out its mark, so a long script counts by its length and evenly spaced letters. */
function sampleOf(script: string): string {
  const step = Math.ceil(script.length / SAMPLED_LETTERS);
  let sample = step > 1 ? String(script.length) : "";
  for (let at = 0; at < script.length; at += step) sample += script[at];
  return sample;
}

interface Column {
  owner: string;
  name: string;
}

/** Scripts that are worded differently can still mean one database, so this compares what they make. */
function checkTables(connection: Connection, file: string, applied: readonly string[]): void {
  if (hasTablesWordForWord(connection, applied.join("\n"))) return;
  const present = columnsOf(connection);
  const expected = columnsMadeBy(applied);
  const hasTable = ({ owner }: Column): boolean => present.some((column) => column.owner === owner);
  const missing = expected.find(({ owner, name }) => !present.some((has) => has.owner === owner && has.name === name));
  if (!missing) return;
  const what = hasTable(missing) ? `the column ${missing.owner}.${missing.name}` : `the table ${missing.owner}`;
  throw new OtherMigrationsError(file, what, expected.some(hasTable));
}

/** SQLite keeps each table's statement. That settles most files of 0.1.0, and spares a hook running the scripts. */
function hasTablesWordForWord(connection: Connection, scripts: string): boolean {
  const tables = connection.all("SELECT sql FROM sqlite_master WHERE type = 'table'", []);
  const found = tables.filter(({ sql }) => scripts.includes(String(sql)));
  return found.length === (scripts.match(/\btable\b/gi)?.length ?? 0);
}

const columnsOf = (connection: Connection): Column[] =>
  connection.all(
    `SELECT lower(t.name) AS owner, lower(c.name) AS name FROM sqlite_master t, pragma_table_info(t.name) c
     WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*'`,
    [],
  ) as unknown as Column[];

/** By the scripts' text, since a resident host opens one database many times. */
const rehearsals = new Map<string, Column[]>();

function columnsMadeBy(scripts: readonly string[]): Column[] {
  const key = scripts.join("\0");
  const known = rehearsals.get(key);
  if (known) return known;
  const empty = new Connection(":memory:", 0);
  try {
    for (const script of scripts) empty.exec(script);
    rehearsals.set(key, columnsOf(empty));
  } catch {
    // Scripts that cannot run alone build on another plugin's tables, and so are meant to share.
    rehearsals.set(key, []);
  } finally {
    empty.close();
  }
  return rehearsals.get(key) ?? [];
}

/** SQLite does not wait for this lock by itself. */
function useWriteAheadLog(connection: Connection): void {
  const deadline = performance.now() + connection.busyMs;
  for (;;) {
    try {
      connection.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (faultOf(error) !== "busy" || performance.now() > deadline) throw error;
      pause(2 + Math.random() * 20);
    }
  }
}

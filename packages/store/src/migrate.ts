import { UserError } from "@capsule-hooks/sdk";
import { faultOf } from "./binding.ts";
import type { Connection } from "./connection.ts";
import { pause } from "./files.ts";

/** Brings the file up to date, and says whether it had to. A file from a newer release is not written to. */
export function migrate(connection: Connection, file: string, migrations: readonly string[]): boolean {
  const version = (): number => {
    const found = connection.get("PRAGMA user_version", [])?.user_version as number;
    if (found <= migrations.length) return found;
    throw new UserError(
      `${file} was written by a newer version of Capsule (format ${found}; this one reads up to ` +
        `${migrations.length}). It was left untouched. Update capsule-hooks to use it.`,
    );
  };
  if (version() === migrations.length) return false;
  useWriteAheadLog(connection);
  connection.transaction(() => {
    // Another process may have migrated while this one waited for the lock.
    for (const script of migrations.slice(version())) connection.exec(script);
    connection.exec(`PRAGMA user_version = ${migrations.length}`);
  });
  return true;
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

import { existsSync } from "node:fs";
import type { Blobs, Database } from "@capsule-hooks/sdk";
import type { Restore } from "../history/model.ts";
import type { Workspace } from "../workspace.ts";
import { hasUnfinished, settleUnfinished } from "./staging.ts";

const SCHEMA = {
  name: "restores",
  migrations: [
    `CREATE TABLE restores (
       id TEXT PRIMARY KEY, action TEXT NOT NULL, time INTEGER NOT NULL, targets TEXT NOT NULL, files TEXT NOT NULL
     )`,
  ],
};

type Row = Pick<Restore, "id" | "action" | "time"> & { targets: string; files: string };

/** Its write lock is also the lock on restoring, and the system frees it if the process is killed. */
export const openJournal = ({ store }: Workspace): Promise<Database> => store.database(SCHEMA);

export const openRestoreBlobs = ({ store }: Workspace): Promise<Blobs> => store.blobs("restores");

/** The project's restores. One that was interrupted is first rolled back. */
export async function readRestores(workspace: Workspace): Promise<Restore[]> {
  if (!existsSync(workspace.store.path(`${SCHEMA.name}.db`))) return [];
  const journal = await openJournal(workspace);
  if (recover(workspace, journal))
    workspace.terminal.warn("A restore was interrupted. Its files are back as they were before it.");
  return journal.all<Row>("SELECT * FROM restores ORDER BY rowid").map(({ id, action, time, targets, files }) => ({
    kind: "restore",
    id,
    action,
    time,
    targets: JSON.parse(targets),
    files: JSON.parse(files),
  }));
}

/** Rolls back what never reached the journal. True if that changed a file. */
export function recover({ store }: Workspace, journal: Database): boolean {
  const isRecorded = (id: string): boolean => journal.get("SELECT 1 FROM restores WHERE id = ?", id) !== undefined;
  return hasUnfinished(store) && journal.transaction(() => settleUnfinished(store, isRecorded));
}

export function record(journal: Database, { id, action, time, targets, files }: Restore): void {
  journal.run(
    "INSERT INTO restores VALUES (?, ?, ?, ?, ?)",
    id,
    action,
    time,
    JSON.stringify(targets),
    JSON.stringify(files),
  );
}

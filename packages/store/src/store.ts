import { join } from "node:path";
import type { Scope, Store } from "@capsule-hooks/sdk";
import { ensureDirectory, type Locations } from "./locations.ts";

export interface StoreOptions {
  locations: Locations;
  /** Tells the user that a damaged database was set aside. */
  warn(text: string): void;
  /** For a command, which has no time limit and can wait its turn among many writers on a busy machine. */
  isPatient?: boolean;
}

/** The shorter wait for a lock is well under a plugin's time limit. */
const PATIENCE = { hook: { busyMs: 3000, queueMs: 3000 }, patient: { busyMs: 15_000, queueMs: 90_000 } };

/** One call's view of the store. It touches no file and loads no library until it is used. */
export function openStore({ locations, warn, isPatient }: StoreOptions): Store & { close(): void } {
  const opened: { close(): void }[] = [];
  const directory = (name: string, scope: Scope = "worktree"): string => ensureDirectory(locations(scope), name);
  return {
    path: (name, scope = "worktree") => join(locations(scope), name),
    directory,
    async database(schema) {
      const { openDatabase } = await import("./database.ts");
      const file = join(locations(schema.scope ?? "worktree"), `${schema.name}.db`);
      const database = openDatabase(file, schema.migrations, warn, isPatient ? PATIENCE.patient : PATIENCE.hook);
      opened.push(database);
      return database;
    },
    async blobs(name, scope) {
      const { openBlobs } = await import("./blobs.ts");
      return openBlobs(join(locations(scope ?? "worktree"), name), () => directory(name, scope));
    },
    close() {
      for (const database of opened.splice(0)) database.close();
    },
  };
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn, orNothing, ownStatsOf, readSmallFile } from "@capsule-hooks/files/internal";
import { isStored, type ScopeFolders } from "./locations.ts";

/** A process that opened a database just before its move still looks for these beside the old name. */
export const SIDE_FILE = /(?<=\.db)-(?:wal|shm)$/;
const SIDE_FILE_KEPT_MS = 60_000;

/** What lies in the working folder and should not. */
export function leftoversIn({ store, working }: ScopeFolders): string[] {
  const names = (orNothing(() => namesIn(working)) ?? []).filter(isStored).filter((name) => {
    const path = join(working, name);
    // A link that leads nowhere is left when the repository is removed.
    if (ownStatsOf(path)?.isSymbolicLink()) return !existsSync(path);
    if (store === working) return false;
    if (!SIDE_FILE.test(name)) return true;
    const database = ownStatsOf(path.replace(SIDE_FILE, ""));
    return database?.isSymbolicLink() && Date.now() - database.mtimeMs > SIDE_FILE_KEPT_MS;
  });
  // A folder that we did not make, or that a link leads to, is not ours to empty.
  const isOurs = (): boolean =>
    ownStatsOf(working)?.isDirectory() === true && readSmallFile(join(working, ".gitignore"))?.startsWith("*") === true;
  return names.length > 0 && isOurs() ? names : [];
}

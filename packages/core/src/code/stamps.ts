import { existsSync } from "node:fs";
import { stampOf, statsOf } from "@capsule-hooks/files/internal";

/** What some files looked like when they were read, by path. */
export type Stamps = Record<string, string>;

export const ABSENT = "absent";

/** A folder's stamp changes when another takes its place, as when a link is turned, and not with its entries. */
export function codeStampOf(path: string): string {
  const stats = statsOf(path);
  return stampOf(stats, stats?.isDirectory() ? ["ino"] : ["ino", "size", "ctimeMs"]) || ABSENT;
}

export function areCurrent(stamps: Stamps): boolean {
  for (const path in stamps)
    if (stamps[path] === ABSENT ? existsSync(path) : codeStampOf(path) !== stamps[path]) return false;
  return true;
}

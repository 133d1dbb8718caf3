import { statSync } from "node:fs";

/** What some files looked like when they were read, by path. */
export type Stamps = Record<string, string>;

export const ABSENT = "absent";

export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : ABSENT;
  } catch {
    return ABSENT;
  }
}

export const areCurrent = (stamps: Stamps): boolean =>
  Object.entries(stamps).every(([path, stamp]) => stampOf(path) === stamp);

import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import type { Version } from "./model.ts";

const MAX_FILE_BYTES = 256 * 1024 * 1024;

export const keyOf = (bytes: Buffer | null): string | null => bytes && createHash("sha256").update(bytes).digest("hex");

export function readCurrent(path: string): Version | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return { bytes: null };
    return stats.isFile() && stats.size <= MAX_FILE_BYTES
      ? { bytes: readFileSync(path), mode: stats.mode & 0o7777 }
      : undefined;
  } catch {
    return undefined;
  }
}

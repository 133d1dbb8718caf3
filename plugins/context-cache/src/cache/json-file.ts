import { readFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";

/** Nothing for a file that is missing or damaged. */
export function readJson<Value>(path: string): Value | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8")) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeJson(path: string, value: unknown, { fsync = false } = {}): void {
  writeFileAtomic.sync(path, JSON.stringify(value), { mode: 0o600, fsync });
}

import { renameSync, rmSync, writeFileSync } from "node:fs";

/** Atomic, and private to the user. The usual library loads `node:crypto`, which costs more than a whole snapshot. */
export function writeWhole(file: string, content: string | Uint8Array): void {
  const unfinished = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(unfinished, content, { mode: 0o600 });
    renameSync(unfinished, file);
  } catch (error) {
    rmSync(unfinished, { force: true });
    throw error;
  }
}

import { readFileSync, statSync } from "node:fs";
import { MAX_FILTERED_BYTES, maySearch } from "@capsule-hooks/secrets/searches";
import type { SavedOutput } from "./shapes.ts";

const MAX_BYTES = 64 * 1024 * 1024;

/** The whole output, or nothing if it is gone, too large, or may hold what a guard meant to keep from Claude. */
export function readSaved({ path, start, stderr }: SavedOutput, command: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > (maySearch(command) ? MAX_FILTERED_BYTES : MAX_BYTES)) return undefined;
  const whole = readFileSync(path, "utf8");
  // A guard that changed the start and not the file leaves the two at odds. The last lines are not compared:
  // the client cuts one short, and a guard may add a note.
  const compared = start.trim().split("\n").slice(0, -2).join("\n");
  return whole.trimStart().startsWith(compared) ? [whole, stderr].filter(Boolean).join("\n") : undefined;
}

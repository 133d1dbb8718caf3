import { readFileSync, statSync } from "node:fs";
import type { SavedOutput } from "./shapes.ts";

const MAX_BYTES = 64 * 1024 * 1024;
/** critical-file-guard takes secret lines out of a search's saved output, but only up to this size. */
const MAX_SEARCH_BYTES = 16 * 1024 * 1024;
const MAY_SEARCH = /grep|\b(?:rg|ag|ack)\b/;

/** The whole output, or nothing if it is gone, too large, or may hold what a guard meant to keep from Claude. */
export function readSaved({ path, start, stderr }: SavedOutput, command: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > (MAY_SEARCH.test(command) ? MAX_SEARCH_BYTES : MAX_BYTES)) return undefined;
  const whole = readFileSync(path, "utf8");
  // A guard that changed the start and not the file leaves the two at odds. The last lines are not compared:
  // the client cuts one short, and a guard may add a note.
  const compared = start.trim().split("\n").slice(0, -2).join("\n");
  return whole.trimStart().startsWith(compared) ? [whole, stderr].filter(Boolean).join("\n") : undefined;
}

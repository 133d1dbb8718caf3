// The one detector, for what is stored and for what the agent is shown.
import { findByContext } from "./contexts.ts";
import { findAcrossLines } from "./continuations.ts";
import { findNamedValues } from "./named-values.ts";
import { findKnownShapes } from "./shapes.ts";
import type { Found } from "./values.ts";

/**
 * The tokens, keys and passwords in a text, in time linear in its length. They may overlap.
 *
 * The patterns are our own because no library fits a hook. secretlint is asynchronous, costs about 25 ms a process
 * when bundled, and misses headers and `NAME=value`. `@npmcli/redact` knows only npm's tokens, and masks UUIDs.
 */
export function findSecrets(text: string): Found[] {
  // Hooks mostly redact a path, which is one word and so has no name or context to go by.
  if (/^[\w./@-]*$/.test(text)) return findKnownShapes(text);
  return findAcrossLines(text, (joined) => {
    const lowerCase = joined.toLowerCase();
    return [...findKnownShapes(joined), ...findNamedValues(joined, lowerCase), ...findByContext(joined, lowerCase)];
  });
}

/** Those that overlap are replaced as one, under the name of the one that starts first, or else is listed first. */
export function replaceFound(text: string, found: readonly Found[], replacement: (found: Found) => string): string {
  const merged: Found[] = [];
  for (const next of found.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && next.start < last.end) last.end = Math.max(last.end, next.end);
    else merged.push({ ...next });
  }
  const pieces = merged.map((each, at) => text.slice(merged[at - 1]?.end ?? 0, each.start) + replacement(each));
  return pieces.join("") + text.slice(merged.at(-1)?.end ?? 0);
}

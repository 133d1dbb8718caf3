// Which lines of a file are uncommitted work that is not Claude's: those that neither HEAD nor an operation explains.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { appendTo, orNothing, writeWhole } from "@capsule-hooks/files/internal";
import type { Blobs } from "@capsule-hooks/sdk";
import type { Layout } from "./layout.ts";
import type { FileChange, FileState } from "./operation.ts";

/** Changes that Claude made to one file with nobody else's between them, as keys. `null` is no file. */
export interface Stretch {
  from: string | null;
  to: string | null;
}

/** An index of the operations by path: one line, `[path, from, to]`, for each change. The name has its version. */
const LOG = "authors-v1";
const MAX_LINES = 20_000;
const MAX_STRETCHES = 20;

const keyOf = (state: FileState | null | undefined): string | null => (state?.kind === "file" && state.key) || null;

const linesOfLog = (layout: Layout): string[] =>
  orNothing(() => readFileSync(layout.path("notes", LOG), "utf8").split("\n")) ?? [];

export function noteAuthorship(layout: Layout, files: readonly FileChange[]): void {
  const before = new Map(files.map((change) => [change.path, change.before]));
  const lines = files
    // Either of two parallel calls is Claude's.
    .filter(({ doubt }) => doubt === undefined || doubt === "parallel")
    // Moving a file does not make its lines Claude's.
    .map(({ path, renamedFrom = path, after }) => [path, keyOf(before.get(renamedFrom)), keyOf(after)])
    .filter(([, from, to]) => from ?? to)
    // The break comes first, so that a line which a kill cut short spoils no other.
    .map((line) => `\n${JSON.stringify(line)}`);
  appendTo(join(layout.directory("notes"), LOG), lines.join(""));
}

export function trimAuthorship(layout: Layout): void {
  const lines = linesOfLog(layout);
  // The first is the empty one before the first break.
  if (lines.length > MAX_LINES + 1) writeWhole(layout.path("notes", LOG), ["", ...lines.slice(-MAX_LINES)].join("\n"));
}

/** Oldest first, for each of the paths. */
export function stretchesOf(layout: Layout, paths: readonly string[]): Map<string, Stretch[]> {
  const found = new Map<string, Stretch[]>(paths.map((path) => [path, []]));
  const starts = new Set(paths.map((path) => `[${JSON.stringify(path)}`));
  for (const line of paths.length > 0 ? linesOfLog(layout) : []) {
    // Neither key holds a comma.
    if (!starts.has(line.slice(0, line.lastIndexOf(",", line.lastIndexOf(",") - 1)))) continue;
    const [path = "", from = null, to = null] = orNothing((): (string | null)[] => JSON.parse(line)) ?? [];
    const stretches = found.get(path ?? "");
    const last = stretches?.at(-1);
    if (last && (last.to === from || last.to === to)) last.to = to;
    else stretches?.push({ from, to });
  }
  return found;
}

/** How often each line occurs. */
export type Lines = Map<string, number>;

/** Lines that differ only in what a formatter changes count as one. */
export function linesOf(bytes: Buffer | undefined): Lines {
  const lines: Lines = new Map();
  const text = bytes?.toString("latin1").replace(/[ \t\r'";,]/g, "") ?? "";
  for (const line of text.split("\n")) if (line) lines.set(line, (lines.get(line) ?? 0) + 1);
  return lines;
}

/** What the first has more of than all the others together. */
export function without(lines: Lines, ...others: Lines[]): Lines {
  const rest: Lines = new Map();
  for (const [line, count] of lines) {
    const left = others.reduce((sum, other) => sum - (other.get(line) ?? 0), count);
    if (left > 0) rest.set(line, left);
  }
  return rest;
}

export const sizeOf = (lines: Lines): number => [...lines.values()].reduce((sum, count) => sum + count, 0);

/** The lines that Claude added to a file, and those that it removed. */
export function claudesLines(stretches: readonly Stretch[], blobs: Blobs): { added: Lines; removed: Lines } {
  const [added, removed]: [Lines, Lines] = [new Map(), new Map()];
  const read = (key: string | null): Buffer | undefined => (key ? blobs.get(key) : Buffer.alloc(0));
  const add = (total: Lines, lines: Lines): void => {
    for (const [line, count] of lines) total.set(line, (total.get(line) ?? 0) + count);
  };
  for (const stretch of stretches.slice(-MAX_STRETCHES)) {
    const [from, to] = [read(stretch.from), read(stretch.to)];
    if (!from || !to) continue;
    const [old, current] = [linesOf(from), linesOf(to)];
    add(added, without(current, old));
    add(removed, without(old, current));
  }
  return { added, removed };
}

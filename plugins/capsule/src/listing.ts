// All of a tree's files as git last saw them. In a small tree, looking at each again is quicker than starting git.
import { readdirSync } from "node:fs";
import { orNothing } from "@capsule-hooks/files/internal";
import type { FileUse } from "@capsule-hooks/memory/sessions";
import { stampIn, statsIn } from "./last-sent.ts";

export interface Listing {
  /** Each file's path, and at the same place in `marks`, its mark. */
  paths: string[];
  marks: number[];
  /** A folder's mark alone would not do, since many programs save a file by renaming a draft. */
  folders: [path: string, mark: number, names: string][];
}

const namesOf = (root: string, folder: string): string =>
  orNothing(() => readdirSync(`${root}/${folder}`).join("/")) ?? "";

/** It changes when a stamp would, and is quicker to make. */
function markOf(root: string, path: string): number {
  const stats = statsIn(root, path);
  return stats ? stats.ctimeMs + stats.size : 0;
}

export const foldersOf = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** Of the `others`, only the files themselves are looked at, and not what appears beside them. */
export function listTree(root: string, files: readonly string[], others: readonly string[]): Listing {
  const paths = [...new Set([...files, ...others])];
  const folders = [...new Set([".", ...files.flatMap(foldersOf)])];
  return {
    paths,
    marks: paths.map((path) => markOf(root, path)),
    folders: folders.map((folder) => [folder, markOf(root, folder), namesOf(root, folder)]),
  };
}

/** The listed files that have changed, if each is as Claude last saw it. After any other change, nothing. */
export function changedByClaude(root: string, listing: Listing, used: readonly FileUse[]): string[] | undefined {
  const touched = listing.folders.filter(([folder, mark]) => markOf(root, folder) !== mark);
  if (touched.some(([folder, , names]) => namesOf(root, folder) !== names)) return undefined;
  const changed = listing.paths.filter((path, index) => markOf(root, path) !== listing.marks[index]);
  const unlisted = used.filter(({ path, stamp }) => stamp !== undefined && !listing.paths.includes(path));
  const seen = new Map(used.map(({ path, stamp }) => [path, stamp]));
  const isAsSeen = (path: string): boolean => stampIn(root, path) === seen.get(path);
  return changed.every(isAsSeen) && unlisted.every(({ path }) => isAsSeen(path)) ? changed : undefined;
}

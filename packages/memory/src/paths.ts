import { existsSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Context } from "@capsule-hooks/sdk";

/** What reading and writing memory needs of a plugin's context. */
export type Place = Pick<Context, "projectRoot" | "store">;

/** Relative to the project and with forward slashes, or absolute if the file lies outside it. */
export function projectPath(projectRoot: string, path: string): string {
  const absolute = resolve(projectRoot, path);
  return within(projectRoot, absolute) ?? within(real(projectRoot), real(absolute)) ?? absolute;
}

function within(root: string, path: string): string | undefined {
  const parts = relative(root, path).split(sep);
  return parts[0] === ".." || isAbsolute(parts.join(sep)) ? undefined : parts.join("/") || ".";
}

function real(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(real(dirname(path)), basename(path));
}

/** Nothing if the path leads nowhere, for whatever reason. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Changes whenever the file does. It is empty for a missing file. */
export function stampOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.size}:${stats.ctimeMs}` : "";
}

export interface GitFolders {
  /** The top of the working tree. */
  top: string;
  /** This worktree's own HEAD and index. */
  own: string;
  /** The refs and settings that all worktrees share. */
  common: string;
}

/** Reads git's own files, since a process costs far more. */
export function gitFoldersOf(folder: string): GitFolders | undefined {
  const dotGit = join(folder, ".git");
  const stats = statsOf(dotGit);
  if (!stats) return dirname(folder) === folder ? undefined : gitFoldersOf(dirname(folder));
  const pointee = (file: string): string =>
    resolve(dirname(file), readFileSync(file, "utf8").replace("gitdir:", "").trim());
  const own = stats.isFile() ? pointee(dotGit) : dotGit;
  const pointer = join(own, "commondir");
  return { top: folder, own, common: existsSync(pointer) ? pointee(pointer) : own };
}

import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Scope } from "@capsule-hooks/sdk";

/** The folder of each scope. */
export type Locations = (scope: Scope) => string;

/** The folder of the `worktree` scope. */
export const stateDirOf = (projectRoot: string): string => join(projectRoot, ".claude", "ch");

export function locationsOf(projectRoot: string, claudeDir: string): Locations {
  return (scope) => {
    if (scope === "user") return join(claudeDir, "ch");
    return stateDirOf(scope === "repository" ? inMainWorktree(projectRoot) : projectRoot);
  };
}

/** Creates a folder inside a scope's folder, which is private to the user and ignores itself in git. */
export function ensureDirectory(scopeFolder: string, ...names: string[]): string {
  const folder = join(scopeFolder, ...names);
  const ignoreFile = join(scopeFolder, ".gitignore");
  // A kill can leave the file there, and empty.
  if (!existsSync(ignoreFile) || !readFileSync(ignoreFile, "utf8").startsWith("*")) {
    // `.claude` itself is the user's, and keeps the usual mode.
    mkdirSync(dirname(scopeFolder), { recursive: true });
    mkdirSync(scopeFolder, { recursive: true, mode: 0o700 });
    try {
      writeFileSync(ignoreFile, "*\n");
    } catch (error) {
      rmSync(ignoreFile, { force: true });
      throw error;
    }
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** The same folder in the repository's main worktree. It reads git's own files, since a process costs far more. */
function inMainWorktree(projectRoot: string): string {
  for (let top = projectRoot; top !== dirname(top); top = dirname(top)) {
    const stats = statSync(join(top, ".git"), { throwIfNoEntry: false });
    if (!stats) continue;
    const commonDir = stats.isFile() ? commonDirOf(top) : undefined;
    if (!commonDir) break;
    // A bare repository has no main worktree, so its own folder stands in.
    return join(basename(commonDir) === ".git" ? dirname(commonDir) : commonDir, relative(top, projectRoot));
  }
  return projectRoot;
}

function commonDirOf(worktree: string): string | undefined {
  const read = (path: string): string => readFileSync(path, "utf8").trim();
  const gitDir = resolve(worktree, read(join(worktree, ".git")).replace(/^gitdir:\s*/, ""));
  // A submodule has a `.git` file too, but no common folder.
  const pointer = join(gitDir, "commondir");
  return existsSync(pointer) ? resolve(gitDir, read(pointer)) : undefined;
}

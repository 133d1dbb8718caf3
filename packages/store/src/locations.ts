// The one rule for where state lives. docs/stored-formats.md gives the reasons for each place.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { isWritable, statsOf } from "@capsule-hooks/files/internal";
import { type GitFolders, gitFoldersOf } from "@capsule-hooks/git/internal";
import { linkTarget, normalized, realPath, under } from "@capsule-hooks/paths/internal";
import type { Scope } from "@capsule-hooks/sdk";
import { fingerprint } from "@capsule-hooks/text/internal";

/** The folder of each scope. Given the name of something in it, the folder that has it now. */
export type Locations = (scope: Scope, name?: string) => string;

/** The host's working folder, for what can be made again. In a project with no repository, it is the store too. */
export const stateDirOf = (projectRoot: string): string => under(projectRoot, `.claude${sep}ch`);

export const userFolderOf = (claudeDir: string): string => under(claudeDir, "ch");

/** The root has its links resolved. */
export const backupFolderOf = (root: string, claudeDir: string): string =>
  join(userFolderOf(claudeDir), "backups", fingerprint(root));

export interface ScopeFolders {
  /** Where the scope's data belongs. */
  store: string;
  /** Where 0.1.0 keeps it, as does a project until it has a repository. */
  working: string;
  /** The project is a folder inside its repository, and so can be moved away from its store. */
  isBelowTop?: boolean;
}

export type ProjectFolders = Record<"worktree" | "repository", ScopeFolders>;

/** Git's own folder outlasts `git clean`, moves with the project, and is open to a sandboxed command in any worktree. */
export function projectFoldersOf(projectRoot: string, claudeDir: string): ProjectFolders {
  const own = stateDirOf(projectRoot);
  const dotGit = under(projectRoot, ".git");
  const stores = storesFolderOf({ common: dotGit });
  // Most projects are the top of a main worktree, and have their store by now.
  if (existsSync(stores) && existsSync(under(dotGit, "HEAD")) && projectRoot !== dirname(claudeDir)) {
    const folders = { store: under(stores, "main"), working: own };
    return { worktree: folders, repository: folders };
  }
  const git = gitFoldersOf(projectRoot);
  const main = git?.own === git?.common ? own : stateDirOf(inMainWorktree(projectRoot, git));
  if (!git || !canHoldStore(git, claudeDir))
    return { worktree: { store: own, working: own }, repository: { store: main, working: main } };
  const below = relative(git.top, projectRoot).replaceAll(sep, "/");
  const prefix = storesFolderOf(git) + sep;
  const storeOf = (tree: string): string => prefix + (below ? `${tree}@${fingerprint(below.normalize())}` : tree);
  const tree = git.own === git.common ? "main" : `worktree-${basename(git.own)}`;
  return {
    worktree: { store: storeOf(tree), working: own, isBelowTop: below !== "" },
    repository: { store: storeOf("main"), working: main },
  };
}

export const storesFolderOf = ({ common }: Pick<GitFolders, "common">): string => under(common, "capsule");

/** Git's name for the linked worktree that a store of this name belongs to. */
export const worktreeOfStore = (name: string): string | undefined =>
  /^worktree-(.+?)(?:@[\da-f]{16})?$/.exec(name)?.[1];

function canHoldStore({ top, own, common }: GitFolders, claudeDir: string): boolean {
  // A repository of dotfiles is not that of each folder in the home, and there `.claude/ch` is the user's scope.
  if (!existsSync(join(own, "HEAD")) || top === dirname(claudeDir)) return false;
  if (existsSync(storesFolderOf({ common }))) return true;
  return realPath(top) !== realPath(dirname(claudeDir)) && isWritable(common);
}

export function locationsOf(projectRoot: string, claudeDir: string): Locations {
  let project: ProjectFolders | undefined;
  let backup: string | undefined;
  /** Nothing moves out of a store again. */
  const found = new Set<string>();
  return (scope, name) => {
    if (scope === "user") return userFolderOf(claudeDir);
    if (scope === "cache") return under(stateDirOf(projectRoot), "cache");
    if (scope === "backup") {
      backup ??= backupFolderOf(realPath(projectRoot), claudeDir);
      return backup;
    }
    project ??= projectFoldersOf(projectRoot, claudeDir);
    const { store, working } = project[scope];
    const first = name && normalized(name).split(sep)[0];
    if (store === working || !first || first === "." || found.has(store + sep + first)) return store;
    if (existsSync(store + sep + first)) {
      found.add(store + sep + first);
      return store;
    }
    // What could not be moved yet is used where it is.
    const unmoved = under(working, first);
    return isStored(first) && existsSync(unmoved) && !linkTarget(unmoved) ? working : store;
  };
}

/** Says where the store of a project below the top of its repository is, should that project be moved. */
export const POINTER_FILE = "store.json";

export interface Pointer {
  version: 1;
  store: string;
  id: string;
}

export const MOVE_LOCK = "move.lock";

/** The host's own files in the working folder. All else there is taken for a store's, and is moved. */
const WORKING_FILES: readonly string[] = [
  "bin",
  "cache",
  "install.json",
  "lent",
  "log",
  "notices",
  "report.html",
  "serve",
  "sessions",
  POINTER_FILE,
];

export const isStored = (name: string): boolean =>
  name !== ".gitignore" && !name.endsWith(".tmp") && !WORKING_FILES.includes(name);

/** Creates a folder inside a scope's folder, which is private to the user and ignores itself in git. */
export function ensureDirectory(scopeFolder: string, ...names: string[]): string {
  const folder = names.reduce(under, scopeFolder);
  const ignoreFile = under(scopeFolder, ".gitignore");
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
  if (!statsOf(folder)?.isDirectory()) mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** The same folder in the repository's main worktree. */
export function inMainWorktree(projectRoot: string, git: GitFolders | undefined = gitFoldersOf(projectRoot)): string {
  if (!git || git.own === git.common) return projectRoot;
  // A bare repository has no main worktree, so its own folder stands in.
  return join(basename(git.common) === ".git" ? dirname(git.common) : git.common, relative(git.top, projectRoot));
}

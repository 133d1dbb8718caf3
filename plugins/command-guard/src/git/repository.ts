// A repository as the line finds it at each point: read from git when first needed, and then changed as git would.
import { dirname, join, relative } from "node:path";
import { readSmallFile, statsOf } from "@capsule-hooks/files/internal";
import { type GitFolders, type GitResult, gitFoldersOf, runGitSync } from "@capsule-hooks/git/internal";
import { isWithin, realPath } from "@capsule-hooks/paths/internal";
import type { Context } from "@capsule-hooks/sdk";
import { isDisposable, isLockfile, withFoldersAbove } from "../files/names.ts";
import { History } from "./history.ts";

/** For all of one line's calls of git. */
const TIME_LIMIT_MS = 10_000;
/** After this many looks at single paths, one at the whole tree is cheaper. */
const MAX_NARROW_LOOKS = 3;

export class GitError extends Error {}

/** Where a file differs from HEAD. */
export interface Change {
  staged: boolean;
  unstaged: boolean;
  untracked: boolean;
  /** HEAD lacks the file, so it is untracked once it leaves the index. */
  isNew?: boolean;
  /** The line has taken it out of the index. */
  wasTracked?: boolean;
}

interface Status {
  /** By absolute path. */
  changes: Map<string, Change>;
  ignored: Set<string>;
}

/** Some tools leave an empty `.git` behind, which is no repository. */
export function repositoryAbove(path: string): GitFolders | undefined {
  const folders = gitFoldersOf(path);
  if (!folders || statsOf(join(folders.own, "HEAD"))) return folders;
  return dirname(folders.top) === folders.top ? undefined : repositoryAbove(dirname(folders.top));
}

export class Repositories {
  readonly #env: Context["env"];
  readonly #byTop = new Map<string, Repository>();
  readonly #deadline = Date.now() + TIME_LIMIT_MS;

  constructor(env: Context["env"]) {
    this.#env = env;
  }

  /** That of a file or a folder. It starts no git. */
  at(path: string): Repository | undefined {
    const folders = repositoryAbove(realPath(statsOf(path)?.isDirectory() ? path : dirname(path)));
    if (!folders) return undefined;
    const repository = this.#byTop.get(folders.top) ?? new Repository(folders, this);
    this.#byTop.set(folders.top, repository);
    return repository;
  }

  run(cwd: string, args: readonly string[], input?: string): GitResult {
    return runGitSync(args, { cwd, env: this.#env, input, timeoutMs: Math.max(1, this.#deadline - Date.now()) });
  }

  git(cwd: string, args: readonly string[], input?: string): string {
    const { failure, stdout, stderr } = this.run(cwd, args, input);
    if (!failure) return stdout.toString();
    throw new GitError(
      failure === "timeout" ? "git took too long" : `git failed (${stderr.split("\n")[0] || failure})`,
    );
  }

  /** For a question to which a failure is the answer no. */
  tryGit(cwd: string, args: readonly string[]): string | undefined {
    const { failure, stdout } = this.run(cwd, args);
    return failure ? undefined : stdout.toString();
  }
}

export class Repository {
  readonly top: string;
  readonly folders: GitFolders;
  readonly #all: Repositories;
  readonly #waiting: (() => void)[] = [];
  #status: Status | undefined;
  #history: History | undefined;
  #narrowLooks = 0;
  #isCatchingUp = false;

  constructor(folders: GitFolders, all: Repositories) {
    this.top = folders.top;
    this.folders = folders;
    this.#all = all;
  }

  git(args: readonly string[], input?: string): string {
    return this.#all.git(this.top, args, input);
  }

  tryGit(args: readonly string[]): string | undefined {
    return this.#all.tryGit(this.top, args);
  }

  /** Puts off a harmless command's effect until a later one needs it, so that most lines start no git. */
  later(effect: () => void): void {
    this.#waiting.push(effect);
  }

  get changes(): Map<string, Change> {
    this.#catchUp();
    this.#status ??= this.#readStatus([]);
    return this.#status.changes;
  }

  get history(): History {
    this.#catchUp();
    this.#history ??= new History(this);
    return this.#history;
  }

  /** The uncommitted work at or below a path, and what git ignores there. */
  under(path: string): { changed: string[]; ignored: string[] } {
    const isNarrow = !this.#status && this.#waiting.length === 0 && this.#narrowLooks++ < MAX_NARROW_LOOKS;
    const narrow = isNarrow ? this.#readStatus([`:(literal)${relative(this.top, path) || "."}`]) : undefined;
    const changes = narrow?.changes ?? this.changes;
    const ignored = (narrow ?? this.#status)?.ignored ?? new Set();
    if (withFoldersAbove(path).some((each) => ignored.has(each))) return { changed: [], ignored: [path] };
    if (!statsOf(path)?.isDirectory()) return { changed: changes.has(path) ? [path] : [], ignored: [] };
    const within = (all: Iterable<string>): string[] => [...all].filter((each) => isWithin(path, each));
    return { changed: within(changes.keys()), ignored: within(ignored) };
  }

  forget(paths: readonly string[]): void {
    for (const path of paths) this.changes.delete(path);
  }

  /** A file as HEAD has it. */
  committed(path: string): Buffer | undefined {
    const { failure, stdout } = this.#all.run(this.top, ["cat-file", "blob", `HEAD:${relative(this.top, path)}`]);
    return failure ? undefined : stdout;
  }

  /** Whether new content keeps at least half of the file's uncommitted lines, and so is an edit of them. */
  isKeptIn(path: string, content: string): boolean {
    const committed = linesOf(this.committed(path)?.toString());
    const own = [...linesOf(readSmallFile(path))].filter((line) => !committed.has(line));
    const kept = linesOf(content);
    return own.length > 0 && 2 * own.filter((line) => kept.has(line)).length >= own.length;
  }

  #catchUp(): void {
    if (this.#isCatchingUp) return;
    this.#isCatchingUp = true;
    try {
      for (const effect of this.#waiting.splice(0)) effect();
    } finally {
      this.#isCatchingUp = false;
    }
  }

  #readStatus(pathspecs: string[]): Status {
    const status: Status = { changes: new Map(), ignored: new Set() };
    const options = ["--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored=matching"];
    const output = this.git(["status", ...options, "--ignore-submodules=all", "--", ...pathspecs]);
    for (const entry of output.split("\0").filter(Boolean)) {
      const [code, name] = [entry.slice(0, 2), entry.slice(3).replace(/\/$/, "")];
      const path = join(this.top, name);
      const untracked = code === "??";
      // A deletion holds no content, and both sides of a conflict are in commits.
      const isWork = !/^(?:[ D]{2}|U.|.U|AA)$/.test(code) && !isLockfile(path) && !(untracked && isDisposable(name));
      if (code === "!!") status.ignored.add(path);
      else if (isWork)
        status.changes.set(path, {
          untracked,
          staged: /^[MAT]/.test(code),
          unstaged: /[MAT]$/.test(code),
          isNew: /[A?]/.test(code),
        });
    }
    return status;
  }
}

export const linesOf = (text = ""): Set<string> => new Set(text.split("\n").flatMap((line) => line.trim() || []));

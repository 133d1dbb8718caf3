// A few files of one working tree, as git holds them and as the commands of a line would leave them.
import { relative, resolve } from "node:path";
import { readSmallFile } from "@capsule-hooks/files/internal";
import { runGitSync } from "@capsule-hooks/git/internal";
import { isWithin, realPath } from "@capsule-hooks/paths/internal";
import type { Context } from "@capsule-hooks/sdk";
import { UNKNOWN, wildcard } from "@capsule-hooks/shell/internal";

const GIT_TIMEOUT_MS = 2000;

/** A file's text, or nothing where there is no file. */
export type Text = string | undefined;

export interface Versions {
  /** From the top of the working tree, with `/`. */
  name: string;
  head: Text;
  index: Text;
  work: Text;
}

export const isTracked = ({ head, index }: Versions): boolean => (index ?? head) !== undefined;

/** Git may convert line ends on the way to the disk. */
const normalised = (text: Text): Text => text?.replaceAll("\r\n", "\n");

export class Checkout {
  /** By the path that the caller gave. */
  readonly files = new Map<string, Versions>();
  /** The branch that is checked out, or `HEAD` if there is none. */
  branch: string;
  /** What `git switch -` goes back to. */
  previous = "@{-1}";
  /** The commits of the branches and tags that the line has made or moved, by name. */
  readonly refs = new Map<string, string>();
  /** What the line itself has stashed, with the latest last. */
  readonly stashes: Map<Versions, Text>[] = [];
  readonly top: string;
  readonly #env: Context["env"];
  readonly #listings = new Map<string, string>();
  readonly #blobs = new Map<string, Text>();
  /** The files in each commit that the line has made. */
  readonly #commits = new Map<string, Map<Versions, Text>>();

  /** The top of the working tree that a folder is in. */
  static topOf(folder: string, env: Context["env"]): string | undefined {
    const top = ask(["rev-parse", "--show-toplevel"], folder, env)?.trim();
    return top && realPath(top);
  }

  constructor(top: string, paths: readonly string[], env: Context["env"]) {
    this.top = top;
    this.#env = env;
    this.branch = this.git("branch", "--show-current")?.trim() || "HEAD";
    for (const path of paths) {
      const real = realPath(path);
      if (!isWithin(top, real)) continue;
      const name = relative(top, real).replaceAll("\\", "/");
      this.files.set(path, { name, work: normalised(readSmallFile(real)), head: undefined, index: undefined });
    }
    for (const file of this.files.values())
      [file.head, file.index] = [this.textIn("HEAD", file), this.textIn("", file)];
  }

  /** The commit that is checked out. */
  get head(): string {
    return this.refs.get(this.branch) ?? this.branch;
  }

  /** Records the files' `head` as a new commit. Its name is one that git reads as the last real commit before it. */
  commit(): void {
    const name = `${this.head}~${"0".repeat(this.#commits.size + 1)}`;
    this.#commits.set(name, new Map([...this.files.values()].map((file) => [file, file.head])));
    this.refs.set(this.branch, name);
  }

  git(...args: string[]): string | undefined {
    return ask(args, this.top, this.#env);
  }

  /** With no commit, the text is that in the index. */
  textIn(commit: string, wanted: Versions): Text {
    const made = this.#commits.get(commit);
    if (made) return made.get(wanted);
    const names = [...this.files.values()].map((file) => file.name);
    const listing =
      this.#listings.get(commit) ??
      this.git(...(commit ? ["ls-tree", "-z", commit] : ["ls-files", "-z", "--stage"]), "--", ...names) ??
      "";
    this.#listings.set(commit, listing);
    const entry = listing.split("\0").find((each) => each.endsWith(`\t${wanted.name}`));
    const [blob] = /\b[\da-f]{40,}/.exec(entry ?? "") ?? [];
    if (blob && !this.#blobs.has(blob)) this.#blobs.set(blob, normalised(this.git("cat-file", "blob", blob)));
    return blob && this.#blobs.get(blob);
  }

  /** The commit that a word names once the line's earlier commands have run. */
  commitOf(given: string): string | undefined {
    const spelled = given === "-" ? this.previous : given.replace(/^(?:HEAD|@)(?=$|[~^]|@\{u)/, () => this.branch);
    const name = spelled.replace(/^[^~^]+/, (ref) => this.refs.get(ref) ?? ref);
    if (this.#commits.has(name)) return name;
    return this.git("rev-parse", "--quiet", "--verify", "--end-of-options", `${name}^{commit}`)?.trim();
  }

  /** `git switch` also takes the name of a branch that only a remote has. */
  branchOf(name: string): string | undefined {
    const remote = (): string | undefined =>
      this.git("for-each-ref", "--count=1", "--format=%(objectname)", `refs/remotes/*/${name}`)?.trim();
    return this.commitOf(name) ?? (remote() || undefined);
  }

  isIgnored({ name }: Versions): boolean {
    return this.git("check-ignore", "--quiet", "--no-index", "--", name) !== undefined;
  }

  /** The files that some pathspecs select. With none, that is all. */
  selectedBy(pathspecs: readonly string[], cwd: string): Versions[] {
    const isExclusion = (spec: string): boolean => /^:(?:[!^]|\(.*exclude)/.test(spec);
    const selects = (spec: string, { name }: Versions): boolean => {
      const from = /^:(?:[!^]?\/|\(.*top)/.test(spec) ? this.top : realPath(cwd);
      const given = resolve(from, spec.replace(/^:(?:\([^)]*\)|[!^/]*)/, ""));
      const named = isWithin(this.top, given) ? given : realPath(given);
      const path = resolve(this.top, name);
      return isWithin(named, path) || wildcard(named.replaceAll("\\", "/"))(path.replaceAll("\\", "/"));
    };
    const [excluded, included] = [pathspecs.filter(isExclusion), pathspecs.filter((spec) => !isExclusion(spec))];
    return [...this.files.values()].filter(
      (file) =>
        (included.length === 0 || included.some((spec) => selects(spec, file))) &&
        !excluded.some((spec) => selects(spec, file)),
    );
  }
}

function ask(args: string[], cwd: string, env: Context["env"]): string | undefined {
  if ([cwd, ...args].join().includes(UNKNOWN)) return undefined;
  const { failure, stdout } = runGitSync(args, { cwd, env, timeoutMs: GIT_TIMEOUT_MS });
  return failure ? undefined : stdout.toString();
}

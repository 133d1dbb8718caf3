// Refs, HEAD and stashes, and which commits nothing else would lead to.
import { join } from "node:path";
import { readSmallFile } from "@capsule-hooks/files/internal";
import { clip, plural } from "@capsule-hooks/text/internal";
import { type Loss, listed } from "../loss.ts";
import type { Change, Repository } from "./repository.ts";

/** A commit's hash, or a commit that the line is going to make. */
export type Commit = string | { parents: Commit[]; work: string[] };

export interface Stash {
  /** Of one that exists. One that the line is going to make has `changes`. */
  hash?: string;
  subject: string;
  changes?: Map<string, Change>;
  isApplied?: boolean;
}

const MAX_SUBJECT_LENGTH = 50;
const MAX_COMPARED_FILES = 500;

export class History {
  /** By full name. A detached HEAD is `HEAD`. */
  readonly refs = new Map<string, Commit>();
  /** Where symbolic refs such as `refs/remotes/origin/HEAD` point. */
  readonly defaults = new Set<string>();
  readonly upstreams = new Map<string, string>();
  /** The ref that HEAD is on. */
  head: string;
  /** Whether the line's last list of branches had only merged ones, and was passed on. Unknown names come from it. */
  hasListedMerged = false;
  readonly #repository: Repository;
  #stashes: Stash[] | undefined;

  constructor(repository: Repository) {
    this.#repository = repository;
    const format = "--format=%(refname) %(objectname) %(*objectname) %(symref) %(upstream)";
    for (const line of repository.git(["for-each-ref", format]).split("\n")) {
      const [name = "", hash = "", peeled, symbolic, upstream] = line.split(" ");
      if (symbolic) this.defaults.add(symbolic);
      else if (name && name !== "refs/stash") this.refs.set(name, peeled || hash);
      if (upstream) this.upstreams.set(name, upstream);
    }
    const head = headOf(repository);
    this.head = head.startsWith("ref: ") ? head.slice("ref: ".length) : "HEAD";
    if (this.head === "HEAD") this.refs.set("HEAD", head);
  }

  /** The newest comes first. */
  get stashes(): Stash[] {
    this.#stashes ??= Array.from(
      this.#repository.git(["stash", "list", "--format=%H %gs"]).matchAll(/^(\w+) (.*)$/gm),
      ([, hash, subject = ""]) => ({ hash, subject }),
    );
    return this.#stashes;
  }

  refNamed(name: string): string | undefined {
    if (name === "HEAD" || name === "@") return this.head;
    if (/^(?:HEAD)?@\{u(?:pstream)?\}$/.test(name)) return this.upstreams.get(this.head);
    return ["", "refs/tags/", "refs/heads/", "refs/remotes/"]
      .map((start) => start + name)
      .find((ref) => this.refs.has(ref));
  }

  resolve(revision: string): Commit | undefined {
    const [, name = "", steps = ""] = /^(.*?)((?:~\d*|\^)*)$/s.exec(revision) ?? [];
    let back = [...steps.matchAll(/~\d*|\^/g)].reduce((sum, [step]) => sum + Number(step.slice(1) || 1), 0);
    let commit = this.refs.get(this.refNamed(name) ?? "");
    if (commit === undefined) return this.#hashOf(revision);
    for (; back > 0 && typeof commit === "object"; back--) commit = commit.parents[0];
    return back > 0 && commit ? this.#hashOf(`${commit}~${back}`) : commit;
  }

  /** Moves a ref, or deletes it, and says what only that ref led to. */
  move(ref: string, to: Commit | undefined, safer: string): Loss[] {
    const old = this.refs.get(ref);
    if (to === undefined) this.refs.delete(ref);
    else this.refs.set(ref, to);
    if (old === undefined || old === to) return [];

    const [dropped, kept] = [ancestryOf([old]), ancestryOf(this.refs.values())];
    const work = [...dropped.made].flatMap((commit) => (kept.made.has(commit) ? [] : commit.work));
    const subjects = dropped.hashes.every((hash) => kept.hashes.includes(hash))
      ? []
      : this.#log([...dropped.hashes, ...kept.hashes.map((hash) => `^${hash}`)]);
    if (subjects.length === 0 || dropped.hashes.every((hash) => this.#isMergedAsCopies(hash))) return [{ work, safer }];
    const quoted = listed(subjects.map((subject) => `"${clip(subject, MAX_SUBJECT_LENGTH)}"`));
    const does = `drop ${plural(subjects.length, "commit")} that only ${shortName(ref)} leads to: ${quoted}`;
    return [{ does, safer }, { work }];
  }

  #hashOf(revision: string): string | undefined {
    const options = ["--verify", "--quiet", "--end-of-options"];
    return this.#repository.tryGit(["rev-parse", ...options, `${revision}^{commit}`])?.trim();
  }

  #log(revisions: string[]): string[] {
    const options = ["--no-merges", "--no-show-signature", "--format=%s", "--stdin"];
    return this.#repository
      .git(["log", ...options], `${revisions.join("\n")}\n`)
      .split("\n")
      .slice(0, -1);
  }

  /** After a rebase or a squash merge, the same changes are in other commits. */
  #isMergedAsCopies(hash: string): boolean {
    const bases = ancestryOf([this.head, ...this.defaults].flatMap((ref) => this.refs.get(ref) ?? [])).hashes;
    return bases.some((base) => {
      const git = (...args: string[]): string | undefined => this.#repository.tryGit(args);
      if (git("rev-list", "--cherry-pick", "--right-only", "--no-merges", `${base}...${hash}`) === "") return true;
      const files =
        git("diff", "--name-only", "--no-renames", "-z", `${base}...${hash}`)?.split("\0").slice(0, -1) ?? [];
      if (files.length === 0 || files.length > MAX_COMPARED_FILES) return false;
      return git("--literal-pathspecs", "diff", "--name-only", base, hash, "--", ...files) === "";
    });
  }
}

/** What the HEAD file says: a hash, or `ref: ` and a name. */
export function headOf(repository: Repository): string {
  const text = readSmallFile(join(repository.folders.own, "HEAD"))?.trim() ?? "";
  // With refs in a reftable, the file is only a stand-in.
  if (!text.endsWith("/.invalid")) return text;
  const name = repository.tryGit(["symbolic-ref", "--quiet", "HEAD"]);
  return (name ? `ref: ${name}` : repository.git(["rev-parse", "HEAD"])).trim();
}

export const shortName = (ref: string): string => ref.replace(/^refs\/(?:heads|tags|remotes)\//, "");

function ancestryOf(tips: Iterable<Commit>): { hashes: string[]; made: Set<Exclude<Commit, string>> } {
  const all = new Set(tips);
  for (const commit of all) if (typeof commit === "object") for (const parent of commit.parents) all.add(parent);
  return {
    hashes: [...all].filter((commit) => typeof commit === "string"),
    made: new Set([...all].filter((commit) => typeof commit === "object")),
  };
}

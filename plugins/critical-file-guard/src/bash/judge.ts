import { basename, dirname, join, resolve, sep } from "node:path";
import { readSmallFile, statsOf } from "@capsule-hooks/files/internal";
import { gitFoldersOf } from "@capsule-hooks/git/internal";
import { isWithin, linkTarget, realPath } from "@capsule-hooks/paths/internal";
import type { Context } from "@capsule-hooks/sdk";
import { UNKNOWN } from "@capsule-hooks/shell";
import type { Access } from "@capsule-hooks/shell/internal";
import { AGENT_SETTINGS, isExample, isGitExcludeFile, type Policy, type Protected } from "../policy.ts";
import { isRebuilt, protectedUnder } from "../survey.ts";
import type { Verb, Violation } from "../verdict.ts";
import { isGitRunning } from "./routines.ts";

const WALK_LIMIT = 30_000;
const MAX_WALKED_FOLDERS = 200;

/** Folders whose lockfiles and repositories are leftovers, though a key in one may be the only copy. */
const WORK_FOLDER = /^\.?(?:build|out|tmp|temp|scratch)$/;

type Transfer = Extract<Access, { to: string }>;
export type FileAccess = Exclude<Access, { does: "run" }>;

/** Judges the accesses of one command line in order, keeping track of the files and links that it makes. */
export class Judge {
  readonly violations: Violation[] = [];
  /** The protected files that the line may change, and that need no notice afterwards. */
  readonly permitted = new Set<string>();
  readonly #created = new Set<string>();
  readonly #links = new Map<string, string>();
  /** By the copy that the line has made of a lockfile, that lockfile. */
  readonly #backups = new Map<string, string>();
  readonly #walked = new Map<string, Protected[]>();
  readonly #policy: Policy;
  readonly #env: Context["env"];

  constructor(policy: Policy, env: Context["env"]) {
    this.#policy = policy;
    this.#env = env;
  }

  judge(access: FileAccess, cwd: string): void {
    const path = this.#resolve(cwd, access.path);
    if ("to" in access) this.#transfer(access, path, cwd);
    else if (access.does === "change") this.#change(path, access.from, access.appends);
    else if (access.does === "delete") this.#remove(path, "delete", access.recursive, access.path.endsWith("/"));
    else this.#read(path);
  }

  /** Takes back those of the violations from this position on that pass the test. */
  excuse(from: number, isHarmless: (violation: Violation) => boolean): void {
    for (const violation of this.violations.splice(from))
      if (!isHarmless(violation)) this.violations.push(violation);
      else if (violation.verb !== "read") this.permitted.add(violation.path);
  }

  #resolve(cwd: string, path: string): string {
    if (path.startsWith("~/") && this.#policy.home) return join(this.#policy.home, path.slice(2));
    return resolve(cwd, path);
  }

  #find(path: string, followLink = true): Protected | undefined {
    const file = this.#policy.find((followLink && this.#links.get(path)) || path, followLink);
    return file && !this.#created.has(file.path) ? file : undefined;
  }

  #refuse(file: Protected, verb: Verb): void {
    this.violations.push({ ...file, verb });
  }

  #read(path: string): void {
    const file = this.#find(path) ?? this.#policy.folderKind(path);
    if (file?.kind === "secret") this.#refuse(file, "read");
  }

  #change(path: string, from?: "example" | "git" | "generator" | "copy", appends = false): void {
    this.#backups.delete(path);
    const file = this.#find(path);
    if (!file) return;
    const isNew = !file.path.includes(UNKNOWN) && !statsOf(file.path);
    const isScratch = this.#isScratch(file.path);
    const mayCreate =
      file.kind === "secret" ? from === "example" || from === "generator" : file.kind === "lockfile" && from === "copy";
    if (isNew && (isScratch || mayCreate)) this.#created.add(file.path);
    else if ((file.kind === "lockfile" && from === "git") || (appends && isGitExcludeFile(file)))
      this.permitted.add(file.path);
    else if (file.kind === "secret" || !isScratch) this.#refuse(file, "change");
  }

  #remove(path: string, verb: "delete" | "move", recursive = false, followLink = false): void {
    const file = this.#find(path, false);
    if (this.#isScratch(path)) {
      if (file?.kind === "secret" && statsOf(path)) this.#refuse(file, verb);
    } else if (file?.kind === "git" && path.endsWith(".lock")) {
      const worktree = file.path.slice(0, file.path.indexOf(`${sep}.git${sep}`));
      if (statsOf(path) && isGitRunning(worktree)) this.violations.push({ ...file, verb, isInUse: true });
    } else if (file) this.#refuse(file, verb);
    else if (recursive && (followLink || linkTarget(path) === undefined)) {
      const onlySecrets = WORK_FOLDER.test(basename(path));
      for (const inside of this.#inside(realPath(path))) {
        const travelsWell = verb === "move" && (inside.kind === "lockfile" || inside.kind === "git");
        if (inside.kind === "secret" || !(onlySecrets || travelsWell)) this.#refuse(inside, verb);
        else this.permitted.add(inside.path);
      }
    }
  }

  #inside(folder: string): Protected[] {
    if (isRebuilt(folder) || (this.#walked.size >= MAX_WALKED_FOLDERS && !this.#walked.has(folder))) return [];
    const named = this.#policy.folderKind(folder);
    if (!statsOf(folder)?.isDirectory()) return named ? [named] : [];
    const found = this.#walked.get(folder) ?? protectedUnder(folder, this.#policy, WALK_LIMIT);
    this.#walked.set(folder, found);
    return found.length === 0 && named ? [named] : found;
  }

  #transfer({ does, path: given, to, keepsExisting }: Transfer, source: string, cwd: string): void {
    const named = this.#resolve(cwd, to);
    const intoFolder = to.endsWith("/") || statsOf(named)?.isDirectory() || AGENT_SETTINGS.has(basename(named));
    const target = intoFolder ? join(named, basename(given)) : named;
    if (keepsExisting && statsOf(target)) return;
    if (does === "link") {
      const pointsAt = resolve(dirname(target), given);
      this.#change(target, isExample(given) || this.#find(pointsAt)?.kind === "secret" ? "example" : undefined);
      this.#created.delete(target);
      this.#links.set(target, pointsAt);
      return;
    }
    // A new worktree takes its `.env` from another. Under the same name, the copy is as well protected.
    const isTwin = basename(source) === basename(target) && basename(target).startsWith(".env");
    if (
      does === "copy" &&
      isTwin &&
      this.#policy.kindOf(target) === "secret" &&
      !this.#isTemporaryFolder(dirname(target))
    ) {
      const there = statsOf(target) && (readSmallFile(target) ?? "");
      if (there === undefined || there === readSmallFile(source)) return void this.permitted.add(target);
    }
    if (this.#backups.get(source) === target) return void this.permitted.add(target);
    if (does === "move") this.#remove(source, "move", true);
    else this.#read(source);
    if (!statsOf(source)?.isDirectory()) this.#change(target, isExample(source) ? "example" : "copy");
    else if (!keepsExisting && statsOf(target)) {
      const landing = this.#inside(source).map(({ path }) => join(target, path.slice(source.length)));
      for (const path of landing) if (statsOf(path) && !this.#isScratch(path)) this.#change(path);
    }
    if (this.#policy.kindOf(source) === "lockfile") this.#backups.set(target, source);
  }

  /** In a temporary folder, and neither in the project, its repository or the home folder nor above them. */
  #isScratch(path: string): boolean {
    const real = realPath(path);
    const kept = [this.#policy.root, realPath(this.#policy.home ?? this.#policy.root)];
    if (kept.some((folder) => isWithin(folder, real) || isWithin(real, folder))) return false;
    const temporary = this.#temporaryFolders().filter((folder) => real.startsWith(folder + sep));
    // The project may be a subfolder of its repository.
    const top = temporary.length > 0 ? gitFoldersOf(this.#policy.root)?.top : undefined;
    const isInRepository = (folder: string): boolean => !!top && isWithin(top, real) && !isWithin(top, folder);
    return temporary.some((folder) => !isInRepository(folder));
  }

  #isTemporaryFolder(path: string): boolean {
    return this.#temporaryFolders().includes(realPath(path));
  }

  #temporaryFolders(): string[] {
    const given = [this.#env.TMPDIR, this.#env.TEMP, "/tmp", "/var/tmp"];
    return given.flatMap((folder) => (folder ? realPath(resolve(folder)) : []));
  }
}

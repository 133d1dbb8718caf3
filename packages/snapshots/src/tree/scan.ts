// Brings a tree's entries up to date with the disk. It reads no file: those whose bytes are unknown are left waiting.
import { readdirSync, readlinkSync, type Stats } from "node:fs";
import { dirname, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isRacy, orNothing, ownStatsOf } from "@capsule-hooks/files/internal";
import type { Watch } from "@capsule-hooks/files/internal/watch";
import type { Project } from "../project.ts";
import { type Entry, hasStamp, isBelowAny, isFolder, isSameType } from "./entry.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import { foldersAt, type Listing, listTracked, readHead, readIgnoreSettings, type Tracked } from "./repository.ts";
import type { Tree } from "./tree.ts";

export interface ScanOptions {
  /** Only these have changed. Without them, everything is looked at. */
  paths?: Iterable<string>;
  /**
   * Judges every path by the ignore rules anew. Otherwise a path stays what it was, so that a command which changes
   * the rules does not seem to have made or removed the files that they name.
   */
  rejudge: boolean;
  deadline: number;
  watch: Watch | undefined;
}

export class TreeTooLarge extends Error {}

/** The repository that a folder belongs to. It has a listing if its HEAD is new to the tree. */
interface Scope {
  top: string;
  listing?: Listing;
}

const NOTHING_TRACKED: Listing = { files: new Map(), folders: new Set() };
/** A resident host answers other calls during a long walk. */
const YIELD_EVERY_MS = 20;

/** A path's entry, as far as its stats tell. A file is left waiting for its content. */
export function describe(project: Project, path: string, stats: Stats): Entry {
  const { mode, size, ino, ctimeMs: ctime, mtimeMs: mtime } = stats;
  const entry: Entry = { mode, size, ino, ctime, mtime };
  if (isRacy(ctime)) entry.isRacy = true;
  if (path.endsWith(`${sep}.git`)) entry.skipped = "repository";
  else if (stats.isSymbolicLink()) {
    entry.target = orNothing(() => readlinkSync(path));
    if (entry.target === undefined || entry.target.includes("\uFFFD")) entry.skipped = "unreadable";
  } else if (stats.isFile()) {
    entry.skipped = project.isSecret(path) ? "secret" : size > project.limits.maxFileBytes ? "too-large" : "limit";
    if (stats.nlink > 1) entry.isHardLinked = true;
  } else if (!stats.isDirectory()) entry.skipped = "unreadable";
  return entry;
}

/** Gives the files that git says are unchanged. They stay waiting until it is proven that their blobs can stand in. */
export async function scan(project: Project, tree: Tree, options: ScanOptions): Promise<string[]> {
  const { paths, rejudge, watch } = options;
  let { deadline } = options;
  let yieldedAt = Date.now();
  const rules = new IgnoreRules(tree);
  const offered: string[] = [];
  const seen = new Set<string>();
  /** Below these, whatever was not seen is gone. */
  const walked = new Set<string>();

  function set(path: string, entry: Entry | undefined): void {
    if (!rejudge && path.endsWith(`${sep}.gitignore`)) tree.hasNewRules = true;
    if (!entry || entry.skipped || !isFolder(entry)) {
      watch?.remove(path);
      delete tree.repositories[path];
    }
    tree.set(path, entry);
  }

  async function enter(folder: string, outer: Scope): Promise<Scope> {
    const [folders, known] = [foldersAt(folder), tree.repositories[folder]];
    if (!folders) {
      delete tree.repositories[folder];
      return known ? { top: outer.top, listing: outer.listing ?? NOTHING_TRACKED } : outer;
    }
    const current = await readHead(project, folders, known);
    if (known && !rejudge && known.head.commit === current.head.commit) {
      tree.repositories[folder] = { ...known, ...current };
      return { top: folder };
    }
    const askedAt = Date.now();
    const [settings, listing] = await Promise.all([
      readIgnoreSettings(project, folders),
      listTracked(project, folders, current.head),
    ]);
    // Git has a time limit of its own, and a slow answer says nothing of the tree's size.
    deadline += folder === tree.root ? Date.now() - askedAt : 0;
    tree.repositories[folder] = { ...current, ...settings, gitFolder: folders.common };
    return { top: folder, listing };
  }

  async function walk(folder: string, outer: Scope): Promise<void> {
    if (seen.size > project.limits.maxFiles || Date.now() > deadline) throw new TreeTooLarge();
    if (Date.now() - yieldedAt > YIELD_EVERY_MS) yieldedAt = await setImmediate().then(Date.now);
    watch?.add(folder);
    const names = orNothing(() => readdirSync(folder));
    const mayBeRepository = names?.includes(".git") || folder in tree.repositories;
    const entry = tree.get(folder);
    if (entry && (!names || (mayBeRepository && isLinkedWorktree(folder))))
      return set(folder, { ...entry, skipped: names ? "outside" : "unreadable" });
    const scope = mayBeRepository ? await enter(folder, outer) : outer;
    for (const name of names ?? []) if (look(folder + sep + name, scope)) await walk(folder + sep + name, scope);
  }

  /** Says whether the path is a folder to go into. */
  function look(path: string, { top, listing }: Scope): boolean {
    if (project.stateFolders.includes(path)) return false;
    const stats = ownStatsOf(path);
    const old = tree.get(path);
    if (!stats) {
      // Node cannot spell a name that is not UTF-8.
      if (!path.includes("\uFFFD")) return false;
      if (!old) set(path, { mode: 0, size: 0, ino: 0, ctime: 0, mtime: 0, skipped: "unreadable" });
      seen.add(path);
      return false;
    }
    seen.add(path);
    const isDirectory = stats.isDirectory();
    const isUnchanged = old !== undefined && hasStamp(old, stats);
    if (isUnchanged && !old.isRacy && !isDirectory && !listing && !rejudge) return false;

    const tracked = listing?.files.get(path);
    const wasIgnored = old?.skipped === "ignored";
    const isJudged = !rejudge && old !== undefined && (!wasIgnored || isSameType(old, stats));
    const isExempt = tracked !== undefined || listing?.folders.has(path) || path.endsWith(`${sep}.git`);
    const isIgnored = !isExempt && (isJudged ? wasIgnored : rules.ignores(top, path, isDirectory));
    // A secret file is usually ignored too, and must still be known for what it is.
    if (isIgnored && !(stats.isFile() && project.isSecret(path))) {
      const { mode, size, ino, ctimeMs: ctime, mtimeMs: mtime } = stats;
      // Only its removal matters, so a log that grows costs nothing.
      const isKnown = wasIgnored && old.ino === ino && (isUnchanged || !path.endsWith(`${sep}.gitignore`));
      if (!isKnown) set(path, { mode, size, ino, ctime, mtime, skipped: "ignored" });
      return false;
    }

    const blob = listing ? tracked?.blob : old?.blob;
    if (isUnchanged && !old.isRacy && !isDirectory && !wasIgnored && old.blob === blob) return false;
    const entry = describe(project, path, stats);
    if (isDirectory) {
      if (!isUnchanged || old.isRacy || old.skipped !== entry.skipped) set(path, entry);
      return !entry.skipped;
    }
    // A file that was found to hold a secret does so under any name.
    if (old?.skipped === "secret" && old.ino === entry.ino) entry.skipped = "secret";
    if (blob) entry.blob = blob;
    if (blob && tracked && isAsIndexed(tracked, stats)) {
      const isOffered = entry.skipped === "limit" && !tracked.isFiltered;
      if (!isOffered || !tracked.isRacy) entry.match = "converted";
      if (isOffered && !tracked.isRacy) offered.push(path);
    } else if (isUnchanged && old.blob === blob && old.match === "converted") entry.match = old.match;
    if (isUnchanged) tree.set(path, entry);
    else set(path, entry);
    return false;
  }

  if (paths) {
    // A folder sorts before what it holds.
    for (const path of [...paths].sort()) {
      const parent = dirname(path);
      const folder = tree.get(parent);
      if (isBelowAny(path, walked)) continue;
      if (parent !== tree.root && (!folder || folder.skipped || !isFolder(folder))) continue;
      const [old, scope] = [tree.get(path), { top: tree.repositoryOf(path) ?? tree.root }];
      const isWalked = look(path, scope);
      if (old && !seen.has(path)) set(path, undefined);
      if (old && isFolder(old) && !old.skipped) walked.add(path);
      if (isWalked) await walk(path, scope);
    }
  } else {
    walked.add(tree.root);
    await walk(tree.root, { top: tree.root });
  }
  if (walked.size > 0)
    for (const path of tree.paths()) if (!seen.has(path) && (!paths || isBelowAny(path, walked))) set(path, undefined);
  if (rejudge) tree.hasNewRules = false;
  return offered;
}

/** It is a tree of its own, which is compared when a command runs in it. */
function isLinkedWorktree(folder: string): boolean {
  const folders = foldersAt(folder);
  return folders !== undefined && folders.own !== folders.common;
}

const isAsIndexed = ({ ctime, mtime, size }: Tracked, stats: Stats): boolean =>
  size === stats.size && Math.abs(ctime - stats.ctimeMs) < 0.01 && Math.abs(mtime - stats.mtimeMs) < 0.01;

import {
  chmodSync,
  chownSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Store } from "@capsule-hooks/sdk";
import { keyOf, readCurrent } from "../history/content.ts";
import type { Restore, Version } from "../history/model.ts";

// A restore's folder here holds each file's old and new content, and then a manifest. Only then is a file moved.
const STAGING = "restoring";
const MANIFEST = "manifest.json";

export interface Swap {
  path: string;
  current: Version;
  target: Version;
}

interface Manifest {
  version: 1;
  files: Restore["files"];
}

/** Prepares every file, and gives the function that moves them into place. Call both under the journal's lock. */
export function stage(store: Store, restore: Restore, swaps: Swap[]): () => void {
  const folder = store.directory(join(STAGING, restore.id));
  swaps.forEach(({ path, current, target }, index) => {
    writeLike(path, join(folder, `${index}.old`), current.bytes, current.mode);
    writeLike(path, join(folder, `${index}.new`), target.bytes, restore.files[index]?.after.mode);
  });
  const manifest: Manifest = { version: 1, files: restore.files };
  writeFileSync(join(folder, "manifest.new"), JSON.stringify(manifest), { flush: true });
  return () => {
    renameSync(join(folder, "manifest.new"), join(folder, MANIFEST));
    for (const [index, { path, target }] of swaps.entries()) {
      if (target.bytes) moveIntoPlace(join(folder, `${index}.new`), path);
      else rmSync(path, { force: true });
    }
  };
}

export const hasUnfinished = (store: Store): boolean =>
  existsSync(store.path(STAGING)) && readdirSync(store.path(STAGING)).length > 0;

/** Empties the staging folder, rolling back each restore that was not recorded. True if that changed a file. */
export function settleUnfinished(store: Store, isRecorded: (id: string) => boolean): boolean {
  let changed = false;
  for (const id of readdirSync(store.path(STAGING))) {
    const folder = join(store.path(STAGING), id);
    if (!isRecorded(id) && existsSync(join(folder, MANIFEST))) changed = rollBack(folder) || changed;
    rmSync(folder, { recursive: true, force: true });
  }
  return changed;
}

function rollBack(folder: string): boolean {
  const { files }: Manifest = JSON.parse(readFileSync(join(folder, MANIFEST), "utf8"));
  let changed = false;
  for (const [index, { path, before, after }] of files.entries()) {
    if (existsSync(besideOf(path))) rmSync(besideOf(path));
    const [current, old] = [readCurrent(path), join(folder, `${index}.old`)];
    // A file that was not reached, or that somebody has edited since, stays as it is.
    if (!current || keyOf(current.bytes) !== after.key) continue;
    if (before.key === null) rmSync(path, { force: true });
    else if (existsSync(old)) moveIntoPlace(old, path);
    changed = true;
  }
  return changed;
}

function writeLike(model: string, file: string, bytes: Buffer | null, mode: number | undefined): void {
  if (!bytes) return;
  writeFileSync(file, bytes, { flush: true });
  copyOwner(model, file);
  if (mode !== undefined) chmodSync(file, mode);
}

function copyOwner(from: string, to: string): void {
  try {
    const { uid, gid } = statSync(from);
    chownSync(to, uid, gid);
  } catch {
    // There is no file yet, or only root could give it away: it is this user's, as after any editor's save.
  }
}

const besideOf = (path: string): string => join(dirname(path), `.${basename(path).slice(0, 50)}.cg-restoring`);

function moveIntoPlace(file: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  try {
    renameSync(file, path);
  } catch (error) {
    // Only a rename is atomic, and it cannot cross file systems.
    if ((error as NodeJS.ErrnoException).code !== "EXDEV") throw error;
    copyFileSync(file, besideOf(path));
    copyOwner(file, besideOf(path));
    renameSync(besideOf(path), path);
  }
}

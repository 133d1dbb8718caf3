import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { UserError } from "@capsule-hooks/sdk";

const TAKE_OVER_MS = 1000;
const AWAITING = "awaiting";

export function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** Differs once the file has been deleted or replaced. */
export function identityOf(file: string): string | undefined {
  const ino = statSync(file, { throwIfNoEntry: false })?.ino;
  // Only some systems need the slower, exact form.
  const isRounded = ino !== undefined && !Number.isSafeInteger(ino);
  return (isRounded ? statSync(file, { bigint: true, throwIfNoEntry: false })?.ino : ino)?.toString();
}

/** SQLite would make the file readable by all. Its side files take this one's mode. */
export function createPrivately(file: string): void {
  try {
    writeFileSync(file, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if (!existsSync(file)) throw error;
  }
}

const asideFolderOf = (file: string, identity: string | undefined): string => `${file}.damaged-${identity}`;

/** Damage was found while the file could not be moved. The next process moves it, before it opens it. */
export function isAwaitingSetAside(file: string): boolean {
  const folder = asideFolderOf(file, identityOf(file));
  return existsSync(join(folder, AWAITING));
}

/**
 * Moves a damaged database into a folder of its own, and returns the folder. Of the processes that find the damage
 * at once, the one that makes the folder does the moving, so that none moves the healthy file that follows.
 */
export function setAside(file: string, identity: string): string | undefined {
  const folder = asideFolderOf(file, identity);
  const isStillThere = (): boolean => identityOf(file) === identity;
  if (!isStillThere()) return undefined;
  try {
    mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    if (!existsSync(folder)) throw error;
    for (let waited = 0; waited < TAKE_OVER_MS && isStillThere() && !isAwaitingSetAside(file); waited += 10) pause(10);
  }
  if (!isStillThere()) return undefined;
  try {
    for (const part of [`${file}-wal`, `${file}-shm`, file]) {
      if (existsSync(part)) renameSync(part, join(folder, basename(part)));
    }
  } catch (error) {
    // Windows moves no open file. Another process may have it, and libsql keeps it until its statements are collected.
    if (!["EBUSY", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    writeFileSync(join(folder, AWAITING), "");
    throw new UserError(`${file} is damaged and still open. It will be set aside once it is closed. Try again.`);
  }
  rmSync(join(folder, AWAITING), { force: true });
  return folder;
}

// To the readers here, a path that cannot be reached is a missing one, whatever the reason.
import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  type Dirent,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  unlinkSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname } from "node:path";

/** What a look at the disk gives, or nothing if it throws. */
export function orNothing<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** Of the file at the end of any symbolic links. */
export const statsOf = (path: string): Stats | undefined => orNothing(() => statSync(path, { throwIfNoEntry: false }));

/** Of a symbolic link itself, if the path is one. */
export const ownStatsOf = (path: string): Stats | undefined =>
  orNothing(() => lstatSync(path, { throwIfNoEntry: false }));

/** When the file was last written, in milliseconds. It is 0 for a missing file. */
export const modifiedAt = (path: string): number => statsOf(path)?.mtimeMs ?? 0;

/** A missing folder is empty. Unlike the others, this throws if it cannot read one, since callers delete by the list. */
export const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

export const entriesIn = (folder: string): Dirent[] =>
  orNothing(() => readdirSync(folder, { withFileTypes: true })) ?? [];

export const withoutBom = (text: string): string => (text.startsWith("\uFEFF") ? text.slice(1) : text);

/** UTF-8 without its byte order mark. Nothing for a larger file, or for a pipe or device, where a read could hang. */
export function readSmallFile(path: string, maxBytes: number = 1024 * 1024): string | undefined {
  const stats = statsOf(path);
  if (!stats?.isFile() || stats.size > maxBytes) return undefined;
  return orNothing(() => withoutBom(readFileSync(path, "utf8")));
}

/** Nothing for a file that is missing or damaged. The shape is not checked. */
export function readJson<Value>(path: string): Value | undefined {
  const text = readSmallFile(path, Number.POSITIVE_INFINITY);
  return text === undefined ? undefined : (orNothing(() => JSON.parse(text)) ?? undefined);
}

/** Whether the file could be written or made. In a sandbox, what lies outside the session's folder cannot. */
export function isWritable(path: string): boolean {
  if (!existsSync(path) && dirname(path) !== path) return isWritable(dirname(path));
  return orNothing(() => accessSync(path, constants.W_OK) ?? true) ?? false;
}

export type StampField = "size" | "ctimeMs" | "mtimeMs" | "ino";

/**
 * A text that changes whenever the file does, and is empty for a missing file. Stamps are stored in users' state, so
 * neither the form nor a caller's fields may change: every file would seem to have been edited.
 */
export function stampOf(file: string | Stats | undefined, fields: readonly StampField[] = ["size", "ctimeMs"]): string {
  const stats = typeof file === "string" ? statsOf(file) : file;
  return stats ? fields.map((field) => stats[field]).join(":") : "";
}

/** Whether a file could change again and keep this time. Clocks tick every few milliseconds, or every other second. */
export const isRacy = (ctimeMs: number): boolean => Date.now() - ctimeMs < (ctimeMs % 1000 === 0 ? 2000 : 20);

/** How some files stood, for a process that asks again and again whether they have changed. */
export class Sightings {
  readonly #seen: { path: string; stats: Stats | undefined }[] = [];
  #hasRacy = false;

  /** Call it before the file is read, so that no change falls between the two. Says whether it is there. */
  add(path: string): boolean {
    const stats = statsOf(path);
    this.#seen.push({ path, stats });
    this.#hasRacy ||= stats !== undefined && isRacy(stats.ctimeMs);
    return stats !== undefined;
  }

  areCurrent(): boolean {
    if (this.#hasRacy) return false;
    for (const { path, stats } of this.#seen) {
      if (!stats && !existsSync(path)) continue;
      const now = statsOf(path);
      if (now?.ctimeMs !== stats?.ctimeMs || now?.size !== stats?.size || now?.ino !== stats?.ino) return false;
    }
    return true;
  }
}

export interface WriteOptions {
  /** Private to the user, unless given. `usual` is that of any new file, by the umask. */
  mode?: number | "usual";
  /** Where the content waits, on the same file system. By default `<file>.<pid>.tmp`. */
  draft?: string;
}

/**
 * Replaces a file of ours, so that a reader finds the old content or the new and never a part. It is for a hook's
 * path, where loading write-file-atomic would take longer than the work. Use that library elsewhere: it also syncs,
 * follows links and keeps the owner.
 */
export function writeWhole(file: string, content: string | Uint8Array, options: WriteOptions = {}): void {
  const { mode = 0o600, draft = `${file}.${process.pid}.tmp` } = options;
  try {
    writeFileSync(draft, content, mode === "usual" ? {} : { mode });
    // The umask may have taken some of it away.
    if (typeof options.mode === "number") chmodSync(draft, options.mode);
    renameSync(draft, file);
  } catch (error) {
    removeQuietly(draft);
    throw error;
  }
}

/** Adds to a log of ours in one write, which needs no lock. `appendFileSync` has more code to compile first. */
export function appendTo(file: string, text: string): void {
  const descriptor = openSync(file, "a", 0o600);
  try {
    const written = writeSync(descriptor, text);
    // On a full disk, it is the second write that fails.
    if (written < Buffer.byteLength(text)) writeFileSync(descriptor, Buffer.from(text).subarray(written));
  } finally {
    closeSync(descriptor);
  }
}

/** For a file or folder that is only stale if it stays. */
export function removeQuietly(path: string): void {
  try {
    // Most are files, and `rmSync` has code to load first.
    unlinkSync(path);
  } catch {
    orNothing(() => rmSync(path, { recursive: true, force: true }));
  }
}

/** What to do about a write that failed, as a sentence. */
export function adviceFor(error: unknown): string {
  const { code, path } = error as NodeJS.ErrnoException;
  if (path && (code === "ENOTDIR" || code === "EEXIST")) {
    let nearest = path;
    while (!ownStatsOf(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
    if (!statsOf(nearest)?.isDirectory()) return `${nearest} is a file, and a folder is needed there. Rename it.`;
  }
  return "Check that the disk has space and the folder is writable.";
}

/** Whether the process whose id a file of ours holds is still there. One of another user's has only got the same id. */
export const isRunning = (pid: number): boolean => pid > 0 && orNothing(() => process.kill(pid, 0)) === true;

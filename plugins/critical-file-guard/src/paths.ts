import {
  type Dirent,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";

const MAX_LINKS = 40;
const MAX_PATH_LENGTH = 4096;
const MAX_SMALL_FILE_BYTES = 1024 * 1024;

/** A path that cannot be reached is as good as missing: the tool call would fail on it too. */
function orNothing<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const stat = (path: string): Stats | undefined => orNothing(() => statSync(path, { throwIfNoEntry: false }));

export const entries = (folder: string): Dirent[] =>
  orNothing(() => readdirSync(folder, { withFileTypes: true })) ?? [];

export const linkTarget = (path: string): string | undefined =>
  orNothing(() => (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined));

export function readSmallFile(path: string): string | undefined {
  const stats = stat(path);
  if (!stats?.isFile() || stats.size > MAX_SMALL_FILE_BYTES) return undefined;
  return orNothing(() => readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
}

/** Where a path leads through symbolic links, also when the file at its end does not exist yet. */
export function realPath(path: string, links = 0): string {
  if (path.length > MAX_PATH_LENGTH) return path;
  const real = orNothing(() => realpathSync.native(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const folder = realPath(dirname(path), links);
  const target = links < MAX_LINKS ? linkTarget(path) : undefined;
  return target === undefined ? join(folder, basename(path)) : realPath(resolve(folder, target), links + 1);
}

export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

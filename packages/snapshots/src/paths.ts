import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

const MAX_LINKS = 40;

/** Where a write to this path lands, whether or not a file is there yet. */
export function physicalPath(path: string, links = 0): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
  }
  const inRealFolder = join(physicalPath(dirname(path), links), basename(path));
  try {
    const target = resolve(dirname(inRealFolder), readlinkSync(inRealFolder));
    return links < MAX_LINKS ? physicalPath(target, links + 1) : inRealFolder;
  } catch {
    return inRealFolder;
  }
}

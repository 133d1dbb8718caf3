import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** An absolute path as seen from the project's root, with forward slashes. Outside, it starts with `../`. */
export function projectPath(projectRoot: string, path: string): string {
  const direct = between(projectRoot, path);
  // One of the two may be spelled through a symbolic link, as `/tmp` is on macOS.
  return direct.startsWith("../") ? between(real(projectRoot), real(path)) : direct;
}

function between(from: string, to: string): string {
  const path = relative(from, to);
  // On Windows, no relative path leads to another drive.
  return `${isAbsolute(path) || path === ".." ? "../" : ""}${path.replaceAll(sep, "/")}`;
}

function real(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(real(dirname(path)), basename(path));
  }
}

import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, normalize, relative, resolve, sep } from "node:path";
import { orNothing, ownStatsOf } from "@capsule-hooks/files/internal";

export { isLendingFile, onlyLendHooks } from "./lending-settings.ts";
export { defaultShellArgv, posixShell } from "./posix-shell.ts";

const MAX_LINKS = 40;
const MAX_PATH_LENGTH = 4096;

/** Whether `normalize` would surely leave the path as it is: no step of it is empty, `.` or `..`. */
function isNormal(path: string): boolean {
  const steps = `/${path}/`;
  return sep === "/" && path !== "" && !path.includes("//") && !steps.includes("/./") && !steps.includes("/../");
}

/** As `normalize`. That goes through a path letter by letter, and a hook builds dozens of paths. */
export const normalized = (path: string): string => (isNormal(path) ? path : normalize(path));

/** As `join`, and as much quicker. */
export const under = (folder: string, steps: string): string =>
  folder && steps ? normalized(folder + sep + steps) : join(folder, steps);

/** As `resolve`, and as much quicker. */
export const resolved = (folder: string, path: string): string =>
  path[0] === sep && !path.endsWith(sep) && isNormal(path) ? path : resolve(folder, path);

/** What a symbolic link says. Nothing if the path is no link. */
export const linkTarget = (path: string): string | undefined =>
  ownStatsOf(path)?.isSymbolicLink() ? orNothing(() => readlinkSync(path)) : undefined;

/** Where a path leads through symbolic links, also when no file is there yet: where a write to it would land. */
export function realPath(path: string): string {
  // One count for the whole path, so that links which lead through each other cannot multiply the work.
  let links = 0;
  const follow = (from: string): string => {
    if (from.length > MAX_PATH_LENGTH) return from;
    const real = orNothing(() => realpathSync.native(from));
    if (real !== undefined || dirname(from) === from) return real ?? from;
    const folder = follow(dirname(from));
    const inRealFolder = join(folder, basename(from));
    const target = links < MAX_LINKS ? linkTarget(inRealFolder) : undefined;
    if (target === undefined) return inRealFolder;
    links++;
    return follow(resolve(folder, target));
  };
  return follow(path);
}

/** Whether the path is the folder or lies below it. It compares text, so both must be resolved in the same way. */
export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

/** A path from the project's root, with forward slashes, and `.` for the root itself. Nothing if it lies outside. */
export function pathInProject(projectRoot: string, path: string): string | undefined {
  const absolute = resolved(projectRoot, path);
  if (projectRoot && absolute.startsWith(projectRoot + sep))
    return absolute.slice(projectRoot.length + 1).replaceAll(sep, "/");
  // One of the two may be spelled through a symbolic link, as `/tmp` is on macOS.
  return stepsDown(projectRoot, absolute) ?? stepsDown(realPath(projectRoot), realPath(absolute));
}

/** How a file is named to people and in stored state: from the project's root, or absolute if it lies outside. */
export const projectPath = (projectRoot: string, path: string): string =>
  pathInProject(projectRoot, path) ?? resolve(projectRoot, path);

function stepsDown(folder: string, path: string): string | undefined {
  const steps = relative(folder, path);
  // On Windows, no relative path leads to another drive.
  if (steps === ".." || steps.startsWith(`..${sep}`) || isAbsolute(steps)) return undefined;
  return steps.replaceAll(sep, "/") || ".";
}

// A `find` names files as well as a glob does, so the ignored ones that it removes are kept too.
import { basename, resolve } from "node:path";
import { pathInProject } from "@capsule-hooks/paths/internal";
import type { RunAction } from "@capsule-hooks/sdk";
import { REBUILT_FOLDERS, rootsOfFind, selectedByFind } from "@capsule-hooks/shell/internal";

const MAX_FILES = 200;

const isPassedBy = (folder: string): boolean => basename(folder) === ".git" || REBUILT_FOLDERS.has(basename(folder));

/** The project's files that these calls of `find` select. Past a limit they are build output, and none is given. */
export function filesFoundBy(finds: readonly RunAction[], projectRoot: string): string[] {
  const found = finds.flatMap(({ args, cwd }) =>
    rootsOfFind(args).flatMap((shown) => {
      const path = resolve(cwd, shown);
      if (pathInProject(projectRoot, path) === undefined) return [];
      return selectedByFind(args, { shown, path }, isPassedBy);
    }),
  );
  const files = found.flatMap(({ path, isFolder }) => (isFolder ? [] : path));
  return files.length > MAX_FILES ? [] : files;
}

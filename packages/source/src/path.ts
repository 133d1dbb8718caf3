/** Splits a project-relative path, written with either kind of slash. The folders keep a slash at both ends. */
export function splitPath(path: string): { folders: string; name: string } {
  const slashed = `/${path.replaceAll("\\", "/")}`;
  const nameStart = slashed.lastIndexOf("/") + 1;
  return { folders: slashed.slice(0, nameStart), name: slashed.slice(nameStart) };
}

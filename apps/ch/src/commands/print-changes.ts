import type { FileChanges } from "../install/file-changes.ts";
import { paint, print } from "../terminal.ts";

/** Lists the changes to the user's own files, and says whether there are any. */
export function printChanges(files: FileChanges, ifNone: string, heading: string): boolean {
  const changes = files.list().filter(({ file }) => !file.startsWith(".claude/ch/"));
  if (changes.length === 0) print(ifNone);
  else print(heading, ...changes.map(({ action, file }) => `  ${paint("green", action.padEnd(6))} ${file}`));
  return changes.length > 0;
}

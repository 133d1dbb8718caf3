import { basename, resolve } from "node:path";
import { entriesIn } from "@capsule-hooks/files/internal";
import { runGitSync } from "@capsule-hooks/git/internal";
import { isLendingFile } from "@capsule-hooks/paths/internal";
import { type Command, splitArguments, UNKNOWN } from "@capsule-hooks/shell";
import { type Access, deletes, gitCall } from "@capsule-hooks/shell/internal";

const GIT_TIMEOUT_MS = 2000;
const MAX_GIT_OUTPUT_BYTES = 16 * 1024 * 1024;

/** What `git clean` would delete. Only git knows, so it is asked for a dry run. */
export function gitClean(command: Command, line: readonly Command[], env: NodeJS.ProcessEnv): Access[] {
  const { subcommand, args, folder } = gitCall(command);
  if (subcommand !== "clean") return [];
  const { operands, has, values } = splitArguments(args, "-e --exclude");
  if (has("-n --dry-run")) return [];
  if (!has("-x -X") && leavesNothingUntracked(line.slice(0, line.indexOf(command)), resolve(command.cwd, folder)))
    return [];
  const scope = [...["-d", "-x", "-X"].filter(has), ...values("-e --exclude").map((glob) => `--exclude=${glob}`)];
  const cwd = resolve(command.cwd, folder);
  const dryRun = askGit(["clean", "-n", ...scope, "--", ...operands], cwd, env);
  const paths = Array.from(dryRun.matchAll(/^Would remove (.+)$/gm), ([, path = ""]) => resolve(cwd, path));
  return deletes(
    paths.filter((path) => !isLendingFile(path) && !holdsOnlyWorkingFiles(path)),
    true,
  );
}

/** Whether these commands end with all of a folder's files added or stashed. A dry run cannot know that. */
function leavesNothingUntracked(earlier: readonly Command[], cwd: string): boolean {
  const last = earlier.findLast(
    (each) => each.program === "git" && !/^(?:commit|status)$/.test(gitCall(each).subcommand),
  );
  if (!last) return false;
  const { subcommand, args, folder } = gitCall(last);
  const { operands, has } = splitArguments(args, "-m --message");
  if (resolve(last.cwd, folder) !== cwd || has("-n --dry-run")) return false;
  if (subcommand === "stash") return has("-u --include-untracked") && operands.every((word) => word === "push");
  return (
    subcommand === "add" && !has("-u --update") && (operands.length > 0 ? operands.join() === "." : has("-A --all"))
  );
}

/** As in a project that is served by the user's own hooks, or by the client's plugin. */
const holdsOnlyWorkingFiles = (path: string): boolean =>
  basename(path) === ".claude" && entriesIn(path).every(({ name }) => name === "ch");

/** The output of a git command that changes nothing. It is empty if git fails or is missing. */
export function askGit(args: string[], cwd: string, env: NodeJS.ProcessEnv): string {
  if ([cwd, ...args].join().includes(UNKNOWN)) return "";
  return runGitSync(args, { cwd, env, timeoutMs: GIT_TIMEOUT_MS, maxBytes: MAX_GIT_OUTPUT_BYTES }).stdout.toString();
}

/** The files that `git add --force` would stage in spite of the ignore rules: those that it names, and those in its folders. */
export function forcedIntoGit(command: Command, env: NodeJS.ProcessEnv): string[] {
  const { subcommand, args, folder } = gitCall(command);
  const { operands, has } = splitArguments(args);
  if (!/^(?:add|stage)$/.test(subcommand) || !has("-f --force") || has("-n --dry-run -u --update")) return [];
  const cwd = resolve(command.cwd, folder);
  const ignored = askGit(
    ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", ...operands],
    cwd,
    env,
  );
  return [...operands, ...ignored.split("\0").filter(Boolean)].map((path) => resolve(cwd, path));
}

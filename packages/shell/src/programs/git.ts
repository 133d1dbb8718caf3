import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { type Arguments, splitArguments } from "../arguments.ts";
import { type Command, UNKNOWN } from "../types.ts";
import { type Access, changes, deletes, filesInPatch, ifPresent, type Reader, reads } from "./access.ts";

export interface GitCall {
  subcommand: string;
  args: string[];
  /** Where it acts, after `-C`, `--work-tree` and `--git-dir`: absolute, or relative to the command's folder. */
  folder: string;
  /** Those before the subcommand. */
  ownOptions: Omit<Arguments, "operands">;
}

/** Given only `--git-dir`, the others take the current folder for the working tree. */
const NEEDS_NO_FILES = /^(?:branch|tag|push|fetch|stash|reflog|update-ref|worktree|gc|prune)$/;

const follow = (from: string, to: string): string => (isAbsolute(to) ? to : join(from, to));

export function gitCall({
  args,
  cwd = ".",
  gitVariables,
}: Pick<Command, "args"> & Partial<Pick<Command, "cwd" | "gitVariables">>): GitCall {
  const { operands, has, values } = splitArguments(args, "-C -c --git-dir --work-tree --namespace", true);
  const [subcommand = "", ...rest] = operands;
  const start = values("-C").reduce(follow, ".");
  const gitDir = values("--git-dir").at(-1) ?? gitVariables?.gitDir;
  const owner = gitDir && basename(gitDir) === ".git" && NEEDS_NO_FILES.test(subcommand) ? dirname(gitDir) : undefined;
  const top = owner ?? values("--work-tree").at(-1) ?? gitVariables?.workTree;
  // From outside its working tree, git reads paths from the top.
  const isOutside =
    top && !top.includes(UNKNOWN) && !(resolve(cwd, start) + sep).startsWith(resolve(cwd, start, top) + sep);
  return { subcommand, args: rest, folder: isOutside ? follow(start, top) : start, ownOptions: { has, values } };
}

/** What the arguments of `git clean` select, as pathspecs. A pattern of `-e` spares its files at any depth. */
export function pathspecsOfClean(args: readonly string[]): string[] {
  const { operands, values } = splitArguments(args, "-e --exclude");
  const spared = values("-e --exclude").flatMap((glob) => [`:!${glob.replace(/^\//, "")}`, `:!*/${glob}`]);
  return [...(operands.length > 0 ? operands : ["."]), ...spared];
}

const VALUED = "-m -b -B -S -G -L -n -e -s --source --grep --author --format --pretty --output";
const SUMMARY = "--stat --numstat --shortstat --name-only --name-status --quiet --no-patch --summary --raw";

/** An operand may as well name a commit or a branch. */
export const git: Reader = (command) => {
  const isSure = /^(?:rm|mv|apply)$/.test(gitCall(command).subcommand);
  return isSure ? namedByGit(command) : ifPresent(namedByGit(command));
};

const namedByGit: Reader = (command) => {
  const { subcommand, args, folder } = gitCall(command);
  const { operands, has } = splitArguments(args, subcommand === "rm" || subcommand === "mv" ? "" : VALUED);
  const within = (path: string): string => (folder === "." ? path : resolve(command.cwd, folder, path));
  // `:!path` leaves a path out, and `HEAD:path` names one in a commit.
  const paths = operands
    .filter((path) => !/^:(?:[!^]|\(.*exclude)/.test(path))
    .map((path) => within(path.replace(/^[^:]*:(?:\d:)?/, "")));
  switch (subcommand) {
    case "show":
    case "diff":
    case "blame":
    case "annotate":
      return has(SUMMARY) || (subcommand === "show" && args.includes("-s")) ? [] : reads(paths);
    case "archive":
      return reads(paths);
    case "config":
      return reads(splitArguments(args, "-f --file").values("-f --file").map(within));
    case "apply":
      return has("--check --stat") ? [] : changes(filesInPatch(command.input ?? "").map(within));
    case "cat-file":
      return has("-e -s -t") ? [] : reads(paths);
    case "log":
    case "stash":
    case "whatchanged":
      return has("-p -u --patch") ? reads(paths) : [];
    case "checkout":
      return changes(paths);
    case "restore": {
      const { has: given } = splitArguments(args, "-s --source");
      return given("-S --staged") && !given("-W --worktree")
        ? []
        : changes(splitArguments(args, "-s --source").operands.map(within));
    }
    case "rm":
      return has("--cached -n --dry-run") ? [] : deletes(paths, has("-r"));
    case "mv":
      return paths.slice(0, -1).map((path): Access => ({ does: "move", path, to: paths.at(-1) ?? "" }));
    default:
      return [];
  }
};

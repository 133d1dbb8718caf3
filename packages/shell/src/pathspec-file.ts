import { gitCall } from "./programs/git.ts";
import { resolveFolder, type Scope } from "./scope.ts";
import { type Command, UNKNOWN } from "./types.ts";

const OPTION = "--pathspec-from-file";
const TAKES_IT = /^(?:add|commit|checkout|restore|reset|rm|stash)$/;

/** Git's arguments, followed by the paths that `--pathspec-from-file` gives it, as `xargs` would pass them. */
export function withListedPaths(git: Command, scope: Scope): string[] {
  const { args } = git;
  const at = args.findIndex((arg) => arg === OPTION || arg.startsWith(`${OPTION}=`));
  if (at < 0 || !TAKES_IT.test(gitCall(git).subcommand)) return args;
  const isApart = args[at] === OPTION;
  const file = (isApart ? args[at + 1] : args[at]?.slice(OPTION.length + 1)) ?? "";
  const redirected = git.redirects.findLast(({ mode }) => mode === "read");
  let list: string;
  if (file !== "-") list = listIn(resolveFolder(resolveFolder(git.cwd, gitCall(git).folder), file), git, scope);
  else list = redirected ? listIn(resolveFolder(redirected.cwd, redirected.path), git, scope) : scope.stdin();
  // A name in quotes has escapes in it.
  const paths = list.split(/\r?\n/).flatMap((name) => (name.startsWith('"') ? UNKNOWN : name || []));
  const own = args.toSpliced(at, isApart ? 2 : 1, `${OPTION}=${file}`).filter((arg) => arg !== "--");
  return [...own, "--", ...paths];
}

function listIn(path: string, git: Command, { line }: Scope): string {
  const isRewritten = line.commands.some(({ redirects }) =>
    redirects.some((each) => each.mode !== "read" && resolveFolder(each.cwd, each.path) === path),
  );
  const text = isRewritten ? undefined : line.disk?.output({ ...git, program: "cat", args: [path] });
  return text?.replaceAll("\0", "\n") ?? UNKNOWN;
}

// What a git alias stands for, so that `git nuke` is judged as the `git reset --hard` that it runs.
import { resolve } from "node:path";
import { runGitSync } from "@capsule-hooks/git/internal";
import type { Context } from "@capsule-hooks/sdk";
import { type Command, gitCall, words } from "@capsule-hooks/shell/internal";
import { shellQuote } from "@capsule-hooks/text/internal";

/** Git lets no alias hide a command of its own, so it is not asked about the usual ones. */
const OWN_COMMANDS = words(`add am apply bisect blame branch cat-file checkout checkout-index cherry-pick clean clone
commit config describe diff fetch filter-branch for-each-ref gc grep init log ls-files ls-remote ls-tree merge merge-base
mv notes prune pull push read-tree rebase reflog remote reset restore rev-list rev-parse revert rm shortlog show show-ref
stash status submodule switch symbolic-ref tag update-index update-ref worktree`);

const TIME_LIMIT_MS = 2000;

/** The command line that a call of git turns into. Nothing if its subcommand is no alias. */
export function expandAlias(command: Command, env: Context["env"]): string | undefined {
  const { subcommand, args, folder, ownOptions } = gitCall(command);
  if (!/^\w[\w-]*$/.test(subcommand) || OWN_COMMANDS.has(subcommand)) return undefined;
  const before = command.args.slice(0, command.args.length - args.length - 1);
  const given = ownOptions.values("-c");
  const { failure, stdout } = runGitSync(
    [...given.flatMap((setting) => ["-c", setting]), "config", "--get", `alias.${subcommand}`],
    { cwd: resolve(command.cwd, folder), env, timeoutMs: TIME_LIMIT_MS },
  );
  if (failure) return undefined;
  const meaning = stdout.toString().trim();
  const quoted = (list: readonly string[]): string => list.map(shellQuote).join(" ");
  if (!meaning.startsWith("!")) return `git ${quoted(before)} ${meaning} ${quoted(args)}`;
  return `cd ${shellQuote(folder)} && ${quoted(["sh", "-c", `${meaning.slice(1)} "$@"`, subcommand, ...args])}`;
}

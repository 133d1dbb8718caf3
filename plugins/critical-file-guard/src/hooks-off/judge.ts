// Git can take away the settings that start Capsule without naming them, and the hooks then stop at once.
import { resolve } from "node:path";
import { readSmallFile } from "@capsule-hooks/files/internal";
import type { Context } from "@capsule-hooks/sdk";
import { loadClient } from "@capsule-hooks/sdk/internal";
import { type Command, gitCall, isReadOnlyCommand, splitArguments, words } from "@capsule-hooks/shell/internal";
import type { Policy } from "../policy.ts";
import type { Violation } from "../verdict.ts";
import { Checkout } from "./checkout.ts";
import { CHANGES_FILES, PREPARES } from "./subcommands.ts";

/** Each takes a few runs of git. */
const MAX_COMMANDS = 20;

/** Of git's subcommands, and of the programs that only read, those for which a failure is an everyday result. */
const MAY_FAIL = words("pull push merge rebase cherry-pick revert apply am grep egrep rg diff cmp test [ false");

function mayFail(command: Command): boolean {
  if (command.program !== "git")
    return MAY_FAIL.has(command.program) || !isReadOnlyCommand({ ...command, redirects: [] });
  const { subcommand, args } = gitCall(command);
  return subcommand === "diff" ? splitArguments(args).has("--quiet --exit-code --check") : MAY_FAIL.has(subcommand);
}

interface Line {
  commands: readonly Command[];
  /** Those that run if one of them fails. */
  ifFails(command: Command): readonly Command[];
}

const gitIn = (commands: readonly Command[]): string =>
  JSON.stringify(commands.flatMap(({ program, args }) => (program === "git" ? [args] : [])));

/** The settings whose loss to a line's git commands would leave no hook of Capsule's. */
export async function settingsTakenByGit(
  { commands, ifFails }: Line,
  policy: Policy,
  ctx: Context,
): Promise<Violation[]> {
  if (!commands.some((each) => each.program === "git" && CHANGES_FILES.has(gitCall(each).subcommand))) return [];
  const client = await loadClient(ctx.client.name);
  const projectRoot = client.projectDir(ctx.env) ?? ctx.projectRoot;
  const footing = (await client.installer()).footing?.({ projectRoot, env: ctx.env });
  // Hooks in the user's own settings, or in the client's plugin, need none of the project's files.
  if (!footing?.holdsWith(readSmallFile) || footing.holdsWith(() => undefined)) return [];
  const top = Checkout.topOf(projectRoot, ctx.env);
  if (!top) return [];

  const play = (steps: readonly Command[]): { taken: Violation[]; risks: Command[] } => {
    const checkout = new Checkout(top, footing.files, ctx.env);
    const before = new Map([...checkout.files].map(([path, { work }]) => [path, work]));
    const textOf = (path: string): string | undefined =>
      checkout.files.has(path) ? checkout.files.get(path)?.work : readSmallFile(path);
    const taken = (): Violation[] =>
      footing.holdsWith(textOf)
        ? []
        : [...before]
            .filter(([path, text]) => text !== textOf(path) && !policy.isExempt(path))
            .map(([path]) => ({ path, kind: "settings", verb: textOf(path) ? "change" : "delete", stopsHooks: true }));

    const risks: Command[] = [];
    let count = 0;
    let areAway = false;
    for (const command of steps) {
      if (areAway && risks.length < MAX_COMMANDS && mayFail(command)) risks.push(command);
      const { subcommand, args, folder } = gitCall(command);
      const run = command.program === "git" ? (CHANGES_FILES.get(subcommand) ?? PREPARES.get(subcommand)) : undefined;
      if (!run || args.includes("--help") || args.includes("-h") || count++ >= MAX_COMMANDS) continue;
      const cwd = resolve(command.cwd, folder);
      if (cwd === projectRoot || Checkout.topOf(cwd, ctx.env) === top) run(checkout, args, cwd);
      areAway = taken().length > 0;
    }
    return { taken: taken(), risks };
  };

  const { taken, risks } = play(commands);
  if (taken.length > 0) return taken;
  // A failure while the settings are away may skip the command that would bring them back.
  const ways = new Map(risks.map(ifFails).map((way) => [gitIn(way), way]));
  ways.delete(gitIn(commands));
  return [...ways.values()].flatMap((way) => play(way).taken);
}

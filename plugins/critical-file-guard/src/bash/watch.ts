import { join, resolve } from "node:path";
import { statsOf } from "@capsule-hooks/files/internal";
import { isWithin, realPath } from "@capsule-hooks/paths/internal";
import type { Context, ShellAction } from "@capsule-hooks/sdk";
import { type Command, UNKNOWN } from "@capsule-hooks/shell";
import { gitCall, isReadOnlyCommand, words } from "@capsule-hooks/shell/internal";
import { takeSnapshot } from "../changes.ts";
import type { Kind, Policy } from "../policy.ts";
import { filesIn, surveyOf } from "../survey.ts";

const MAX_WATCHED = 200;
const MAX_ARGUMENTS = 50;

/** Watched even while they are missing, since creating one grants powers. */
const SETTINGS = [
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".mcp.json",
  ".codex/hooks.json",
  ".codex/config.toml",
  ".gemini/settings.json",
];

const CHANGES_NOTHING =
  words(`ls cat head tail wc grep egrep rg echo printf cd pwd test [ true false : which type file stat
  du df date sleep diff tree basename dirname realpath cut tr jq mkdir touch chmod export set read ps whoami uname`);

const JUDGED_IN_FULL = words("sed sort uniq nl");

const PACKAGE_MANAGERS =
  words(`npm pnpm yarn bun deno corepack cargo go poetry uv pdm pipenv pip pip3 pixi conda-lock rye
  bundle bundler composer mix nix flutter dart pod swift dotnet gradle gradlew terraform tofu helm lerna rush ncu`);

const GIT_READS = words("status diff log show blame grep ls-files rev-parse describe shortlog cat-file");
const GIT_WRITES_FILES =
  words(`checkout switch restore reset pull merge rebase stash cherry-pick revert apply am rm mv clean
  bisect submodule worktree sparse-checkout`);

export const mayChangeWorkingTree = (command: Command): boolean =>
  command.program === "git" && GIT_WRITES_FILES.has(gitCall(command).subcommand);

interface Judged {
  commands: Command[];
  /** The files and folders whose change was allowed or put to the user. */
  expected: string[];
  policy: Policy;
}

/** Notes how the protected files stand, if the line runs anything that could change them unseen. */
export function watch(shell: ShellAction, { commands, expected, policy }: Judged, ctx: Context): void {
  const opaque = commands.filter(isOpaque);
  if (opaque.length === 0) return;
  const excused = new Set(commands.flatMap(excusedBy));
  const { root } = policy;
  const folders = new Set([root, realPath(shell.cwd), ...opaque.slice(0, 5).map(({ cwd }) => realPath(cwd))]);
  const named = opaque.flatMap(({ args, cwd }) => args.map((arg) => resolve(cwd, arg))).slice(0, MAX_ARGUMENTS);
  const candidates = new Set([
    ...SETTINGS.map((name) => join(root, name)),
    ...["config", "HEAD"].map((name) => join(root, ".git", name)),
    ...[...folders].flatMap(filesIn),
    ...named.filter((path) => policy.kindOf(path) && statsOf(path)?.isFile()).map((path) => realPath(path)),
    ...surveyOf(policy, ctx).paths,
    ...filesIn(join(root, ".git", "hooks")).filter((path) => !path.endsWith(".sample")),
  ]);
  const files = [...candidates].filter((path) => {
    const kind = policy.kindOf(path);
    return kind && !excused.has(kind) && !expected.some((folder) => isWithin(folder, path));
  });
  const operands = opaque
    .flatMap(plainOperands)
    .slice(0, MAX_ARGUMENTS)
    .map((path) => policy.find(path));
  const handedOver = new Set(operands.flatMap((file) => (file?.kind === "secret" ? file.path : [])));
  const watched = files
    .slice(0, MAX_WATCHED)
    .map((path) => ({ path, shown: policy.display(path), isHandedOver: handedOver.has(path) }));
  takeSnapshot(shell.event, watched, ctx);
}

/** It spares most lines the look for a snapshot, and errs towards yes. */
export const mayBeWatched = ({ readOnly, sameCall }: ShellAction<"after">): boolean =>
  !readOnly || sameCall.some((each) => each.kind === "run" && isUnfamiliar(each.program));

const isUnfamiliar = (program: string): boolean => program !== "git" && !CHANGES_NOTHING.has(program);

/** A file that is sourced or follows an option, as in `--env-file .env`, is there to be used and not shown. */
function plainOperands({ program, args, cwd }: Command): string[] {
  if (program === "source" || program === ".") return [];
  return args
    .filter((arg, at) => !arg.startsWith("-") && !args[at - 1]?.startsWith("-"))
    .map((arg) => resolve(cwd, arg));
}

function isOpaque(command: Command): boolean {
  const { program, args, redirects } = command;
  if (redirects.some(({ mode, path }) => mode !== "read" && path.includes(UNKNOWN))) return true;
  if (JUDGED_IN_FULL.has(program)) return args.some((arg) => arg.includes(UNKNOWN));
  // What it starts is a command of its own.
  if (program === "find") return !isReadOnlyCommand(command);
  return isUnfamiliar(program);
}

/** The kinds of file that it is this command's job to change. */
function excusedBy(command: Command): Kind[] {
  if (command.program === "git") {
    const { subcommand } = gitCall(command);
    if (GIT_WRITES_FILES.has(subcommand)) return ["git", "lockfile", "readOnly", "settings", "ask"];
    return GIT_READS.has(subcommand) ? [] : ["git"];
  }
  if (command.program === "gh") return ["git", "lockfile"];
  const { program, wrappers, args } = command;
  const module = args[0] === "-m" ? args.slice(1, 2) : [];
  // Installing also sets up git hooks.
  return [program, ...wrappers, ...module].some((name) => PACKAGE_MANAGERS.has(name)) ? ["lockfile", "git"] : [];
}

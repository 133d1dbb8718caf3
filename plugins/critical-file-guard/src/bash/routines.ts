// Everyday commands that touch a protected file and do it no harm.
import { basename } from "node:path";
import { namesIn, readSmallFile } from "@capsule-hooks/files/internal";
import { isWithin, linkTarget } from "@capsule-hooks/paths/internal";
import { parseCommandLine } from "@capsule-hooks/shell";
import { type Command, relayedBy, splitArguments, words } from "@capsule-hooks/shell/internal";

const NODE = /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?|deno\.lock)$/;
const PYTHON = /^(?:poetry\.lock|uv\.lock|pdm\.lock|pipfile\.lock|pylock\.toml)$/;

/** The lockfiles that a program writes anew, and the subcommands with which it does. `-` stands for none. */
const INSTALLERS: Readonly<Record<string, [lockfiles: RegExp, subcommands: string]>> = {
  npm: [NODE, "install i add update up"],
  pnpm: [NODE, "install i add update up"],
  yarn: [NODE, "- install add upgrade up"],
  bun: [NODE, "install i add update"],
  deno: [NODE, "install cache"],
  cargo: [/^cargo\.lock$/, "generate-lockfile update add build b check c clippy fetch run r test t tree"],
  go: [/^go\.(?:work\.)?sum$/, "mod get work"],
  poetry: [PYTHON, "lock install add update"],
  uv: [PYTHON, "lock sync add"],
  pdm: [PYTHON, "lock install add update"],
  pipenv: [PYTHON, "lock install update"],
  pixi: [/^pixi\.lock$/, "install lock update"],
  bundle: [/^gemfile\.lock$/, "- install lock update"],
  composer: [/^composer\.lock$/, "install update"],
  mix: [/^mix\.lock$/, "deps.get deps.update"],
  nix: [/^flake\.lock$/, "flake"],
  flutter: [/^pubspec\.lock$/, "pub"],
  dart: [/^pubspec\.lock$/, "pub"],
  pod: [/^podfile\.lock$/, "install update"],
  swift: [/^package\.resolved$/, "package build"],
  dotnet: [/^packages\.lock\.json$/, "restore"],
  helm: [/^chart\.lock$/, "dependency dep"],
  terraform: [/^\.terraform\.lock\.hcl$/, "init"],
  tofu: [/^\.terraform\.lock\.hcl$/, "init"],
};

const WRITES_NO_LOCKFILE = `-g --global --frozen-lockfile --immutable --frozen --locked --no-package-lock --no-lockfile --dry-run -v --version --help`;

const VALUED = "-C --dir --directory --prefix --cwd --project -F --filter --workspace --loglevel --registry --cache";

/** A container that has folders mounted may well have the project's. */
function withWhatItStarts(command: Command): Command[] {
  const [option, module = "", ...rest] = command.args;
  if (command.program.startsWith("python") && option === "-m") return [{ ...command, program: module, args: rest }];
  const relayed = relayedBy(command);
  const seesFiles = relayed?.where === (/^(?:docker|podman)/.test(command.program) ? "elsewhere" : "here");
  return [command, ...(relayed && seesFiles ? parseCommandLine(relayed.line) : [])];
}

/** Whether one of these commands makes a lockfile of this kind again. */
export function reinstalls(lockfile: string, later: readonly Command[]): boolean {
  return later.flatMap(withWhatItStarts).some(({ program, args }) => {
    const [lockfiles, subcommands = ""] = (Object.hasOwn(INSTALLERS, program) && INSTALLERS[program]) || [];
    if (!lockfiles?.test(basename(lockfile).toLowerCase())) return false;
    const { operands, has } = splitArguments(args, VALUED);
    // In `cargo +nightly build`, the first word names a toolchain.
    return words(subcommands).has(operands.find((word) => !word.startsWith("+")) ?? "-") && !has(WRITES_NO_LOCKFILE);
  });
}

/** These may run for hours, and hold no lock. */
const IDLE_GIT = /\b(?:fsmonitor--daemon|credential-cache|cat-file|log|show|blame|daemon)\b/;

/** Whether a git process may be holding a lock in this working tree. */
export function isGitRunning(worktree: string): boolean {
  if (process.platform !== "linux") {
    const [program, ...args] = process.platform === "win32" ? ["tasklist"] : ["ps", "-axo", "args="];
    const { stdout } = process.getBuiltinModule("node:child_process").spawnSync(program, args, { encoding: "utf8" });
    return (stdout ?? "").split("\n").some((line) => /^(?:\S*\/)?git(?:\.exe)?\s/.test(line) && !IDLE_GIT.test(line));
  }
  return namesIn("/proc").some((id) => {
    if (!/^\d+$/.test(id) || readSmallFile(`/proc/${id}/comm`) !== "git\n") return false;
    const subcommand = readSmallFile(`/proc/${id}/cmdline`)?.split("\0").slice(1, 4).join(" ") ?? "";
    return isWithin(worktree, linkTarget(`/proc/${id}/cwd`) ?? "") && !IDLE_GIT.test(subcommand);
  });
}

const KEEPS_LINES = words("cat grep egrep sort uniq head tail");

/** Whether a command, or the pipe that it starts, prints of each `NAME=value` line only the name. */
export function showsOnlyNames(command: Command): boolean {
  for (let stage: Command | undefined = command; stage; stage = stage.pipedTo) {
    if (cutsValues(stage)) return true;
    const isDiverted = stage.redirects.some(({ mode, descriptor }) => mode !== "read" && descriptor === 1);
    if (isDiverted || !KEEPS_LINES.has(stage.program) || splitArguments(stage.args).has("-o -z")) return false;
  }
  return false;
}

function cutsValues({ program, args }: Command): boolean {
  if (program === "cut") {
    const { values, has } = splitArguments(args, "-d -f --delimiter --fields");
    const [delimiter, fields] = [values("-d --delimiter").join(), values("-f --fields").join()];
    return delimiter === "=" && fields === "1" && !has("--complement -z");
  }
  const { operands, values, has } = splitArguments(args, "-F -e");
  const script = has("-e") ? values("-e").join("\n") : (operands[0] ?? "");
  if (program === "awk")
    return values("-F").join() === "=" && /^(?:!?\/[^/]*\/|NF)?\s*\{\s*print \$1;?\s*\}$/.test(script);
  if (program === "sed") return !has("-i") && /^s([/|#])=\.[*+]\$?\1[^&\\/|#\n]*\1[gp]?$/.test(script);
  return /^e?grep$/.test(program) && has("-o") && /^\^(?:\[\^#?=#?\]|\[[\w-]+\]|\\w)+(?:\*|\\?\+)=?$/.test(script);
}

/** A line with no `=`, such as one of a key that spans several, would be printed whole. */
export const holdsOnlyAssignments = (path: string): boolean =>
  (readSmallFile(path) ?? "").split("\n").every((line) => /^\s*(?:#|$|(?:export )?[\w.-]+\s*=)/.test(line));

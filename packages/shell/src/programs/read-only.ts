// Which commands surely change no file. A program that is not listed here may change any.
import { splitArguments, words } from "../arguments.ts";
import { type Command, type ParsedLine, type Redirect, UNKNOWN } from "../types.ts";
import { gitCall } from "./git.ts";

const ALWAYS = words(`ls cat tac nl head tail wc grep egrep fgrep echo printf cd pushd popd pwd test [ true false :
  which type stat du df date sleep diff cmp comm basename dirname realpath readlink cut tr rev paste column fold od
  hexdump strings jq seq expr export unset set read exit ps pgrep whoami id uname hostname nproc env printenv md5sum
  sha1sum sha256sum shasum cksum Where-Object Get-Date Get-Command Get-Process Get-FileHash ConvertFrom-Json
  ConvertTo-Json Start-Sleep Write-Error Write-Warning`);

const HARMLESS_WRAPPERS = words("env command builtin timeout nice xargs find sh bash zsh dash eval pwsh powershell");

const GIT_READS = words(`status diff log show blame grep ls-files ls-tree rev-parse rev-list describe shortlog cat-file
  merge-base show-ref for-each-ref check-ignore diff-tree name-rev`);

/** An address, then a command that only prints or quits, or a substitution with no flag that writes or runs. */
const SED_STEP =
  /^\s*(?:(?:[\d$+~]+|\/(?:[^\\/]|\\.)*\/),?){0,2}!?\s*(?:[pdq=]?|s([/|#])(?:(?:(?!\1)[^\\]|\\.)*\1){2}[gpiI\d]*)\s*$/;
const MAX_SCRIPT_LENGTH = 500;

const lacks =
  (options: string) =>
  (args: string[]): boolean =>
    !splitArguments(args).has(options);

/** A string may hold a `;` or a `}`, so all that follows a `print` may be a part of it. */
function mayMakeAwkWrite(arg: string): boolean {
  const printAt = arg.search(/\bprintf?\b/);
  const mayRedirect = printAt >= 0 && /[>|]/.test(arg.slice(printAt));
  return mayRedirect || arg.includes(UNKNOWN) || /^-[^Fv]|system|getline|@(?:include|load)/.test(arg);
}

/** Unknown text may be any option, at the start of an argument or in an option's name. */
function mayBeAnyOption(arg: string): boolean {
  const at = arg.indexOf(UNKNOWN);
  return at === 0 || (at > 0 && arg.startsWith("-") && !arg.slice(0, at).includes("="));
}

/** As `diff.external=./fix` does. A switch or a number names none, and git starts a pager only on a terminal. */
const mayNameProgram = (setting: string): boolean =>
  !/^(?:(?:color|pager|log|status|grep|safe)\.|core\.pager=)|^[\w.]+(?:=(?:true|false|on|off|yes|no|\d*))?$/i.test(
    setting,
  );

function gitOnlyReads(all: string[]): boolean {
  const { subcommand, args, ownOptions } = gitCall({ args: all });
  if (ownOptions.has("--exec-path --config-env") || ownOptions.values("-c").some(mayNameProgram)) return false;
  if (subcommand === "branch" || subcommand === "remote")
    return args.every((arg) => /^(?:-[arv]+|--(?:all|list|show-current|verbose))$/.test(arg));
  if (subcommand === "grep" && splitArguments(args, "-e -f").has("-O")) return false;
  const reads = GIT_READS.has(subcommand) || (subcommand === "stash" && args[0] === "list");
  return reads && !args.some((arg) => /^--(?:output|ext-diff|open-files)/.test(arg));
}

/** Programs that change nothing unless they are told to. */
const BY_ARGUMENTS = new Map<string, (args: string[]) => boolean>([
  ["rg", lacks("--pre --hostname-bin")],
  ["sort", lacks("-o --output --compress-program")],
  ["bat", (args) => args[0] !== "cache" && lacks("--pager --generate-config-file")(args)],
  ["tree", lacks("-o -R")],
  ["file", lacks("-C --compile")],
  ["uniq", (args) => splitArguments(args, "-f -s -w").operands.length < 2],
  // What `-exec` starts is a command of its own.
  ["find", (args) => !args.some((arg) => /^-(?:delete|fprint|fls)/.test(arg))],
  ["awk", (args) => !args.some(mayMakeAwkWrite)],
  [
    "sed",
    (args) => {
      const { operands, has, values } = splitArguments(args, "-e --expression");
      const scripts = has("-e --expression") ? values("-e --expression") : operands.slice(0, 1);
      const isSimple = (script: string): boolean =>
        script.length < MAX_SCRIPT_LENGTH &&
        !script.includes(UNKNOWN) &&
        script.split(/[;\n]/).every((step) => SED_STEP.test(step));
      return !has("-i -I -f --file") && !args.some((arg) => arg.startsWith("--i")) && scripts.every(isSimple);
    },
  ],
  ["git", gitOnlyReads],
]);

/** `/dev/null`, a terminal or another descriptor. */
export const isDevice = (path: string): boolean =>
  /^\/dev\/(?:null|zero|std(?:in|out|err)|tty|fd\/\d+|u?random)$/.test(path);

const changesFile = ({ mode, path }: Redirect): boolean => mode !== "read" && !isDevice(path);

export function isReadOnlyCommand({ program, path, args, wrappers, redirects }: Command): boolean {
  // `./scripts/test` is not the shell's `test`.
  if (path && !/^(?:\/usr)?\/bin\/[^/]+$/.test(path)) return false;
  if (redirects.some(changesFile) || !wrappers.every((name) => HARMLESS_WRAPPERS.has(name))) return false;
  if (program === "" || ALWAYS.has(program)) return true;
  return !args.some(mayBeAnyOption) && BY_ARGUMENTS.get(program)?.(args) === true;
}

export const isReadOnly = ({ commands, hasErrors, altersPrograms }: ParsedLine): boolean =>
  !hasErrors && !altersPrograms && commands.every(isReadOnlyCommand);

const LISTERS = words("ls pwd echo which cd");

/** Whether a read-only command of plain words prints nothing but names and those words. */
export function onlyLists({ program, args, wrappers }: Command): boolean {
  if (wrappers.length > 0) return false;
  if (program === "find") return !args.includes("-files0-from");
  if (program !== "git") return LISTERS.has(program);
  // With `--verbose`, a status holds a diff.
  return args[0] === "branch" || (args[0] === "status" && !args.some((arg) => /^-(?:-|\w*)v/.test(arg)));
}

import { splitArguments, words } from "./arguments.ts";
import { outputOf } from "./output.ts";
import { withListedPaths } from "./pathspec-file.ts";
import { lookUp, type Outcome, resolveFolder, type Scope, subshell, unknownStream } from "./scope.ts";
import { type Command, UNKNOWN } from "./types.ts";
import { isAssignment, SHELLS, splitShellArguments, startsFindAction, unwrap } from "./wrappers.ts";

const OTHER_SHELL = /^(?:pwsh|powershell|cmd)$/i;
const XARGS_VALUED = "-a -d -E -I -J -L -n -P -s -j --arg-file --delimiter --max-args --max-procs --jobs";
const ALTER_PROGRAMS = [
  ...words(`PATH BASH_ENV ZDOTDIR LD_PRELOAD LD_LIBRARY_PATH LD_AUDIT DYLD_INSERT_LIBRARIES DYLD_LIBRARY_PATH
  RIPGREP_CONFIG_PATH BAT_CONFIG_PATH GIT_EXEC_PATH GIT_EXTERNAL_DIFF GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS
  GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM`),
];

/** Records the program that these words run, or the commands inside it if it only starts others. */
export function invoke(argv: string[], scope: Scope): Outcome {
  const { line, shell, wrappers } = scope;
  const [[path = ""], recorded] = [argv, line.commands.length];
  const outcome = line.budget.step(() => dispatch(argv, scope));
  // A project's own `./watch` was taken for the wrapper of that name, and may be any script.
  if (/^[^/]+\//.test(path) && line.commands.length === recorded) {
    const program = path.slice(path.lastIndexOf("/") + 1);
    line.commands.push({ program, path, args: [], wrappers, cwd: shell.cwd, redirects: [], captured: false });
  }
  return outcome;
}

function dispatch([path = "", ...args]: string[], scope: Scope): Outcome {
  const { shell, line } = scope;
  const program = path.slice(path.lastIndexOf("/") + 1).replace(/\.exe$|(?<=.)@[\w.^~-]+$/, "");
  const inside = (): Scope => ({ ...subshell(scope), wrappers: [...scope.wrappers, program] });
  line.altersPrograms ||= shell.variables.size > 0 && ALTER_PROGRAMS.some((name) => shell.variables.has(name));

  const body = shell.functions.get(path);
  if (body && !scope.calling.includes(path)) {
    const outer = shell.variables.get("@") ?? [UNKNOWN];
    shell.variables.set("@", args);
    const outcome = line.run(body, { ...scope, calling: [...scope.calling, path] });
    shell.variables.set("@", outer);
    return outcome;
  }
  if (program === "eval") return line.runSource(args.join(" "), scope);
  if (program === "trap" && args.length > 1) return line.runSource(args[0] ?? "", inside());
  if (program === "watch")
    return line.runSource(splitArguments(args, "-n --interval", true).operands.join(" "), inside());
  if (program === "xargs" || program === "parallel") return runForEachInput(args, inside());

  const ran = SHELLS.has(program) || program === "su" ? runShell(program, args, inside()) : undefined;
  if (ran) return ran;

  const launched = OTHER_SHELL.test(program) && line.readPowerShell?.(program.toLowerCase(), args, scope.stdin);
  if (launched) {
    const inner = { ...inside(), input: undefined, stdin: unknownStream };
    inner.shell.cwd = resolveFolder(shell.cwd, launched.folder ?? ".");
    return line.runSource(launched.bashLine, inner);
  }

  const wrapped = unwrap(program, args);
  if (wrapped) {
    const inner = program === "builtin" || program === "command" ? { ...inside(), shell } : inside();
    if (wrapped.subcommand) inner.wrapperCalls = [...(scope.wrapperCalls ?? []), `${program} ${wrapped.subcommand}`];
    if (wrapped.folder) inner.shell.cwd = resolveFolder(shell.cwd, wrapped.folder);
    if (wrapped.script !== undefined) return line.runSource(wrapped.script, inner);
    const start = wrapped.argv.findIndex((word) => !isAssignment(word));
    for (const [name = "", ...value] of wrapped.argv.slice(0, start).map((word) => word.split("=")))
      inner.shell.variables.set(name, [value.join("=")]);
    return invoke(wrapped.argv.slice(start), inner);
  }

  const { wrappers, redirects, input, captured } = scope;
  const command: Command = { program, args, wrappers, cwd: shell.cwd, redirects, input, captured };
  if (path.includes("/")) command.path = path;
  if (scope.wrapperCalls) command.wrapperCalls = scope.wrapperCalls;
  if (program === "git" && (shell.variables.has("GIT_DIR") || shell.variables.has("GIT_WORK_TREE"))) {
    const known = (name: string): string | undefined =>
      shell.variables.get(name)?.find((value) => value !== "" && !value.includes(UNKNOWN));
    command.gitVariables = { gitDir: known("GIT_DIR"), workTree: known("GIT_WORK_TREE") };
  }
  if (program === "git") command.args = withListedPaths(command, scope);
  const fails = line.commands.length === line.failing;
  line.commands.push(command);
  let output: string | undefined;
  const outcome: Outcome = { output: () => (output ??= line.budget.step(() => outputOf(command, scope))) };
  if (program === "find") runFindActions(args, outcome, inside());
  else if (program === "fd" || program === "fdfind") runFdAction(args, outcome, inside());
  else if (program === "test" || program === "[") outcome.succeeds = testFile(args, scope);
  else if (program === "ls" && args.length > 0)
    outcome.succeeds = testFile(["-e", ...splitArguments(args).operands], scope);
  else if (program === "echo") outcome.succeeds = redirects.length === 0 || undefined;
  else if (program === "exit") outcome.exits = wrappers.length === 0;
  else changeShell(command, scope);
  return fails ? { ...outcome, succeeds: false } : outcome;
}

function runShell(program: string, args: string[], scope: Scope): Outcome | undefined {
  if (program === "su") {
    const [script] = splitArguments(args, "-c --command").values("-c --command");
    return script === undefined ? undefined : scope.line.runSource(script, scope);
  }
  const { operands, has, values } = splitShellArguments(args);
  if (has("-n")) return undefined;
  if (has("--command")) return scope.line.runSource(values("--command").join("\n"), scope);
  if (has("-c")) {
    scope.shell.variables.set("0", operands.slice(1, 2)).set("@", operands.slice(2));
    return scope.line.runSource(operands[0] ?? "", scope);
  }
  const namesInput = operands[0] === "/dev/stdin";
  const script = operands.length === 0 || has("-s") || namesInput ? scope.stdin() : UNKNOWN;
  if (script.trim() === UNKNOWN) return undefined;
  scope.shell.variables.set("@", operands.slice(namesInput ? 1 : 0));
  return scope.line.runSource(script, { ...scope, input: undefined, stdin: unknownStream });
}

function runForEachInput(args: string[], scope: Scope): Outcome {
  const { operands, values, has } = splitArguments(args, XARGS_VALUED, true);
  const listAt = operands.indexOf(":::");
  const argv = listAt < 0 ? operands : operands.slice(0, listAt);
  const placeholder = values("-I -J")[0] ?? (argv.some((word) => word.includes("{}")) ? "{}" : undefined);
  const separator = placeholder || has("-0 --null -d --delimiter") ? "\n" : /\s+/;
  const items = listAt < 0 ? scope.stdin().split(separator).filter(Boolean) : operands.slice(listAt + 1);
  const [file] = values("-a --arg-file");
  const redirects = [...scope.redirects];
  if (file) redirects.push({ mode: "read", descriptor: 0, path: file, cwd: scope.shell.cwd });
  const inner = { ...scope, redirects, input: undefined, stdin: unknownStream };
  if (!placeholder) return invoke([...(argv.length > 0 ? argv : ["echo"]), ...items], inner);
  runForEach(argv, placeholder, items, inner);
  return { output: unknownStream };
}

function runFindActions(args: string[], found: Outcome, scope: Scope): void {
  let action: string[] | undefined;
  for (const arg of args) {
    if (action && (arg === ";" || (arg === "+" && action.at(-1) === "{}"))) {
      runForEach(action, "{}", found.output().split("\n").filter(Boolean), scope);
      action = undefined;
    } else if (action) action.push(arg);
    else if (startsFindAction(arg)) action = [];
  }
}

function runFdAction(args: string[], found: Outcome, scope: Scope): void {
  const start = args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  if (start < 0) return;
  const action = args.slice(start + 1, args.includes(";") ? args.indexOf(";") : undefined);
  const argv = action.some((word) => /\{[./]*\}/.test(word)) ? action : [...action, "{}"];
  runForEach(argv, "{}", found.output().split("\n").filter(Boolean), scope);
}

function runForEach(argv: string[], placeholder: string, items: string[], scope: Scope): void {
  const { budget } = scope.line;
  for (const item of items.length > 0 ? items : [UNKNOWN]) {
    const last = budget.runningLow;
    invoke(
      argv.map((word) => word.replaceAll(placeholder, () => budget.spend(last ? UNKNOWN : item))),
      scope,
    );
    if (last) return;
  }
}

/** Decides `[ -f file ]` and `[ ! -f file ]` for a file that is sure to exist. */
export function testFile(args: string[], { shell, line }: Scope): boolean | undefined {
  const negated = args[0] === "!";
  const [operator = "", path, ...rest] = args.slice(negated ? 1 : 0).filter((arg) => arg !== "]");
  if (!/^-[efrs]$/.test(operator) || path === undefined || rest.length > 0) return undefined;
  return line.disk?.surelyExists(resolveFolder(shell.cwd, path)) ? !negated : undefined;
}

function changeShell(command: Command, scope: Scope): void {
  const { program, args } = command;
  const { shell } = scope;
  if (program === "cd" || program === "pushd") {
    const [to = "~"] = splitArguments(args).operands;
    const target = to === "-" || to === "~" ? lookUp(to === "-" ? "OLDPWD" : "HOME", scope)?.[0] : to;
    if (program === "pushd") shell.folderStack.push(shell.cwd);
    shell.variables.set("OLDPWD", [shell.cwd]);
    shell.cwd = scope.line.budget.enter(resolveFolder(shell.cwd, target ?? UNKNOWN));
  } else if (program === "popd") shell.cwd = shell.folderStack.pop() ?? shell.cwd;
  else if (program === "set" && args[0] === "--") shell.variables.set("@", args.slice(1));
  else if (program === "shift") shell.variables.set("@", shell.variables.get("@")?.slice(1) ?? [UNKNOWN]);
  else if (program === "printf" && args[0] === "-v")
    shell.variables.set(args[1] ?? "", [outputOf({ ...command, args: args.slice(2) }, scope)]);
  else if (program === "unset") for (const name of args) shell.variables.set(name, [""]);
  else if (program === "source" || program === ".")
    for (const name of scope.line.disk?.variablesIn?.(resolveFolder(shell.cwd, args[0] ?? UNKNOWN)) ?? [])
      shell.variables.set(name, [UNKNOWN]);
  else if (program === "mapfile" || program === "readarray")
    shell.variables.set(args.at(-1) ?? "", scope.stdin().split("\n").filter(Boolean));
  else if (program === "read") {
    const names = splitArguments(args, "-d -n -p -t -u").operands;
    const value = names.length === 1 ? scope.stdin().split("\n", 1) : [UNKNOWN];
    for (const name of names) shell.variables.set(name, value);
  }
}

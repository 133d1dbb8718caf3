// The actions of a command line: its programs, and what their arguments and redirections say that they do to files.
import { basename, join, relative, resolve, sep } from "node:path";
import { namesIn, ownStatsOf, statsOf } from "@capsule-hooks/files/internal";
import type { ShellCall } from "@capsule-hooks/protocol/internal";
import type { CallOutcome } from "@capsule-hooks/sdk";
import {
  type Access,
  accessesOf,
  type Command,
  CommandLimitError,
  type Disk,
  fedTo,
  isReadOnly,
  onlyLists,
  type ParsedLine,
  parseLine,
  parsePlainLine,
  purposeOfReads,
  type Redirect,
  rootsOfFind,
  searchOf,
  splitArguments,
  textRedirectedBy,
  translatePowerShell,
  UNKNOWN,
} from "@capsule-hooks/shell/internal";
import type { Place } from "../context.ts";
import type { WorkedOut } from "./call-actions.ts";
import type { ActionData } from "./data.ts";
import { isUnknown, LineFiles, shown, shownPath } from "./line-files.ts";
import type { Foreseen, LinesUnderWay } from "./lines-under-way.ts";

/** How many times inline code may start a shell that runs inline code. */
const MAX_RELAYS = 3;
/** Between a file's change and the hook that follows the call. */
const HOOK_DELAY_MS = 5000;

type Ended = Pick<CallOutcome, "status"> & { tookMs: number | undefined };

export async function shellActions(
  call: ShellCall,
  place: Place,
  ended: Ended | undefined,
  underWay?: LinesUnderWay,
): Promise<WorkedOut> {
  const { commandLine, background } = call;
  try {
    if (!ended) {
      const foreseen = await foresee(call, place, false);
      underWay?.begin(call, foreseen);
      return { actions: [foreseen.whole, ...foreseen.files.actions] };
    }
    const { whole, line, files } = underWay?.end(call) ?? (await foresee(call, place, true));
    const isSure = place.replaying || (ended.status === "succeeded" && line.commands.length === 1);
    const since = ended.status === "succeeded" ? 0 : Date.now() - (ended.tookMs ?? 0) - HOOK_DELAY_MS;
    return { actions: [whole, ...files.asHappened({ isSure, since })] };
  } catch (error) {
    if (!(error instanceof CommandLimitError)) throw error;
    const known = { commandLine, bashLine: commandLine, cwd: call.cwd, background };
    const whole: ActionData = { kind: "shell", ...known, readOnly: false, onlyLists: false, unknown: ["actions"] };
    return { actions: [whole], refusal: error.message };
  }
}

async function foresee(call: ShellCall, place: Place, isOver: boolean): Promise<Foreseen> {
  const { commandLine, background } = call;
  const variable = (name: string): string | undefined => pathVariable(name, place.env);
  const parse = (source: string, cwd: string): Promise<ParsedLine> => parseLine(source, { cwd, variable, disk: DISK });
  let cwd = call.cwd;
  const bashLine = call.syntax === "powershell" ? await translatePowerShell(commandLine) : commandLine;
  const plain = parsePlainLine(bashLine, cwd);
  let line = plain ?? (await parse(bashLine, cwd));
  if (isOver && !place.replaying && !call.isStart) cwd = startOf(line, cwd);
  if (cwd !== call.cwd) line = await parse(bashLine, cwd);

  const files = new LineFiles(commandLine, place);
  const add = async ({ commands }: ParsedLine, relays: number): Promise<void> => {
    const redirected = textRedirectedBy(commands);
    for (const command of commands) {
      if (command.program) files.actions.push(runAction(command, commandLine));
      for (const relayed of addFilesOf(command, redirected, files))
        if (relays < MAX_RELAYS) await add(await parse(relayed, command.cwd), relays + 1);
    }
  };
  await add(line, 0);

  const readOnly = isReadOnly(line);
  const whole: ActionData<"shell"> = {
    kind: "shell",
    commandLine,
    bashLine,
    cwd: shownPath(cwd),
    readOnly,
    onlyLists: readOnly && plain !== undefined && line.commands.every(onlyLists),
    background: background || line.detaches,
    unknown: isUnknown(cwd) ? ["cwd"] : [],
  };
  return { whole, line, files, isPlain: plain !== undefined };
}

/** Any other variable may hold a secret, which would then stand in actions, and in what plugins say of them. */
function pathVariable(name: string, env: Place["env"]): string | undefined {
  const value = env[name];
  return name === "USER" || (typeof value === "string" && value.startsWith("/") && isPath(value)) ? value : undefined;
}

/** A key in Base64 may start with a slash too. */
const isPath = (value: string): boolean => !/[\s+=]/.test(value) || statsOf(value) !== undefined;

/** No folder is walked: what a listing would find is some unknown path under it. */
const DISK: Disk = {
  list: namesIn,
  surelyExists: () => false,
  output(command) {
    const search = searchOf(command);
    const listed = search && !search.printsLines ? search.operands : undefined;
    const roots = command.program === "find" ? rootsOfFind(command.args) : listed;
    if (command.program === "mktemp") return join("/tmp", UNKNOWN);
    return (
      roots
        ?.map((root) => `${statsOf(resolve(command.cwd, root))?.isFile() ? root : join(root, UNKNOWN)}\n`)
        .join("") || undefined
    );
  },
};

/** After a call, the request's folder is where the line left the shell. This takes its `cd` back. */
function startOf({ endCwd }: ParsedLine, cwd: string): string {
  const steps = isUnknown(endCwd) ? [] : relative(cwd, endCwd).split(sep).filter(Boolean);
  const down = steps.filter((step) => step !== "..");
  // The `cd` failed, or the client put the shell back.
  if (steps.length === 0 || !`${cwd}${sep}`.endsWith(["", ...down, ""].join(sep))) return cwd;
  return join(cwd, ...down.map(() => ".."), ...steps.slice(down.length).map(() => UNKNOWN));
}

function runAction({ program, args, cwd, wrappers }: Command, commandLine: string): ActionData {
  const parts = { program, args: args.join(""), cwd };
  return {
    kind: "run",
    commandLine,
    program: shown(program),
    args: args.map(shown),
    cwd: shownPath(cwd),
    wrappers,
    unknown: (["program", "args", "cwd"] as const).filter((part) => isUnknown(parts[part])),
  };
}

/** Returns the command lines that the program hands to a shell. */
function addFilesOf(command: Command, redirected: Map<Redirect, string | undefined>, files: LineFiles): string[] {
  const { program, args, cwd } = command;
  const search = searchOf(command);
  const purpose = purposeOfReads(command);
  for (const redirect of command.redirects) {
    const path = files.locate(redirect.cwd, redirect.path);
    if (redirect.mode === "read") files.read(path, purpose);
    // A block's redirection is opened once for all its commands.
    else if (redirected.has(redirect))
      files.write(path, { text: redirected.get(redirect), appends: redirect.mode === "append" });
    redirected.delete(redirect);
  }
  if (search) {
    const { operands, recursive, includes } = search;
    for (const path of operands.length === 0 && recursive ? ["."] : operands)
      files.read(files.locate(search.cwd, path), purpose, includes);
  } else if (program === "tee") {
    const { operands, has } = splitArguments(args);
    for (const path of operands)
      files.write(files.locate(cwd, path), { text: fedTo(command), appends: has("-a --append") });
  } else if (program === "mkdir") {
    for (const path of splitArguments(args, "-m").operands) files.newFolders.add(files.locate(cwd, path));
  } else if (program === "find" && args.includes("-delete")) {
    for (const root of rootsOfFind(args)) files.remove(files.locate(cwd, join(root, UNKNOWN)));
  } else return accessesOf(command).flatMap((access) => addAccess(access, cwd, purpose, files) ?? []);
  return [];
}

function addAccess(
  access: Access,
  cwd: string,
  purpose: ActionData<"read">["purpose"],
  files: LineFiles,
): string | undefined {
  if (access.does === "run") return access.line;
  if (access.path === "" || access.path === "-") return;
  const path = files.locate(cwd, access.path);
  if (access.isGuess && !ownStatsOf(path)) return;
  if ("to" in access) {
    const named = files.locate(cwd, access.to);
    const target = access.to.endsWith("/") || files.isFolder(named) ? join(named, basename(access.path)) : named;
    if (!(access.keepsExisting && ownStatsOf(target))) files.transfer(access.does, path, target);
  } else if (access.does === "delete") files.remove(path, access.recursive);
  else if (access.does === "change") files.write(path, { isPartial: access.isPartial });
  else if (access.does === "touch") files.write(path, { text: "", appends: true });
  else files.read(path, access.does === "load" ? "use" : purpose);
  return undefined;
}

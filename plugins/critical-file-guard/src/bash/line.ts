import { basename, resolve } from "node:path";
import { type Command, splitArguments, UNKNOWN } from "@capsule-hooks/shell";
import {
  type Access,
  accessesOf,
  changes,
  deletes,
  expandBraces,
  gitCall,
  printsEnvironment,
  reads,
  SHELLS,
  searchOf,
  words,
} from "@capsule-hooks/shell/internal";
import { isExample, type Policy } from "../policy.ts";
import type { ProjectDisk } from "./disk.ts";
import { folderDiff } from "./folder-diff.ts";

/** Programs that show nothing of what they are fed. */
const BLIND = words("wc md5sum md5 sha1sum sha256sum sha512sum shasum cksum ssh-add");
const TEXT_FILTERS = words("cat grep egrep sed awk cut tr sort head tail echo");
const HOUSEKEEPING = words("set cd pushd popd source . export unset echo printf true : ls pwd");

export interface Line {
  source: string;
  commands: Command[];
  policy: Policy;
  disk: ProjectDisk;
}

/** All that one command of a line does to files, through its arguments and its redirections. */
export function accessesIn(line: Line, command: Command): Access[] {
  const search = searchOf(command);
  const own = search
    ? searchAccesses(line, command)
    : [...contentAccesses(command), ...folderDiff(command, line.policy)];
  if (command.wrappers.some((name) => name.startsWith("dotenv")) && /^(?:env|printenv)$/.test(command.program))
    return reads([".env"]);
  if (command.program === "find" && command.args.includes("-delete"))
    return deletes(line.disk.find(command).split("\n").filter(Boolean));
  if (command.program === "tee") {
    const appends = splitArguments(command.args).has("-a --append");
    return own.map((access) =>
      access.does === "change" ? { ...access, appends, from: originOf(command, access.path) } : access,
    );
  }
  return own.filter((access) => access.does !== "load" || !onlyFeedsPrograms(line, command));
}

/** Whether what a command reads only becomes variables for a program, as in `export $(cat .env) && npm start`. */
export function onlySetsVariables(line: Line, command: Command): boolean {
  if (!command.captured) return false;
  const rest = line.commands.slice(line.commands.indexOf(command));
  const at = rest.findIndex(({ captured }) => !captured);
  const user = rest[at];
  const isPlain = ({ program, redirects }: Command): boolean =>
    TEXT_FILTERS.has(program) && redirects.every(({ mode, path }) => mode === "read" || path === "/dev/null");
  if (!user || !rest.slice(0, at).every(isPlain)) return false;
  if (/^(?:export|source|\.)$/.test(user.program)) return !listsVariables(user) && onlyFeedsPrograms(line, user);
  // In `env $(cat .env) npm start`, the parser takes the unknown words for the program.
  if (user.wrappers.at(-1) !== "env" || !user.program.includes(UNKNOWN)) return false;
  const [program = "env", ...args] = user.args;
  return !SHELLS.has(program) && !listsVariables({ ...user, program, args });
}

/** Of what changes no content, only a little matters to a protected file. */
function contentAccesses(command: Command): Access[] {
  const { program, args } = command;
  const { operands } = splitArguments(args, "-r");
  if (program === "touch" || program === "mkdir")
    return changes(operands.filter((path) => /(?:^|\/)\.git\/(?!(?:hooks|info)\/?$|info\/exclude$)/.test(path)));
  if (program !== "chmod") return accessesOf(command);
  // Tightening a key's mode or making a hook executable is routine. Opening a file to all, or locking it, is not.
  const [mode = "", ...files] = splitArguments(args).operands;
  return /^(?:0+|\d{2,3}[2367]|[ug]*[ao]\w*[+=]r?wx?)$/.test(mode) ? changes(files) : [];
}

export function redirectAccesses(command: Command): Access[] {
  const isBlind = BLIND.has(command.program) || searchOf(command)?.printsLines === false;
  return command.redirects.flatMap(({ mode, path: given, cwd }): Access[] => {
    const path = resolve(cwd, given);
    if (mode === "read") return isBlind ? [] : reads([path]);
    return [{ does: "change", path, from: originOf(command, path), appends: mode === "append" }];
  });
}

/** Where the text comes from that a command, or the pipe that ends in it, writes to a file. */
function originOf(command: Command, target: string): "example" | "git" | "generator" | undefined {
  for (let stage: Command | undefined = command; stage; stage = stage.pipedFrom) {
    const fed = stage.redirects.filter(({ mode }) => mode === "read").map(({ path }) => path);
    const isText = stage.program === "echo" || stage.program === "printf";
    if (!isText && [...stage.args, ...fed].some(isExample)) return "example";
    if (stage.program === "openssl") return "generator";
  }
  const shown = command.program === "tee" ? command.pipedFrom : command;
  if (shown?.program !== "git") return undefined;
  const { subcommand, args } = gitCall(shown);
  const restores = /^(?:show|cat-file)$/.test(subcommand) && args.some((arg) => arg.endsWith(basename(target)));
  return restores ? "git" : undefined;
}

/** A search of many files passes, since its output is filtered. One that is aimed at a secret does not. */
function searchAccesses({ source, policy, disk }: Line, command: Command): Access[] {
  const search = searchOf(command);
  if (!search?.printsLines) return [];
  const paths = search.operands.map((operand) => resolve(search.cwd, operand));
  const isWide = search.recursive && paths.some((path) => policy.kindOf(path) !== "secret");
  const aimedAt = paths.filter((path) => !disk.foundByChance.has(path) && (!isWide || source.includes(basename(path))));
  const narrowedTo = policy.selectsOnlySecrets(search.includes.flatMap(expandBraces))
    ? search.includes.slice(0, 1)
    : [];
  return reads([...aimedAt, ...search.patternFiles, ...narrowedTo.map((glob) => glob.replace(/\.?\*+$/, ""))]);
}

/** `source .env && npm start` is like `--env-file`, as long as nothing after it prints the variables. */
function onlyFeedsPrograms({ source, commands }: Line, load: Command): boolean {
  const later = commands.slice(commands.indexOf(load) + 1);
  const traces = commands.some(({ program, args }) => program === "set" && splitArguments(args).has("-x -v"));
  const usesVariables = /\$[{A-Za-z_]/.test(source);
  const shows = later.some((command) => listsVariables(command) || (usesVariables && printsUnknownText(command)));
  return !traces && !shows && later.some(({ program }) => !HOUSEKEEPING.has(program));
}

const printsUnknownText = ({ program, args, input = "" }: Command): boolean =>
  /^(?:echo|printf|cat|tee|base64|cut|rev)$/.test(program) && `${args.join("")}${input}`.includes(UNKNOWN);

function listsVariables(command: Command): boolean {
  const { program, args } = command;
  if (program === "env" || program === "printenv") return true;
  if (/^(?:set|export|declare|typeset)$/.test(program))
    return args.every((arg) => /^-[px]+$/.test(arg)) || args.includes("-p");
  if (program === "envsubst") return !command.redirects.some(({ descriptor }) => descriptor === 1);
  if (/^(?:g?awk|jq)$/.test(program)) return args.some((arg) => /ENVIRON|\$ENV|^env\b/.test(arg));
  return printsEnvironment(command);
}

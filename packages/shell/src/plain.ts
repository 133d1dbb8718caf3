// Most command lines are plain words, and loading the parser would be most of what they cost.
import { isAbsolute, join } from "node:path";
import { words } from "./arguments.ts";
import { powerShellReaderFor } from "./powershell/load.ts";
import type { Command, ParsedLine, WalkOptions } from "./types.ts";
import { startsFindAction, unwrap } from "./wrappers.ts";

const MAX_LENGTH = 2000;

/** A joint between commands, a harmless redirection, or a word in which the shell expands nothing. */
const TOKEN = / *(?:(&&|\|\|?|;)|2>(?:&1|\/dev\/null)(?![^ ;|&])|((?:[\w./:=,+@%-]|'[^']*'|"[^"$`\\]*")+))/y;

/** Keywords, and programs that start others or change the shell. */
const NEEDS_PARSER = words(`if then elif else fi for while until do done case esac select function coproc time cd pushd
  popd exit eval trap watch xargs parallel fd fdfind sh bash zsh dash ksh ash fish su pwsh powershell cmd`);

const needsParser = ({ program, args }: Command): boolean =>
  program === "find" ? args.some(startsFindAction) : NEEDS_PARSER.has(program.toLowerCase());

/** The programs whose output the parser follows down a pipe. */
const FEEDS_TEXT = words("echo printf");

/**
 * Takes a command line apart, and loads the parser only for one that needs it.
 *
 * @throws CommandLimitError as `parseCommandLine` does.
 */
export async function parseLine(source: string, options: WalkOptions & { cwd: string }): Promise<ParsedLine> {
  const plain = parsePlainLine(source, options.cwd);
  if (plain) return plain;
  const { walkLine } = await import("./walk.ts");
  return walkLine(source, { ...options, readPowerShell: await powerShellReaderFor(source) });
}

/** Returns nothing for a line that needs the parser. */
export function parsePlainLine(source: string, start: string): ParsedLine | undefined {
  const commands: Command[] = [];
  let cwd = start;
  let pipedFrom: Command | undefined;
  for (const { argv, joint } of split(source) ?? []) {
    const [first, folder = "-"] = argv;
    const changesFolder = first === "cd" && commands.length === 0 && joint === "&&" && !folder.startsWith("-");
    const command = commandOf(argv, cwd);
    if (!command || (needsParser(command) && !changesFolder)) return undefined;
    if (changesFolder) cwd = isAbsolute(folder) ? join(folder, ".") : join(cwd, folder, ".");
    if (pipedFrom) [command.pipedFrom, pipedFrom.pipedTo] = [pipedFrom, command];
    pipedFrom = joint === "|" ? command : undefined;
    if (pipedFrom && FEEDS_TEXT.has(command.program)) return undefined;
    commands.push(command);
  }
  if (commands.length === 0) return undefined;
  return { commands, endCwd: cwd, hasErrors: false, detaches: false, altersPrograms: false };
}

function commandOf([program = "", ...args]: string[], cwd: string, wrappers: string[] = []): Command | undefined {
  if (!/^[\w-]+$/.test(program)) return undefined;
  const wrapped = NEEDS_PARSER.has(program) ? undefined : unwrap(program, args);
  if (!wrapped) return { program, args, cwd, wrappers, redirects: [], captured: false };
  const isPlain = wrapped.folder === undefined && wrapped.script === undefined;
  const command = isPlain ? commandOf(wrapped.argv, cwd, [...wrappers, program]) : undefined;
  if (command && wrapped.subcommand)
    command.wrapperCalls = [`${program} ${wrapped.subcommand}`, ...(command.wrapperCalls ?? [])];
  return command;
}

function split(source: string): { argv: string[]; joint?: string }[] | undefined {
  // Only the parser can tell that `test -f a || cp b a` copies nothing, or which paths a file lists.
  if (source.length > MAX_LENGTH || source.includes("|| cp ") || source.includes("--pathspec-from")) return undefined;
  const parts: { argv: string[]; joint?: string }[] = [];
  let argv: string[] = [];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < source.length; ) {
    const match = TOKEN.exec(source);
    if (!match) return undefined;
    const [, joint, word] = match;
    if (word) argv.push(word.includes("'") || word.includes('"') ? word.replace(/(['"])(.*?)\1/gs, "$2") : word);
    if (!joint) continue;
    parts.push({ argv, joint });
    argv = [];
  }
  return [...parts, { argv }];
}

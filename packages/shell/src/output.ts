import { basename, dirname } from "node:path";
import { splitArguments } from "./arguments.ts";
import { gitCall } from "./programs/git.ts";
import { resolveFolder, type Scope } from "./scope.ts";
import { type Command, type Disk, UNKNOWN } from "./types.ts";

/** What a command prints, as far as that can be told without running it. */
export function outputOf(command: Command, scope: Scope): string {
  const { program, args, cwd } = command;
  const { operands, has } = splitArguments(args, "-n");
  switch (program) {
    case "echo": {
      const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
      const text = start < 0 ? "" : args.slice(start).join(" ");
      return `${start > 0 ? unescapeText(text) : text}\n`;
    }
    case "printf":
      return printf(args, scope);
    case "pwd":
      return `${cwd}\n`;
    case "dirname":
      return `${dirname(operands[0] ?? UNKNOWN)}\n`;
    case "basename":
      return `${basename(operands[0] ?? UNKNOWN, operands[1])}\n`;
    case "realpath":
    case "readlink":
      return `${resolveFolder(cwd, operands[0] ?? UNKNOWN)}\n`;
    case "cd":
      return "";
    case "tee":
      return scope.stdin();
    case "tr":
      return /^\\n (?:\\0| )$/.test(args.join(" ")) ? scope.stdin() : UNKNOWN;
    case "cat":
    case "sort":
    case "uniq":
    case "head":
    case "tail":
      if (operands.length === 0) return scope.stdin();
      break;
    case "grep":
    case "egrep":
      if (operands.length === 1 && !has("-r -R -c -o -l -i -w -x -F"))
        return grep(operands[0] ?? "", has("-E") || program === "egrep", has("-v"), scope.stdin());
      break;
    case "awk": {
      const [, field] = (args.length === 1 && /^\{ ?print \$([1-9]) ?\}$/.exec(args[0] ?? "")) || [];
      if (field) return eachLine(scope.stdin(), (line) => line.trim().split(/\s+/)[Number(field) - 1] ?? "");
      break;
    }
    case "cut": {
      const [, from] = /^-c ?(\d+)-$/.exec(args.join(" ")) ?? [];
      if (from) return eachLine(scope.stdin(), (line) => line.slice(Number(from) - 1));
      break;
    }
  }
  const { disk } = scope.line;
  return disk?.output(command) ?? (disk && program === "git" ? topAskedFor(command, disk) : undefined) ?? UNKNOWN;
}

/** What `git rev-parse --show-toplevel` prints. */
function topAskedFor(command: Command, disk: Disk): string | undefined {
  const { subcommand, args, folder } = gitCall(command);
  if (subcommand !== "rev-parse" || args.join(" ") !== "--show-toplevel") return undefined;
  let top = resolveFolder(command.cwd, folder);
  if (top.includes(UNKNOWN)) return undefined;
  for (; !disk.list(top).includes(".git"); top = dirname(top)) if (dirname(top) === top) return undefined;
  return `${top}\n`;
}

const unescapeText = (text: string): string => text.replace(/\\[n0]/g, "\n").replaceAll("\\t", "\t");

function printf([format = "", ...values]: string[], { line }: Scope): string {
  let output = "";
  let used = 0;
  do output += line.budget.spend(unescapeText(format).replace(/%[sbdq]/g, () => values[used++] ?? ""));
  while (used > 0 && used < values.length);
  return output;
}

const eachLine = (input: string, change: (line: string) => string): string =>
  input.replace(/.+/g, (line) => (line.includes(UNKNOWN) ? UNKNOWN : change(line)));

/** Follows plain words, with anchors and alternatives: enough for picking names from a listing. */
function grep(pattern: string, isExtended: boolean, invert: boolean, input: string): string {
  const ungrouped = isExtended ? pattern.replace(/(?<!\\)\(((?:[^()\\]|\\[.*])+)\)/, "$1") : pattern;
  if (!/^(?:[\w/^$.| :\]-]|\\[.|*[\]])+$/.test(ungrouped)) return UNKNOWN;
  const expression = new RegExp(pattern.replaceAll("\\|", "|"));
  return input
    .split("\n")
    .filter((line) => line.includes(UNKNOWN) || expression.test(line) !== invert)
    .join("\n");
}

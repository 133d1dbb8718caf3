// Most commands are plain words that name no protected file. Loading the parser would be most of their cost.
import { resolve } from "node:path";
import {
  type Command,
  isReadOnlyCommand,
  onlyLists,
  parsePlainLine,
  splitArguments,
} from "@capsule-hooks/shell/internal";
import type { Policy } from "../policy.ts";

/** Programs that touch no file but those that they name, or that cannot be judged beforehand anyway. */
const SIMPLE = "cat head tail wc sort grep rg mkdir make cargo go pytest tsc vitest jest eslint".split(" ");
const SIMPLE_GIT = "status diff log show add commit branch fetch push rev-parse".split(" ");
const STARTS_ANOTHER = ["exec", "dlx", "rimraf"];

function isSimple({ program, args, wrappers }: Command): boolean {
  if (wrappers.length > 0) return wrappers.join() === "npx" && SIMPLE.includes(program);
  const [first = "", second = ""] = args;
  switch (program) {
    case "git":
      return (
        SIMPLE_GIT.includes(first) &&
        !args.includes("--no-index") &&
        !(first === "add" && splitArguments(args).has("-f --force"))
      );
    case "npm":
    case "pnpm":
    case "yarn":
      return !args.some((arg) => STARTS_ANOTHER.includes(arg));
    case "node":
    case "python":
    case "python3":
      return first === "-m" ? second === "pytest" : first !== "" && !first.startsWith("-");
    case "sed":
      return first === "-n" && /^[\d,]+p$/.test(second) && args.length <= 3;
    default:
      return SIMPLE.includes(program);
  }
}

/** The commands of a line that surely passes. For any other line, nothing: the parser has to judge it. */
export function harmlessCommands(source: string, start: string, policy: Policy): Command[] | undefined {
  const commands = parsePlainLine(source, start)?.commands;
  const isHarmless = (command: Command): boolean =>
    (onlyLists(command) && isReadOnlyCommand(command)) ||
    (isSimple(command) && !command.args.some((arg) => mayNameProtected(arg, command.cwd, policy)));
  return commands?.every(isHarmless) ? commands : undefined;
}

function mayNameProtected(arg: string, cwd: string, policy: Policy): boolean {
  if (arg.includes("*") || arg.includes("~/")) return true;
  // A path may follow `--option=`, `HEAD:` or the letter of an option.
  const value = arg.slice(Math.max(arg.lastIndexOf("="), arg.lastIndexOf(":")) + 1);
  if (value.startsWith("-")) return value.includes(".") || value.includes("/") || value.includes("_");
  return [...new Set([arg, value])].some((name) => {
    const path = resolve(cwd, name);
    return policy.find(path) !== undefined || policy.folderKind(path) !== undefined;
  });
}

// Most commands are plain words that name no protected file. Loading the parser would be most of their cost.
import { resolve } from "node:path";
import type { Command } from "@capsule-hooks/shell";
import type { Policy } from "../policy.ts";

const MAX_LENGTH = 2000;

/** A joint between commands, a harmless redirection, or a word in which the shell expands nothing. */
const TOKEN = / *(?:(&&|\|\|?|;)|2>(?:&1|\/dev\/null)(?![^ ;|&])|((?:[\w./:=,+@%-]|'[^']*'|"[^"$`\\]*")+))/y;

/** Programs that touch no file but those that they name, or that cannot be judged beforehand anyway. */
const SIMPLE = "cat head tail wc sort grep rg ls pwd echo mkdir make cargo go pytest tsc vitest jest eslint".split(" ");
const SIMPLE_GIT = "status diff log show add commit branch fetch pull push rev-parse".split(" ");
const STARTS_ANOTHER = ["exec", "dlx", "rimraf"];

function isSimple(program: string, args: string[]): boolean {
  const [first = "", second = ""] = args;
  switch (program) {
    case "git":
      return SIMPLE_GIT.includes(first) && !args.includes("--no-index");
    case "npm":
    case "pnpm":
    case "yarn":
      return !args.some((arg) => STARTS_ANOTHER.includes(arg));
    case "npx":
      return SIMPLE.includes(first);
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
  const commands: Command[] = [];
  let cwd = start;
  for (const { words, joint } of split(source) ?? []) {
    const [program = "", ...args] = words;
    const [folder = "-"] = args;
    if (program === "cd" && commands.length === 0 && joint === "&&" && !folder.startsWith("-"))
      cwd = resolve(cwd, folder);
    else if (!isSimple(program, args) || args.some((arg) => mayNameProtected(arg, cwd, policy))) return undefined;
    commands.push({ program, args, cwd, wrappers: [], redirects: [], captured: false });
  }
  return commands.length > 0 ? commands : undefined;
}

function split(source: string): { words: string[]; joint?: string }[] | undefined {
  if (source.length > MAX_LENGTH) return undefined;
  const parts: { words: string[]; joint?: string }[] = [];
  let words: string[] = [];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < source.length; ) {
    const match = TOKEN.exec(source);
    if (!match) return undefined;
    const [, joint, word] = match;
    if (word) words.push(word.includes("'") || word.includes('"') ? word.replace(/(['"])(.*?)\1/gs, "$2") : word);
    if (!joint) continue;
    parts.push({ words, joint });
    words = [];
  }
  return [...parts, { words }];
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

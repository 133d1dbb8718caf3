// The command lines that `make` would run for some of its targets. Nothing is run to find them.
import { resolve } from "node:path";
import { readSmallFile } from "@capsule-hooks/files/internal";
import { type Command, splitArguments } from "@capsule-hooks/shell/internal";
import { shellQuote } from "@capsule-hooks/text/internal";

const MAX_BYTES = 64 * 1024;
const MAX_NESTING = 5;

const RULE = /^([^\s#:=][^#:=\n]*)::?(?![:=])([^#=;\n]*)(?:;(.*)|#.*)?((?:\n(?:\t.*|#.*|(?=\n)))*)$/gm;
const ASSIGNMENT = /^ *(?:export +|override +)?(\w+)[ \t]*([:?+!]*)=[ \t]*([^#\n]*)/gm;
const REFERENCE = /\$(?:\$|\((?:[^()]|\([^()]*\))*\)|\{[^}]*\}|.)/g;

/** What the shell's parser takes for unknown text. */
const COMPUTED = "$(computed)";

/** One line for each line of the recipes of the wanted targets, be they named in the command or needed by one that is. */
export function recipesOf({ args, cwd }: Command, isWanted: (target: string) => boolean): string[] {
  const { operands, has, values } = splitArguments(args, "-C -f -I -o -W --directory --file");
  const targets = new Set(operands.filter((word) => !word.includes("=") && isWanted(word)));
  if (targets.size === 0 || has("-n -q -t --dry-run --just-print --question --touch")) return [];
  const folder = resolve(cwd, ...values("-C --directory"));
  const names = has("-f --file") ? values("-f --file") : ["GNUmakefile", "makefile", "Makefile"];
  const [source = ""] = names.flatMap((name) => readSmallFile(resolve(folder, name), MAX_BYTES) ?? []);
  const text = source.replaceAll("\r\n", "\n").replace(/\\\n\s*/g, " ");
  const variables = new Map([
    ...Object.entries({ RM: "rm -f", MAKE: "make", CURDIR: folder }),
    ...variablesIn(text),
    ...variablesIn(operands.join("\n")),
  ]);

  const rules = [...text.matchAll(RULE)];
  const lines: string[] = [];
  for (const target of targets)
    for (const [, made = "", needed = "", first = "", recipe = ""] of rules) {
      if (!made.split(/\s+/).includes(target)) continue;
      for (const name of needed.split(/\s+/).filter(isWanted)) targets.add(name);
      lines.unshift(...`${first}${recipe}`.split("\n").map((line) => line.replace(/^[\s@+-]+/, "")));
    }
  return lines.filter(Boolean).map((line) => `cd ${shellQuote(folder)}; ${expand(line, variables)}`);
}

/** A variable that is set more than once, as in the branches of `ifeq`, has no one value. */
function variablesIn(text: string): Map<string, string | undefined> {
  const variables = new Map<string, string | undefined>();
  for (const [, name = "", kind, value = ""] of text.matchAll(ASSIGNMENT))
    variables.set(name, variables.has(name) || kind === "!" ? undefined : value.trim());
  return variables;
}

function expand(text: string, variables: ReadonlyMap<string, string | undefined>, depth = 0): string {
  return text.replace(REFERENCE, (reference) => {
    if (reference === "$$") return "$";
    const value = depth < MAX_NESTING ? variables.get(reference.slice(2, -1)) : undefined;
    return value === undefined ? COMPUTED : expand(value, variables, depth + 1);
  });
}

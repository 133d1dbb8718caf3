import { isAbsolute, join } from "node:path";
import type { ParsedScript, SyntaxNode } from "unbash";
import type { Budget } from "./limits.ts";
import { type ParsedLine, type Redirect, UNKNOWN, type WalkOptions } from "./types.ts";

/** Text that flows down a pipe. It is worked out only if something needs it, since that may mean walking folders. */
export type Stream = () => string;

export const unknownStream: Stream = () => UNKNOWN;

export interface Outcome {
  output: Stream;
  /** Set where it is certain. */
  succeeds?: boolean;
  /** True if the shell is certain to have exited. */
  exits?: boolean;
}

/** Every variable is a list, so that arrays need no second kind. The positional parameters are under `@`. */
export type Variables = Map<string, string[]>;

/** The state of one shell. A subshell works on a copy. */
export interface Shell {
  cwd: string;
  folderStack: string[];
  variables: Variables;
  functions: Map<string, SyntaxNode>;
}

/** What a command inherits from the place where it stands. */
export interface Scope {
  shell: Shell;
  stdin: Stream;
  input?: string;
  redirects: Redirect[];
  wrappers: string[];
  wrapperCalls?: string[];
  captured: boolean;
  /** The functions being run, so that recursion ends. */
  calling: readonly string[];
  /** Collects the variables that the command looks up. */
  used?: Variables;
  line: Line;
}

/** What the whole command line shares. */
export interface Line extends WalkOptions, Omit<ParsedLine, "endCwd"> {
  budget: Budget;
  /** By a variable's value, the other values that it may have. */
  alternatives: Map<string[], string[][]>;
  run(node: SyntaxNode | ParsedScript, scope: Scope): Outcome;
  runSource(source: string, scope: Scope): Outcome;
}

export function subshell(scope: Scope): Scope {
  const { cwd, folderStack, variables, functions } = scope.shell;
  scope.line.budget.spend(" ".repeat(8 * (variables.size + functions.size + folderStack.length)));
  const shell = { cwd, folderStack: [...folderStack], variables: new Map(variables), functions: new Map(functions) };
  return { ...scope, shell };
}

export function lookUp(name: string, { shell, line, used }: Scope): string[] | undefined {
  if (name === "PWD") return [shell.cwd];
  if (name === "*") return shell.variables.get("@");
  if (/^[1-9]$/.test(name)) return shell.variables.get("@")?.slice(Number(name) - 1, Number(name));
  const own = shell.variables.get(name);
  if (own) used?.set(name, own);
  const inherited = line.variable ? line.variable(name) : line.env?.[name];
  return own ?? (typeof inherited === "string" ? [inherited] : undefined);
}

/** No system takes a longer path, and a line of many `cd` would otherwise cost the square of its length. */
const MAX_PATH_LENGTH = 4096;

export function resolveFolder(cwd: string, path: string): string {
  if (isAbsolute(path) || path.startsWith(UNKNOWN)) return join(path, ".");
  return cwd.length > MAX_PATH_LENGTH ? UNKNOWN : join(cwd, path, ".");
}

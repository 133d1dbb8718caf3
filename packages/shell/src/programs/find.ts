// What `find` selects.
import { basename, join } from "node:path";
import { entriesIn, statsOf } from "@capsule-hooks/files/internal";
import { splitArguments, words } from "../arguments.ts";
import { UNKNOWN } from "../types.ts";
import { wildcard } from "../wildcard.ts";

/** Folders that a tool fills and can fill again, and in which nobody keeps work. A walk of the files passes them by. */
export const REBUILT_FOLDERS = words(`node_modules bower_components .pnpm-store .venv site-packages __pycache__
  .pytest_cache .mypy_cache .ruff_cache .hypothesis .eggs .tox .nox .next .nuxt .svelte-kit .turbo .parcel-cache .vite
  .swc .angular .expo .nyc_output .terraform .dart_tool DerivedData`);

export interface Candidate {
  /** As `find` prints it. */
  shown: string;
  path: string;
  isFolder: boolean;
}

interface Visit extends Candidate {
  acted?: boolean;
  pruned?: boolean;
}

type Test = (visit: Visit) => boolean;

export interface FindExpression {
  maxDepth: number;
  /** Whether an action ran on a file at this depth, and whether `find` stays out of it. */
  visit(candidate: Candidate, depth?: number): Visit;
}

export function findExpression(args: readonly string[]): FindExpression {
  const expressionAt = args.findIndex((arg, at) => /^[-(!]/.test(arg) && (at > 0 || !/^-[EHLP]$/.test(arg)));
  const rest = expressionAt < 0 ? [] : args.slice(expressionAt);
  const depthOption = (name: string, otherwise: number): number =>
    rest.includes(name) ? Number(rest[rest.indexOf(name) + 1]) : otherwise;
  const [minDepth, maxDepth] = [depthOption("-mindepth", 0), depthOption("-maxdepth", Infinity)];
  const visit = compile(rest);
  return { maxDepth, visit: (candidate, depth = minDepth) => (depth >= minDepth ? visit(candidate) : candidate) };
}

const MAX_ENTRIES = 20_000;

/** Walks one of the roots of a `find`, and stays out of the folders that are to be skipped. */
export function selectedByFind(
  args: readonly string[],
  root: Omit<Candidate, "isFolder">,
  isSkipped: (shown: string) => boolean,
): Candidate[] {
  const { maxDepth, visit } = findExpression(args);
  const found: Candidate[] = [];
  const queue = [{ ...root, isFolder: statsOf(root.path)?.isDirectory() === true, depth: 0 }];
  for (const next of queue) {
    const { acted, pruned } = visit(next, next.depth);
    if (acted) found.push(next);
    // The files directly in `.git` stand for all of it.
    if (!next.isFolder || pruned || next.depth >= maxDepth || isSkipped(next.shown) || /\.git\/./.test(next.shown))
      continue;
    for (const entry of queue.length < MAX_ENTRIES ? entriesIn(next.path) : [])
      queue.push({
        path: join(next.path, entry.name),
        shown: `${next.shown.replace(/\/$/, "")}/${entry.name}`,
        isFolder: entry.isDirectory(),
        depth: next.depth + 1,
      });
  }
  return found;
}

/** The arguments with which `find` selects what `fd` does. */
export function fdAsFind(args: readonly string[]): string[] {
  const actionAt = args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  const own = args.slice(0, actionAt < 0 ? undefined : actionAt);
  const { operands, values, has } = splitArguments(own, "-e --extension -t --type -E --exclude -d --max-depth");
  const [pattern = "", ...roots] = operands;
  const asGlob = (pattern.startsWith("^") ? "" : "*") + toGlob(pattern) + (pattern.endsWith("$") ? "" : "*");
  const extensions = values("-e --extension").flatMap((extension) => ["-o", "-name", `*.${extension}`]);
  const tests = [
    ["-iname", has("-g --glob") ? pattern : asGlob],
    extensions.length > 0 ? ["(", ...extensions.slice(1), ")"] : [],
    values("-t --type").flatMap((type) => ["-type", type.slice(0, 1)]),
    values("-d --max-depth").flatMap((depth) => ["-maxdepth", depth]),
    values("-E --exclude").flatMap((glob) => ["!", "-name", glob, "!", "-path", `*/${glob}/*`]),
    has("-H --hidden -u") ? [] : ["!", "-path", "*/.*"],
  ];
  return [...roots, "-mindepth", "1", ...tests.flat()];
}

const ACTION = /^-(?:print[0f]?|ls|delete|exec(?:dir)?|ok(?:dir)?)$/;
const NO_VALUE = /^-(?:depth|xdev|mount|follow|true|readable|writable|executable|quit|daystart|no\w+)$/;

/** Turns the expression into a function that says whether an action ran on a file, and whether it was pruned. */
function compile(expression: string[]): (candidate: Candidate) => Visit {
  const queue = [...expression];
  const take = (...names: string[]): boolean => names.includes(queue[0] ?? "") && queue.shift() !== undefined;
  const either = (): Test => {
    const tests = [all()];
    while (take("-o", "-or")) tests.push(all());
    return (visit) => tests.some((test) => test(visit));
  };
  const all = (): Test => {
    const tests: Test[] = [];
    while (queue.length > 0 && !/^(?:-o|-or|\))$/.test(queue[0] ?? "")) if (!take("-a", "-and")) tests.push(one());
    return (visit) => tests.every((test) => test(visit));
  };
  const one = (): Test => {
    if (take("!", "-not")) {
      const test = one();
      return (visit) => !test(visit);
    }
    if (take("(")) {
      const test = either();
      take(")");
      return test;
    }
    const name = queue.shift() ?? "";
    if (/^-(?:exec|ok)/.test(name)) while (queue.length > 0 && !take(";", "+")) queue.shift();
    if (name === "-printf") queue.shift();
    if (ACTION.test(name) || name === "-prune")
      return (visit) => Boolean(Object.assign(visit, name === "-prune" ? { pruned: true } : { acted: true }));
    if (name === "-empty")
      return ({ path, isFolder }) => (isFolder ? entriesIn(path).length : statsOf(path)?.size) === 0;
    return NO_VALUE.test(name) ? () => true : primary(name, queue.shift() ?? "");
  };
  const test = either();
  const hasAction = expression.some((arg) => ACTION.test(arg));
  return (candidate) => {
    const visit: Visit = { ...candidate };
    if (test(visit) && !hasAction) visit.acted = true;
    return visit;
  };
}

const SIZE_UNITS: Readonly<Record<string, number>> = { c: 1, k: 2 ** 10, M: 2 ** 20, G: 2 ** 30 };

const SIMPLE_REGEX = /^(?:[\w/$-]|\\\.|\.\*?)+$/;

/** A regular expression of only letters, dots and anchors, as a glob for the whole text. */
const toGlob = (expression: string): string =>
  expression.replace(/^\^|\$$/g, "").replace(/\\?\.\*?/g, (dot) => (dot === "." ? "?" : dot === ".*" ? "*" : "."));

function primary(name: string, value: string): Test {
  const compare = (actual: number): boolean => {
    const wanted = Math.abs(Number.parseInt(value, 10));
    return value.startsWith("+") ? actual > wanted : value.startsWith("-") ? actual < wanted : actual === wanted;
  };
  if (/^-i?(?:name|path|wholename)$/.test(name)) {
    const matches = wildcard(value, name.startsWith("-i"));
    return ({ shown }) => matches(/^-i?name$/.test(name) ? basename(shown) : shown);
  }
  if (/^-i?regex$/.test(name) && SIMPLE_REGEX.test(value)) {
    const matches = wildcard(toGlob(value), name === "-iregex");
    return ({ shown }) => matches(shown);
  }
  if (name === "-type") return ({ isFolder }) => value.includes(isFolder ? "d" : "f");
  if (name === "-size")
    return ({ path }) => compare(Math.ceil((statsOf(path)?.size ?? 0) / (SIZE_UNITS[value.slice(-1)] ?? 512)));
  if (/^-[acm](?:time|min)$/.test(name)) {
    const unitMs = name.endsWith("min") ? 60_000 : 86_400_000;
    return ({ path }) => compare(Math.floor((Date.now() - (statsOf(path)?.mtimeMs ?? 0)) / unitMs));
  }
  // What any other regular expression or a link test selects is left to the check after the command.
  const cannotTell = /regex$|lname$|xtype$/.test(name) || value.includes(UNKNOWN);
  return () => !cannotTell;
}

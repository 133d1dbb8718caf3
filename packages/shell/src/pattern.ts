// Between expansion and globbing a word is a pattern: text in which a backslash marks each quoted special character.
import { isAbsolute, join } from "node:path";
import { type Disk, UNKNOWN } from "./types.ts";
import { wildcard } from "./wildcard.ts";

const MAX_BRACE_RESULTS = 1000;
const MAX_BRACE_WORD = 4096;
const MAX_GLOB_FOLDERS = 2000;

export const quote = (text: string): string => text.replace(/[\\*?[\]{},]/g, "\\$&");

export const unquote = (pattern: string): string => pattern.replace(/\\([\s\S])/g, "$1");

/** Blanks out the quoted characters, keeping every position. */
const unquotedOnly = (pattern: string): string => pattern.replace(/\\[\s\S]/g, "__");

const isGlob = (pattern: string): boolean => /[*?[]/.test(unquotedOnly(pattern));

/** Expands lists such as `a{b,c}`. Sequences such as `{1..9}` stay as they are. */
export function expandBraces(pattern: string): string[] {
  if (!pattern.includes("{") || pattern.length > MAX_BRACE_WORD) return [pattern];
  const done = new Set<string>();
  const pending = [pattern];
  for (let turn = 0; pending.length > 0; turn++) {
    if (turn > MAX_BRACE_RESULTS) return [...done, UNKNOWN];
    const next = pending.pop() ?? "";
    const list = /\{[^{},]*,[^{}]*\}/.exec(unquotedOnly(next));
    if (!list) {
      done.add(next);
      continue;
    }
    let at = list.index + 1;
    const choices = list[0]
      .slice(1, -1)
      .split(",")
      .map(({ length }) => {
        at += length + 1;
        return (
          next.slice(0, list.index) + next.slice(at - length - 1, at - 1) + next.slice(list.index + list[0].length)
        );
      });
    pending.push(...choices.reverse());
  }
  return [...done];
}

/** The paths that a pattern matches or, as in the shell, the pattern itself when there are none. */
export function expandGlob(pattern: string, cwd: string, disk: Disk | undefined): string[] {
  if (!disk || !isGlob(pattern) || pattern.includes(UNKNOWN)) return [unquote(pattern)];
  let folders = 0;
  const list = (path: string): string[] =>
    folders++ < MAX_GLOB_FOLDERS ? disk.list(isAbsolute(path) ? path : join(cwd, path)) : [];
  // zsh, the default on macOS, lets `**` cross folders.
  const below = (path: string): string[] => [
    path,
    ...list(path).flatMap((name) => (name.includes(".") || name === "node_modules" ? [] : below(`${path}${name}/`))),
  ];
  const segments = pattern.split("/");
  const firstGlob = segments.findIndex(isGlob);
  let paths = [""];
  segments.forEach((segment, at) => {
    const end = at < segments.length - 1 ? "/" : "";
    if (segment === "**" && end) paths = paths.flatMap(below);
    else if (at < firstGlob || segment === "." || segment === "..")
      paths = paths.map((path) => path + unquote(segment) + end);
    else if (segment === "") paths = paths.filter((path) => list(path).length > 0);
    else {
      const matches = wildcard(segment);
      const fits = (name: string): boolean => matches(name) && (segment.startsWith(".") || !name.startsWith("."));
      paths = paths.flatMap((path) =>
        list(path)
          .filter(fits)
          .map((name) => path + name + end),
      );
    }
  });
  return paths.length > 0 ? paths : [unquote(pattern)];
}

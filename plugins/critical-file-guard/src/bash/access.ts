import type { Command } from "@capsule-hooks/shell";

/** One thing that a command does to a file. Paths are as the command gives them. */
export type Access =
  | { does: "read" | "load"; path: string }
  | { does: "change"; path: string; from?: "example" | "git" | "generator" }
  | { does: "delete"; path: string; recursive?: boolean }
  /** `to` may be a folder that the file goes into. */
  | { does: "copy" | "move" | "link"; path: string; to: string; keepsExisting?: boolean }
  /** A command line that the program hands to a shell. */
  | { does: "run"; line: string };

/** Says what one program does with its arguments. */
export type Reader = (command: Command) => Access[];

export const reads = (paths: readonly string[]): Access[] => paths.map((path) => ({ does: "read", path }));

export const changes = (paths: readonly string[]): Access[] => paths.map((path) => ({ does: "change", path }));

export const deletes = (paths: readonly string[], recursive = false): Access[] =>
  paths.map((path) => ({ does: "delete", path, recursive }));

export const filesInPatch = (patch: string): string[] =>
  Array.from(patch.matchAll(/^\+\+\+ (?:b\/)?([^\t\n]+)/gm), ([, path = ""]) => path);

import { join } from "node:path";
import { type GitFolders, runGit } from "@capsule-hooks/git/internal";
import { projectPath } from "@capsule-hooks/paths/internal";
import type { Context } from "@capsule-hooks/sdk";

const TIMEOUT_MS = 2000;

export interface GitState {
  /** `(detached)` when there is none. */
  branch: string;
  /** `(none)` before the first commit. */
  head: string;
  dirty: number;
  ahead: number;
  behind: number;
}

export interface GitStatus {
  state: GitState;
  upstream: string | undefined;
  /** Relative to the project. */
  dirtyPaths: string[];
}

/** Nothing if git is missing, fails or is too slow. */
async function git(ctx: Context, ...args: string[]): Promise<string[] | undefined> {
  const options = { cwd: ctx.projectRoot, env: ctx.env, signal: ctx.signal, timeoutMs: TIMEOUT_MS };
  const { failure, stdout } = await runGit(args, options);
  return failure ? undefined : stdout.toString().split("\0").filter(Boolean);
}

/** How many fields come before the path, by the kind of line. */
const FIELDS: Record<string, number> = { "1": 8, u: 10, "?": 1 };

export async function readStatus(ctx: Context, { top }: GitFolders): Promise<GitStatus | undefined> {
  const lines = await git(ctx, "status", "--porcelain=v2", "--branch", "--no-renames", "-z", "--", ".");
  if (!lines) return undefined;
  const header = (name: string): string | undefined =>
    lines.find((line) => line.startsWith(`# branch.${name} `))?.slice(`# branch.${name} `.length);
  const dirtyPaths = lines.flatMap((line) => {
    const skipped = FIELDS[line.charAt(0)];
    return skipped ? [projectPath(ctx.projectRoot, join(top, line.split(" ").slice(skipped).join(" ")))] : [];
  });
  const [ahead = 0, behind = 0] = header("ab")?.match(/\d+/g)?.map(Number) ?? [];
  const head = header("oid")?.match(/^[\da-f]{7}/)?.[0] ?? "(none)";
  const state = { branch: header("head") ?? "(detached)", head, dirty: dirtyPaths.length, ahead, behind };
  return { state, upstream: header("upstream"), dirtyPaths };
}

export async function pathsChangedBetween(ctx: Context, from: string, to: string): Promise<string[]> {
  if (![from, to].every((commit) => /^[\da-f]+$/.test(commit))) return [];
  return (await git(ctx, "diff", "--name-only", "--no-renames", "--relative", "-z", from, to, "--")) ?? [];
}

export function trackedPaths(ctx: Context): Promise<string[] | undefined> {
  return git(ctx, "ls-files", "-z");
}

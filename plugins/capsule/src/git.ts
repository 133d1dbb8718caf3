import { join } from "node:path";
import { type GitFolders, projectPath } from "@capsule-hooks/memory/sessions";
import type { Context } from "@capsule-hooks/sdk";

const TIMEOUT_MS = 2000;
const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;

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

/** Nothing if git is missing, fails or is too slow. It does not use execa, which takes longer to load than git to run. */
async function git(ctx: Context, ...args: string[]): Promise<string[] | undefined> {
  const { execFile } = await import("node:child_process");
  const options = { cwd: ctx.projectRoot, env: ctx.env, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES };
  return new Promise((resolve) => {
    // Without the flag, `status` takes the index lock, and a commit at that moment would fail.
    execFile("git", ["--no-optional-locks", ...args], { ...options, signal: ctx.signal }, (error, output) =>
      resolve(error ? undefined : output.split("\0").filter(Boolean)),
    );
  });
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

export async function trackedPaths(ctx: Context): Promise<string[]> {
  return (await git(ctx, "ls-files", "-z")) ?? [];
}

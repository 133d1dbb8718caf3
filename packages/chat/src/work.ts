import { execFile } from "node:child_process";
import { lstatSync } from "node:fs";
import { dirname, isAbsolute, join, relative } from "node:path";
import type { Context } from "@capsule-hooks/sdk";
import { blocksOf, isObject, readRecords } from "@capsule-hooks/transcript";

type Place = Pick<Context, "projectRoot" | "env">;

/** A slow repository costs the notice a detail, and not its delivery. */
const GIT_LIMIT_MS = 700;
const MAX_CANDIDATES = 5000;

export const branchOf = async (place: Place): Promise<string> => (await git(place, "branch", "--show-current")).trim();

/** The files changed since a time, from the project's root. Git sees what the shell and subagents did. */
export async function filesChanged(place: Place, transcriptPath: string | undefined, since = 0): Promise<string[]> {
  const names = ["--name-only", "--relative", "--no-renames", "-z"];
  const lists = await Promise.all([
    git(place, "ls-files", "-z", "--modified", "--others", "--exclude-standard"),
    git(place, "diff", "--cached", ...names),
    since > 0 ? git(place, "log", `--since=${new Date(since).toISOString()}`, "--format=", ...names) : "",
  ]);
  const candidates = lists.join("\0").split("\0").filter(Boolean).slice(0, MAX_CANDIDATES);
  const touched = candidates.filter((name) => changedAt(join(place.projectRoot, name)) >= since);
  const edited = (transcriptPath ? editedSince(transcriptPath, since) : [])
    .map((path) => (isAbsolute(path) ? relative(place.projectRoot, path) : path))
    .filter((path) => !path.startsWith("../"));
  return [...new Set([...edited, ...touched])].sort();
}

/** A deleted file goes by the folder that held it. */
function changedAt(path: string): number {
  try {
    return lstatSync(path).mtimeMs;
  } catch {
    return changedAt(dirname(path));
  }
}

function editedSince(transcriptPath: string, since: number): string[] {
  const paths: string[] = [];
  const succeeded = new Set<string | undefined>();
  for (const { timestamp, message } of readRecords(transcriptPath, { fromEnd: true, containing: ['"message"'] })) {
    if (Date.parse(timestamp ?? "") < since) break;
    for (const { type, id, name = "", input, tool_use_id, is_error } of blocksOf(message?.content)) {
      if (type === "tool_result" && !is_error) succeeded.add(tool_use_id);
      const path = isObject(input) && (input.file_path ?? input.notebook_path);
      if (/^(Write|(Multi|Notebook)?Edit)$/.test(name) && succeeded.has(id) && typeof path === "string")
        paths.push(path);
    }
  }
  return paths;
}

/** Empty where there is no git, no repository or no time. */
function git({ projectRoot: cwd, env }: Place, ...args: string[]): Promise<string> {
  const options = { cwd, env: { ...env, GIT_OPTIONAL_LOCKS: "0" }, timeout: GIT_LIMIT_MS };
  return new Promise((resolve) => execFile("git", args, options, (error, stdout) => resolve(error ? "" : stdout)));
}

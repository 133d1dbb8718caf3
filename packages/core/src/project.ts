import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Context } from "@capsule-hooks/sdk";
import { CONFIG_FILES } from "./config/files.ts";

type Env = Context["env"];

const homeOf = (env: Env): string => env.HOME || env.USERPROFILE || process.getBuiltinModule("node:os").homedir();

export const claudeDirOf = (env: Env): string => resolve(env.CLAUDE_CONFIG_DIR || join(homeOf(env), ".claude"));

const ROOT_MARKS = [".git", ".claude/ch", ".claude/settings.json", ...CONFIG_FILES];

/** The client's project folder; outside a hook, the nearest folder that looks like one. */
export function findProjectRoot(cwd: string, env: Env): string {
  if (env.CLAUDE_PROJECT_DIR) return resolve(env.CLAUDE_PROJECT_DIR);
  // The home folder's `.claude` is the client's own, and marks no project.
  const home = resolve(homeOf(env));
  for (let folder = resolve(cwd); folder !== home && folder !== dirname(folder); folder = dirname(folder))
    if (ROOT_MARKS.some((mark) => existsSync(join(folder, mark)))) return folder;
  return resolve(cwd);
}

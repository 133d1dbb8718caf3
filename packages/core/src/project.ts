// Which folder is the project, for a hook and for a command.
import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { statsOf } from "@capsule-hooks/files/internal";
import { foldersUpFrom, gitFoldersAt, gitFoldersOf, isSharedFolder } from "@capsule-hooks/git/internal";
import { realPath } from "@capsule-hooks/paths/internal";
import { type Client, claudeCode, homeOf, type SessionTrace } from "@capsule-hooks/protocol/internal";
import type { Context } from "@capsule-hooks/sdk";
import { inMainWorktree } from "@capsule-hooks/store/internal";
import { CONFIG_FILES } from "./config/files.ts";

type Env = Context["env"];

export const claudeDirOf = (env: Env): string => claudeCode.configDir(env);

/** The variable by which a hook tells `ch`, and all that it starts, whose settings it is from: `user` or `project`. */
export const STARTED_BY = "CAPSULE_STARTED_BY";

/** Whether hooks that run in every folder started this process. The released client plugin sets only its own variable. */
export const isUserWideHook = (env: Env): boolean => env[STARTED_BY] === "user" || Boolean(env.CAPSULE_CLAUDE_PLUGIN);

/** A worktree that has this file runs the hooks of the main one, and so its config too. */
export const LENT_MARK = ".claude/ch/lent";

export interface Roots {
  /** The working tree that the session is in now. */
  projectRoot: string;
  /** Where it began, and so where its hooks and its config are. A worktree has only what was committed. */
  configRoot: string;
}

/** The client's project folder, or the worktree that the session has entered. Outside a session, the nearest project. */
export const findProjectRoot = (cwd: string, env: Env): string => findRoots(cwd, env).projectRoot;

export function findRoots(cwd: string, env: Env, session: SessionTrace = {}, client: Client = claudeCode): Roots {
  const given = client.projectDir(env);
  const started = resolve(given ?? cwd);
  // The client names the folder that it was started in. Only a project's own hooks show that folder to be a root.
  const configRoot = given && !isUserWideHook(env) ? started : nearestProject(started, env, client);
  const projectRoot = given ? sessionRoot(configRoot, { ...session, cwd }, env, client) : configRoot;
  return { projectRoot, configRoot: existsSync(join(configRoot, LENT_MARK)) ? inMainWorktree(configRoot) : configRoot };
}

/** The root of the worktree that the session has entered, or else the one where it began. */
export function sessionRoot(
  configRoot: string,
  session: SessionTrace & { cwd: string },
  env: Env,
  client: Client = claudeCode,
): string {
  if (session.cwd === configRoot) return configRoot;
  const worktree = worktreeAround(resolve(session.cwd), configRoot);
  // A `cd` or a subagent may go to a worktree while the session stays. A call's two hooks must then have one root.
  return worktree && !client.isSessionAt(client.projectDir(env) ?? configRoot, session, env) ? worktree : configRoot;
}

/** The nearest real repository, or folder with a set-up of the user's. With none, the folder itself. */
export function nearestProject(start: string, env: Env, client: Client = claudeCode): string {
  const marks = [".claude/ch", ...client.projectMarks, ...CONFIG_FILES];
  // The home folder's `.claude` is the client's own, and marks no project.
  const home = resolve(homeOf(env));
  const realHome = realPath(home);
  for (const folder of foldersUpFrom(start, env)) {
    if (folder === home || folder === realHome) break;
    const isRoot = isUsableRepository(folder, start) || marks.some((mark) => isUsersOwn(join(folder, mark)));
    if (isRoot && !isSharedFolder(folder, env)) return folder;
  }
  return start;
}

function isUsersOwn(path: string): boolean {
  const owner = statsOf(path)?.uid;
  // Windows has no such ids.
  return owner !== undefined && owner === (process.getuid?.() ?? owner);
}

/** In a container, a whole checkout often belongs to another id. One that lies above someone else's folder is not theirs. */
function isUsableRepository(folder: string, start: string): boolean {
  const dotGit = join(folder, ".git");
  return Boolean(gitFoldersAt(folder)) && (isUsersOwn(dotGit) || statsOf(dotGit)?.uid === statsOf(start)?.uid);
}

/** The project's folder in the worktree that holds `cwd`, if that is another worktree of the project's repository. */
function worktreeAround(cwd: string, root: string): string | undefined {
  if (cwd === root) return undefined;
  const [there, here] = [gitFoldersOf(cwd), gitFoldersOf(root)];
  if (!there || !here || realPath(there.top) === realPath(here.top)) return undefined;
  if (realPath(there.common) !== realPath(here.common)) return undefined;
  const folder = join(there.top, relative(here.top, root));
  return existsSync(folder) ? folder : there.top;
}

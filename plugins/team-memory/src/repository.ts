// The team's repository: what may go into it, and how git is asked about it.
import { isAbsolute, join } from "node:path";
import { runGit } from "@capsule-hooks/git/internal";
import type { Note } from "@capsule-hooks/memory";
import { realPath } from "@capsule-hooks/paths/internal";
import { type Context, UserError } from "@capsule-hooks/sdk";
import { secretTest } from "@capsule-hooks/source/internal";
import type { Options } from "./options.ts";

/** Only the user's own discoveries about this project ever leave the store. */
export const mayShare = (note: Note, options: Options): boolean =>
  note.kind === "discovery" && !note.global && note.author === undefined && (options.automatic || !note.automatic);

/** Whether a path means the same in every clone. */
export const isPortablePath = (path: string): boolean =>
  !isAbsolute(path) && !/(?:^|[\\/])\.\.(?:[\\/]|$)|^[a-z]:|^\\|\p{Cc}/iu.test(path);

export type PathTest = (path: string) => boolean;

/** Gives a test of whether a path is safe both to name in the repository and to read here. */
export async function shareableTest(ctx: Context): Promise<PathTest> {
  const isSecret = await secretTest(ctx);
  return (path) => {
    const file = join(ctx.projectRoot, path);
    return isPortablePath(path) && !isSecret(file) && !isSecret(realPath(file));
  };
}

/** Takes this machine's folders out of a text. */
export function portable(text: string, { projectRoot, env }: Pick<Context, "projectRoot" | "env">): string {
  const home = env.HOME || env.USERPROFILE;
  const relative = replaceFolder(text, projectRoot, "");
  return home && home !== "/" ? replaceFolder(relative, home, "~/") : relative;
}

/** A folder on Windows may be written with either slash, in any letter case, or as Git Bash has it: `/c/Users`. */
function replaceFolder(text: string, folder: string, standIn: string): string {
  const names = folder.split(/[\\/]/).map((name) => name.replace(/[$()*+.?[\]^{|}]/g, "\\$&"));
  // Only where a path starts: a project in `/app` may well have a `src/app/` too.
  if (folder.startsWith("/"))
    return text.replace(new RegExp(`(?<![\\p{L}\\d_.~)\\]-])${names.join("/")}/`, "gu"), standIn);
  const spellings = names.join("[\\\\/]").replace(/^([a-z]):/i, "(?:$1:|/$1)");
  const path = new RegExp(`${spellings}[\\\\/](\\S*)`, "gi");
  return text.replace(path, (_, rest: string) => standIn + rest.replaceAll("\\", "/"));
}

/** Git's output. `mayFail` is for questions that git answers with its exit code; the answer is then empty. */
export async function git(
  ctx: Context,
  args: string[],
  { input, mayFail }: { input?: string; mayFail?: boolean } = {},
): Promise<string> {
  const options = { cwd: ctx.projectRoot, env: ctx.env, signal: ctx.signal, input, timeoutMs: 0 };
  const { failure, stdout, stderr } = await runGit(args, options);
  if (!failure) return stdout.toString().replace(/\r?\n$/, "");
  if (mayFail && failure === "exit") return "";
  if (failure === "not-started") throw new UserError("git was not found. Install it, or put it on your PATH.");
  throw new UserError(`git ${args[0]} failed: ${stderr.trim().replace(/^fatal: /, "") || failure}`);
}

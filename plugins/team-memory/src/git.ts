import { type Context, UserError } from "@capsule-hooks/sdk";

/** Git's output. `mayFail` is for questions that git answers with its exit code; the answer is then empty. */
export async function git(
  ctx: Context,
  args: string[],
  { input, mayFail }: { input?: string; mayFail?: boolean } = {},
): Promise<string> {
  const { execa } = await import("execa");
  const options = { cwd: ctx.projectRoot, env: ctx.env, extendEnv: false, cancelSignal: ctx.signal, reject: false };
  const { failed, code, stdout, stderr } = await execa("git", args, { ...options, input: input ?? "" });
  if (!failed) return stdout;
  if (mayFail) return "";
  if (code === "ENOENT") throw new UserError("git was not found. Install it, or put it on your PATH.");
  throw new UserError(`git ${args[0]} failed: ${stderr.trim().replace(/^fatal: /, "")}`);
}

// What every call of a file tool needs. The code that judges and explains is loaded only for a protected file.
import type { Answer, Context, ReadAction, WriteAction } from "@capsule-hooks/sdk";
import type { Options } from "./options.ts";
import { Policy } from "./policy.ts";
import { leaveUnmasked, noteConsent } from "./unmasked.ts";

export async function beforeFileTool(
  action: ReadAction | WriteAction,
  options: Options,
  ctx: Context,
): Promise<Answer | undefined> {
  const policy = await Policy.load(options, ctx);
  if (action.kind === "read" && policy.isExempt(action.path)) leaveUnmasked(action.event, ctx);
  const isSearch = action.kind === "read" && action.purpose === "search";
  const file = policy.find(action.path) ?? (isSearch ? policy.folderKind(action.path) : undefined);
  if (!file && !(isSearch && action.filter.length > 0)) return undefined;
  return noteConsent((await import("./file-tools.ts")).guardFileTool(action, file, policy), action, options, ctx);
}

export async function afterSearchTool(
  read: ReadAction<"after">,
  options: Options,
  ctx: Context,
): Promise<Answer | undefined> {
  return (await import("./search/grep-tool.ts")).filterGrepTool(read, await Policy.load(options, ctx));
}

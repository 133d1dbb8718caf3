// What every call needs. The code that judges and explains is loaded only for a call that may touch a protected file.
import { resolve } from "node:path";
import type { Answer, Context, ToolEvent } from "@capsule-hooks/sdk";
import { maySearch } from "@capsule-hooks/secrets/searches";
import { harmlessCommands } from "./bash/plain.ts";
import { watch } from "./bash/watch.ts";
import { reportChanges, takeBackSnapshot } from "./changes.ts";
import type { FileEvent } from "./file-tools.ts";
import type { Options } from "./options.ts";
import { Policy } from "./policy.ts";
import type { BashResult } from "./search/bash-output.ts";

export async function beforeBash(
  event: ToolEvent<"PreToolUse", "Bash">,
  options: Options,
  ctx: Context,
): Promise<Answer | undefined> {
  const policy = await Policy.load(options, ctx);
  const commands = harmlessCommands(event.toolInput.command, event.cwd, policy);
  if (!commands) return (await import("./bash/guard.ts")).guardBash(event, policy, ctx);
  if (!ctx.replaying) watch(event, { commands, expected: [], policy }, ctx);
  return undefined;
}

export async function beforeFileTool(event: FileEvent, options: Options, ctx: Context): Promise<Answer | undefined> {
  const policy = await Policy.load(options, ctx);
  // The client trims a path, and expands `~`.
  const given = pathOf(event).trim();
  const isHome = given === "~" || given.startsWith("~/") || given.startsWith("~\\");
  const path = resolve(event.cwd, isHome ? (policy.home ?? "~") + given.slice(1) : given);
  const isGrep = event.toolName === "Grep";
  const file = policy.find(path) ?? (isGrep ? policy.folderKind(path) : undefined);
  if (!file && !(isGrep && event.toolInput.glob)) return undefined;
  return (await import("./file-tools.ts")).guardFileTool(event, file, policy);
}

export async function afterBash(event: BashResult, options: Options, ctx: Context): Promise<(Answer | undefined)[]> {
  const snapshot = takeBackSnapshot(event, ctx);
  const notices = reportChanges(snapshot);
  const handedOver = snapshot.filter(([, , , isHandedOver]) => isHandedOver).map(([path]) => path);
  if (handedOver.length === 0 && !maySearch(event.toolInput.command)) return notices;
  const { filterBashOutput } = await import("./search/bash-output.ts");
  return [...notices, await filterBashOutput(event, handedOver, await Policy.load(options, ctx), ctx)];
}

export async function afterGrep(
  event: ToolEvent<"PostToolUse", "Grep">,
  options: Options,
  ctx: Context,
): Promise<Answer | undefined> {
  return (await import("./search/grep-tool.ts")).filterGrepTool(event, await Policy.load(options, ctx));
}

function pathOf(event: FileEvent): string {
  if (event.toolName === "Grep") return String(event.toolInput.path ?? "");
  return event.toolName === "NotebookEdit" ? event.toolInput.notebook_path : event.toolInput.file_path;
}

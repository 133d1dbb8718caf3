// What a session's log says of a tool call or a subagent. A prompt has no need of this, nor of the redacting.
import { isAbsolute } from "node:path";
import { stampOf, statsOf } from "@capsule-hooks/files/internal";
import { projectPath } from "@capsule-hooks/paths/internal";
import type { Action, Context, HookRequest, ReadAction, ToolEvent, WriteAction } from "@capsule-hooks/sdk";
import { redact } from "@capsule-hooks/secrets/redact";
import { clean } from "../text.ts";
import { isViewed, type TASK_TOOLS } from "./events.ts";
import { tryRecord } from "./record.ts";
import type { SessionEvent } from "./session.ts";

export const MAX_TASK_LENGTH = 300;
export const MAX_SUMMARY_LENGTH = 2000;

/** The most reads, and the most writes, that are taken from one call. */
const MAX_FILES = 1000;
/** A call that reads or writes more files than this does so in bulk. */
const BULK = 10;

/** All that one call did, in one append. */
export function recordCall(actions: readonly Action<"after">[], ctx: Context): void {
  const writes = actions.filter((action) => action.kind === "write").slice(0, MAX_FILES);
  const events = [
    ...fileEvents(actions.filter(isViewed).slice(0, MAX_FILES), ctx),
    ...fileEvents(
      writes.filter(({ certain }) => certain),
      ctx,
    ),
  ];
  // Whatever else changed while a command ran may be its doing too, and so is not put down to someone else.
  if (actions.some((action) => action.kind === "shell" && !action.readOnly))
    events.push({ is: "command", at: Date.now() });
  if (events.length > 0) tryRecord(ctx, ...events);
}

function fileEvents(actions: (ReadAction<"after"> | WriteAction<"after">)[], ctx: Context): SessionEvent[] {
  const unseen = ctx.session.agentId ? true : undefined;
  const inBulk = actions.length > BULK ? true : undefined;
  return actions.flatMap((each): SessionEvent[] => {
    const real = projectPath(ctx.projectRoot, each.path);
    const stats = statsOf(each.path);
    // What a command keeps outside the project is mostly scratch, such as a log in the temporary folder.
    const isScratch = each.commandLine !== undefined && isAbsolute(real);
    if (isScratch || stats?.isDirectory() || real.startsWith(".claude/ch/")) return [];
    const path = redact(real);
    // A redacted path leads nowhere, and would look like a deleted file.
    const stamp = path === real ? stampOf(stats) : undefined;
    const action = each.kind === "read" ? "read" : each.removed ? "delete" : each.partial ? "edit" : "write";
    return [{ is: "file", path, action, stamp, unseen, inBulk, at: Date.now() }];
  });
}

export function recordTasks(event: ToolEvent<"PostToolUse", (typeof TASK_TOOLS)[number]>, ctx: Context): void {
  const at = Date.now();
  if (event.toolName === "TodoWrite") {
    // A subagent's list is its own.
    if (event.agentId || !Array.isArray(event.toolInput.todos)) return;
    const tasks = event.toolInput.todos.map(({ content, status }) => ({
      status: clean(String(status), 20),
      text: clean(String(content), MAX_TASK_LENGTH),
    }));
    tryRecord(ctx, { is: "tasks", tasks, at });
    return;
  }
  const response = event.toolResponse as { task?: { id?: string }; success?: boolean } | undefined;
  if (response?.success === false) return;
  const text = event.toolInput.subject && clean(event.toolInput.subject, MAX_TASK_LENGTH);
  const { taskId, status } =
    event.toolName === "TaskUpdate" ? event.toolInput : { taskId: response?.task?.id ?? text, status: "pending" };
  tryRecord(ctx, { is: "task", id: String(taskId), status, text, at });
}

export function recordSubagent(event: HookRequest<"SubagentStop">, ctx: Context): void {
  const result = subagentResultOf(event);
  if (result) tryRecord(ctx, { is: "subagent", ...result, at: Date.now() });
}

export function subagentResultOf(
  event: HookRequest<"SubagentStop">,
): { id: string; type: string; summary: string } | undefined {
  const summary = clean(event.lastAssistantMessage ?? "", MAX_SUMMARY_LENGTH);
  // The client's own errands, such as compacting, have an empty type.
  if (!summary || event.agentType === "") return undefined;
  return { id: event.agentId ?? summary, type: clean(event.agentType ?? "agent", 60), summary };
}

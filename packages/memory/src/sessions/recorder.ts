// The handlers that fill a session's log.
import type { Action, HookRequest, PluginApi, ReadAction } from "@capsule-hooks/sdk";
import { checkpoint } from "./log.ts";
import { tryRecord } from "./record.ts";
import { RECORDER } from "./session.ts";

export const TASK_TOOLS = ["TodoWrite", "TaskCreate", "TaskUpdate"] as const;

const work = (): Promise<typeof import("./work.ts")> => import("./work.ts");

/** Has each session logged. However many plugins ask for it, the host runs these handlers once, before their own. */
export function recordSessions(plugin: PluginApi): void {
  plugin.shared("session-log", (api) => {
    api.on("SessionStart", (_, ctx) =>
      tryRecord(ctx, { is: "start", by: RECORDER, client: ctx.client.name, at: Date.now() }),
    );
    api.on("SessionEnd", (_, ctx) => tryRecord(ctx, { is: "end", at: Date.now() }));
    api.on("UserPromptSubmit", (event, ctx) => {
      if (isFromUser(event)) tryRecord(ctx, { is: "prompt", by: RECORDER, at: Date.now() });
    });
    api.on("Stop", async (event, ctx) => {
      tryRecord(ctx, { is: "stop", at: Date.now() });
      await checkpoint(ctx, event.sessionId);
    });
    // A call may have actions of all three kinds, and the handler of its first records them all.
    for (const kind of ["shell", "read", "write"] as const)
      api.after(kind, { oncePerCall: true }, async ({ sameCall }, ctx) => {
        if (sameCall[0]?.kind === kind) (await work()).recordCall(sameCall, ctx);
      });
    api.on("PostToolUse", { tool: TASK_TOOLS }, async (event, ctx) => (await work()).recordTasks(event, ctx));
    api.on("SubagentStop", async (event, ctx) => (await work()).recordSubagent(event, ctx));
  });
}

/** Whether the agent was shown the file, or a part of it. What a background command prints is not shown. */
export const isViewed = (action: Action<"after">): action is ReadAction<"after"> =>
  action.kind === "read" &&
  action.purpose === "view" &&
  action.unknown.length === 0 &&
  action.outcome.status !== "running";

/** False for the notices and wake-ups that the client submits as prompts. */
export function isFromUser({ source, prompt }: HookRequest<"UserPromptSubmit">): boolean {
  return source ? source === "user" || source === "sdk" : !/^\s*<(task-notification|system-reminder)/.test(prompt);
}

// The handlers that fill a session's log.
import type { PluginApi } from "@capsule-hooks/sdk";
import { isFromUser, TASK_TOOLS } from "./events.ts";
import { checkpoint } from "./log.ts";
import { tryRecord } from "./record.ts";
import { RECORDER } from "./session.ts";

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
    // The other handlers of a command or an edit look at its record, and those of a read do not.
    for (const kind of ["shell", "read", "write"] as const)
      api.after(kind, { oncePerCall: true, onlyRecords: kind === "read" }, async ({ sameCall }, ctx) => {
        if (sameCall[0]?.kind === kind) (await work()).recordCall(sameCall, ctx);
      });
    api.on("PostToolUse", { tool: TASK_TOOLS }, async (event, ctx) => (await work()).recordTasks(event, ctx));
    api.on("SubagentStop", async (event, ctx) => (await work()).recordSubagent(event, ctx));
  });
}

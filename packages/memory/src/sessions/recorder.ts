// The handlers that fill a session's log.
import type { Action, Context, PluginApi } from "@capsule-hooks/sdk";
import { isFromUser, TASK_TOOLS } from "./events.ts";
import { checkpoint } from "./log.ts";
import { tryRecord } from "./record.ts";
import { RECORDER } from "./session.ts";

const work = (): Promise<typeof import("./work.ts")> => import("./work.ts");

/** A call may have actions of all three kinds. The handler of the first that is worth a record takes them all. */
async function recordCall({ kind, sameCall }: Action<"after">, ctx: Context): Promise<void> {
  const first = sameCall.find((each) => (each.kind === "shell" ? !each.readOnly : each.kind !== "run"));
  if (first?.kind === kind) (await work()).recordCall(sameCall, ctx);
}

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
    // The other handlers of a command or an edit look at its record, and those of a read do not.
    api.after("shell", { oncePerCall: true, where: { readOnly: false } }, recordCall);
    api.after("read", { oncePerCall: true, onlyRecords: true }, recordCall);
    api.after("write", { oncePerCall: true }, recordCall);
    api.on("PostToolUse", { tool: TASK_TOOLS }, async (event, ctx) => (await work()).recordTasks(event, ctx));
    api.on("SubagentStop", async (event, ctx) => (await work()).recordSubagent(event, ctx));
  });
}

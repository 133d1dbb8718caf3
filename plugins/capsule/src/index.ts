import { captureSessions, pruneSessions, tryRecord } from "@capsule-hooks/memory/sessions";
import { type Context, definePlugin } from "@capsule-hooks/sdk";
import { addCommands } from "./commands.ts";
import { onPrompt, onStart, onStop } from "./refresh.ts";
import { noteBrief, onSubagentStart } from "./subagent.ts";

export default definePlugin({
  name: "capsule",
  description: "Tells Claude the state of the work at each start, and afterwards only what it does not know.",
  options: async () => (await import("./options.ts")).options,
  setup(api, settings) {
    captureSessions(api, "capsule");

    // What changes while a command of Claude's runs did not change outside Claude.
    const noteCommand = (_: unknown, ctx: Context): void => tryRecord(ctx, { is: "command", at: Date.now() });
    api.on("PostToolUse", { tool: "Bash" }, noteCommand);
    api.on("PostToolUseFailure", { tool: "Bash" }, noteCommand);

    api.on("SessionStart", (event, ctx) => onStart(event, ctx, settings));
    api.on("UserPromptSubmit", (event, ctx) => onPrompt(event, ctx, settings));
    api.on("Stop", (_, ctx) => onStop(ctx, settings));
    api.on("SessionEnd", async (_, ctx) => {
      await onStop(ctx, settings);
      pruneSessions(ctx, Date.now() - settings.keepDays * 86_400_000);
    });

    api.on("PreToolUse", { tool: ["Agent", "Task"] }, (event, ctx) => noteBrief(event.toolInput, ctx));
    api.on("SubagentStart", (event, ctx) => onSubagentStart(event, ctx, settings));

    addCommands(api, settings);
  },
});

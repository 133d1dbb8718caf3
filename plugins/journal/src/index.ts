import { captureSessions } from "@capsule-hooks/memory/sessions";
import { definePlugin } from "@capsule-hooks/sdk";
import { addCommands } from "./commands.ts";
import { onCommandFailed, onCommandPassed, onFileOpened, onPrompt, onStart, onStop, onSubagentStop } from "./hooks.ts";

export default definePlugin({
  name: "journal",
  description: "Keeps what Claude learns, in a readable journal, and recalls it when it bears on the work.",
  options: async () => (await import("./options.ts")).options,
  setup(api, settings) {
    captureSessions(api, "journal");
    api.on("SessionStart", (_, ctx) => onStart(ctx, settings));
    api.on("UserPromptSubmit", (event, ctx) => onPrompt(event, ctx, settings));
    api.on("PostToolUse", { tool: "Read" }, (event, ctx) => onFileOpened(event, ctx, settings));
    api.on("PostToolUse", { tool: "Bash" }, (event, ctx) => onCommandPassed(event, ctx, settings));
    api.on("PostToolUseFailure", { tool: "Bash" }, onCommandFailed);
    api.on("SubagentStop", onSubagentStop);
    api.on("Stop", (_, ctx) => onStop(ctx, settings));
    api.check("the notes can be read", async (ctx) => {
      (await (await import("./notes.ts")).readNotes(ctx)).discoveries({ limit: 1 });
      return undefined;
    });
    addCommands(api, settings);
  },
});

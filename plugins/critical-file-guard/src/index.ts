import { definePlugin } from "@capsule-hooks/sdk";

const handlers = (): Promise<typeof import("./handlers.ts")> => import("./handlers.ts");
const shellHandlers = (): Promise<typeof import("./bash/handlers.ts")> => import("./bash/handlers.ts");
const masking = (): Promise<typeof import("./masking.ts")> => import("./masking.ts");

export default definePlugin({
  name: "critical-file-guard",
  description: "Keeps secrets from Claude, and keeps it from changing lockfiles, .git and its own settings",
  options: async () => (await import("./options.ts")).options,
  guard: true,
  replay: "files",
  setup(api, settings) {
    api.markSecret(settings.secret);

    for (const kind of ["read", "write"] as const)
      api.before(kind, async (action, ctx) => {
        if (action.commandLine === undefined) return (await handlers()).beforeFileTool(action, settings, ctx);
      });

    // A line is judged as a whole: whether `source .env` is harmless depends on what follows it.
    api.before("shell", { where: { onlyLists: false } }, async (shell, ctx) =>
      (await shellHandlers()).beforeShell(shell, settings, ctx),
    );
    api.after("shell", async (shell, ctx) => {
      // The output of a failure cannot be masked, so it has to be looked through.
      if (!shell.onlyLists || shell.event.hookEventName === "PostToolUseFailure")
        return (await shellHandlers()).afterShell(shell, settings, ctx);
    });

    api.after("read", { where: { purpose: "search" } }, async (read, ctx) => {
      if (read.commandLine === undefined) return (await handlers()).afterSearchTool(read, settings, ctx);
    });

    api.on("UserPromptSubmit", { optional: true }, async (event, ctx) => {
      if (event.prompt.includes("@")) return (await import("./mentions.ts")).reportMentions(event, settings, ctx);
    });

    if (!settings.mask) return;
    api.filterOutput(async (event, ctx) => (await masking()).outputFilter(event, settings, ctx), {
      timeoutMs: 15_000,
    });
    api.before("write", async (write, ctx) => {
      const mayCarryMask =
        JSON.stringify(write.event.toolInput).includes("[masked: ") ||
        /\b(?:mv|cp|move|copy|ren|rename|mi|cpi|rni)\b/i.test(write.commandLine ?? "");
      if (mayCarryMask && !write.removed) return (await masking()).guardMask(write, settings, ctx);
    });
  },
});

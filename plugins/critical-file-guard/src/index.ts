import { definePlugin } from "@capsule-hooks/sdk";

const FILE_TOOLS = ["Read", "Write", "Edit", "MultiEdit", "NotebookEdit", "Grep"] as const;

/** Plain words after a program that only names files. Such a call needs no further code. */
const ONLY_NAMES_FILES = /^(?:ls|pwd|echo|which|git (?:status|branch|add))(?: [\w ./=-]*)?$/;

const handlers = (): Promise<typeof import("./handlers.ts")> => import("./handlers.ts");

export default definePlugin({
  name: "critical-file-guard",
  description: "Keeps Claude from reading secrets, and from changing lockfiles, .git and its own settings",
  options: async () => (await import("./options.ts")).options,
  guard: true,
  replay: "files",
  setup(api, settings) {
    api.on("PreToolUse", { tool: FILE_TOOLS }, async (event, ctx) =>
      (await handlers()).beforeFileTool(event, settings, ctx),
    );

    api.on("PreToolUse", { tool: "Bash" }, async (event, ctx) => {
      if (ONLY_NAMES_FILES.test(event.toolInput.command)) return;
      return (await handlers()).beforeBash(event, settings, ctx);
    });

    api.on("PostToolUse", { tool: "Grep" }, async (event, ctx) => (await handlers()).afterGrep(event, settings, ctx));

    for (const name of ["PostToolUse", "PostToolUseFailure"] as const)
      api.on(name, { tool: "Bash" }, async (event, ctx) => (await handlers()).afterBash(event, settings, ctx));
  },
});

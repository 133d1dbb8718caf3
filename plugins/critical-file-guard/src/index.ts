import { definePlugin } from "@capsule-hooks/sdk";

const FILE_TOOLS = ["Read", "Write", "Edit", "MultiEdit", "NotebookEdit", "Grep"] as const;

/** Only spares most commands the parser. Whether one is a search is decided on the parsed command. */
const MAY_SEARCH = /grep|\b(?:rg|ag|ack)\b/;

/** Plain words after a program that only names files. Loading the parser would be most of such a call's cost. */
const ONLY_NAMES_FILES = /^(?:ls|pwd|echo|which|git (?:status|branch|add))(?: [\w ./=-]*)?$/;

export default definePlugin({
  name: "critical-file-guard",
  description: "Keeps Claude from reading secrets, and from changing lockfiles, .git and its own settings",
  options: async () => (await import("./options.ts")).options,
  guard: true,
  replay: "files",
  setup(api, settings) {
    api.on("PreToolUse", { tool: FILE_TOOLS }, async (event, ctx) => {
      const { guardFileTool } = await import("./file-tools.ts");
      return guardFileTool(event, settings, ctx);
    });

    api.on("PreToolUse", { tool: "Bash" }, async (event, ctx) => {
      if (event.toolInput.command.split(" && ").every((part) => ONLY_NAMES_FILES.test(part))) return;
      const { guardBash } = await import("./bash/guard.ts");
      return guardBash(event, settings, ctx);
    });

    api.on("PostToolUse", { tool: "Grep" }, async (event, ctx) => {
      const { filterGrepTool } = await import("./search/grep-tool.ts");
      return filterGrepTool(event, settings, ctx);
    });

    for (const name of ["PostToolUse", "PostToolUseFailure"] as const) {
      api.on(name, { tool: "Bash" }, async (event, ctx) => {
        const { reportChanges } = await import("./changes.ts");
        const notices = reportChanges(event, ctx);
        if (!MAY_SEARCH.test(event.toolInput.command)) return notices;
        const { filterBashOutput } = await import("./search/bash-output.ts");
        return [...notices, await filterBashOutput(event, settings, ctx)];
      });
    }
  },
});

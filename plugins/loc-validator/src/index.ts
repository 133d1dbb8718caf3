import { definePlugin, EDIT_TOOLS, type EditEvent, previewEdit } from "@capsule-hooks/sdk";
import { isSourceFile } from "@capsule-hooks/source";
import { lowestThreshold } from "./limits.ts";

export default definePlugin({
  name: "loc-validator",
  description: "Keeps source files small: advises on a long one, and blocks an edit that takes one past the limit",
  options: async () => (await import("./options.ts")).options,
  guard: true,
  replay: "files",
  setup(api, settings) {
    api.on("PreToolUse", { tool: EDIT_TOOLS }, async (event, ctx) => {
      if (!isSourceFile(event.toolInput.file_path)) return;
      const threshold = lowestThreshold(settings);
      if (isShortWrite(event, threshold)) return;
      const edit = previewEdit(event);
      if (!edit || hasFewerLines(edit.after, threshold)) return;
      const { judge } = await import("./judge.ts");
      return judge(edit, { isRewrite: event.toolName === "Write", settings }, ctx);
    });
  },
});

const isShortWrite = (event: EditEvent, threshold: number): boolean =>
  event.toolName === "Write" && hasFewerLines(String(event.toolInput.content), threshold);

/** A file has no more lines of code than lines, so most are passed with no parsing. */
const hasFewerLines = (text: string, count: number): boolean => text.split("\n", count).length < count;

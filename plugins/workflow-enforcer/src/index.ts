import { definePlugin } from "@capsule-hooks/sdk";
import { options } from "./options.ts";
import { rulesOf, toolsFor } from "./rules.ts";

export default definePlugin({
  name: "workflow-enforcer",
  description: "Holds Claude to rules about order: search before creating a file, test before a commit, and your own",
  options,
  replay: "files",
  setup(api, settings) {
    const rules = rulesOf(settings);
    const enforcer = (): Promise<typeof import("./enforce.ts")> => import("./enforce.ts");

    const judged = toolsFor(rules.flatMap((rule) => rule.before));
    if (judged.length > 0)
      api.on("PreToolUse", { tool: judged }, async (event, ctx) => (await enforcer()).judgeCall(rules, event, ctx));
    if (rules.some((rule) => rule.before.includes("stop")))
      api.on("Stop", async (event, ctx) => (await enforcer()).judgeStop(rules, event, ctx));

    const watched = toolsFor(rules.flatMap((rule) => [...rule.require, ...rule.since]));
    if (watched.length > 0)
      api.on("PostToolUse", { tool: watched }, async (event, ctx) => (await enforcer()).recordCall(rules, event, ctx));
    // Any other tool that fails has done nothing.
    if (watched.includes("Bash"))
      api.on("PostToolUseFailure", { tool: "Bash" }, async (event, ctx) =>
        (await enforcer()).recordCall(rules, event, ctx),
      );
    if (rules.some((rule) => rule.since.includes("prompt")))
      api.on("UserPromptSubmit", async (event, ctx) => (await import("./prompts.ts")).recordPrompt(rules, event, ctx));
  },
});

import type { Context, HookRequest } from "@capsule-hooks/sdk";
import { isUserPromptText } from "@capsule-hooks/transcript";
import { record } from "./enforce.ts";
import type { Rule } from "./rules.ts";

/** The notice that a subagent has ended also arrives as a prompt, and makes nothing due. */
export function recordPrompt(rules: readonly Rule[], event: HookRequest<"UserPromptSubmit">, ctx: Context): void {
  if (isUserPromptText(event.prompt)) record(rules, [{ kind: "prompt" }], false, ctx);
}

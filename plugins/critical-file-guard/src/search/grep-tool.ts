import { resolve } from "node:path";
import { type Answer, type Context, replaceOutput, type ToolEvent } from "@capsule-hooks/sdk";
import type { Options } from "../options.ts";
import { stat } from "../paths.ts";
import { Policy } from "../policy.ts";
import { byFileName, withhold } from "./filter.ts";

export async function filterGrepTool(
  event: ToolEvent<"PostToolUse", "Grep">,
  options: Options,
  ctx: Context,
): Promise<Answer | undefined> {
  const response = event.toolResponse as { mode?: string; content?: unknown } | undefined;
  if (typeof response?.content !== "string" || response.mode === "count") return undefined;
  const searched = resolve(event.cwd, String(event.toolInput.path ?? ""));
  const policy = await Policy.load(options, ctx);
  // One file was judged before the call: if it is secret, the user agreed.
  if (stat(searched)?.isFile()) return undefined;
  const filtered = withhold(response.content, byFileName([event.cwd, searched, policy.root], policy), policy);
  return filtered && replaceOutput({ ...response, content: filtered.text, numLines: filtered.text.split("\n").length });
}

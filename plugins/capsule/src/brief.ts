// What a subagent was asked, by which its notes are chosen.
import { clean, tryRecord } from "@capsule-hooks/memory/sessions";
import type { Context, ToolEvent } from "@capsule-hooks/sdk";

const DEFAULT_AGENT = "general-purpose";

export function noteBrief({ toolInput }: ToolEvent<"PreToolUse", "Agent" | "Task">, ctx: Context): void {
  const text = clean(`${toolInput.description ?? ""} ${toolInput.prompt ?? ""}`, 600);
  const type = clean(String(toolInput.subagent_type ?? DEFAULT_AGENT), 60);
  tryRecord(ctx, { is: "brief", type, text, at: Date.now() });
}

import { clean, markTold, mayHaveNotes, readSession, tryRecord, untold } from "@capsule-hooks/memory/sessions";
import { addContext, type Context, type HandlerResult, type HookRequest } from "@capsule-hooks/sdk";
import type { Options } from "./options.ts";

const DEFAULT_TYPE = "general-purpose";
/** Subagents that are asked for together cannot be told apart at their start, so they share their briefs. */
const TOGETHER_MS = 3000;

/** SubagentStart does not say what the subagent was asked, so the call that starts it is noted. */
export function noteBrief(
  input: { description?: unknown; prompt?: unknown; subagent_type?: unknown },
  ctx: Context,
): void {
  if (!mayHaveNotes(ctx)) return;
  const text = clean(`${input.description ?? ""} ${input.prompt ?? ""}`, 600);
  tryRecord(ctx, { is: "brief", type: clean(String(input.subagent_type ?? DEFAULT_TYPE), 60), text, at: Date.now() });
}

export async function onSubagentStart(
  event: HookRequest<"SubagentStart">,
  ctx: Context,
  { discoveries: limit, maxTokens }: Options,
): Promise<HandlerResult> {
  if (!mayHaveNotes(ctx)) return;
  const { estimateTokens, noteRows, presentBlock, readNotes } = await import("./notes.ts");
  const notes = await readNotes(ctx);
  const briefs = readSession(ctx, event.sessionId).briefs.filter(({ type }) => type === event.agentType);
  const latest = briefs.filter(({ at }) => at >= (briefs.at(-1)?.at ?? 0) - TOGETHER_MS).reverse();
  const relevant = latest.flatMap(({ text }) => notes.relevantTo(text, limit));
  // The user's own rules hold whatever the subject.
  const general = notes
    .mostUseful(limit)
    .filter((note) => relevant.length === 0 || note.global || (note.automatic && note.category === "decision"));
  const unique = new Map([...relevant, ...general].map((note) => [note.id, note]));
  for (const chosen = untold(ctx, [...unique.values()]).slice(0, limit); chosen.length > 0; chosen.pop()) {
    const text = presentBlock("capsule", "Known about this project", { DISCOVERY: noteRows(chosen, 300) });
    if (estimateTokens(text) > maxTokens) continue;
    markTold(ctx, chosen);
    return addContext(text);
  }
}

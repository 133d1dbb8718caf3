// The calls whose output the user lets Claude see in full, noted before each and looked up after it.
import type { Action, Answer, Context } from "@capsule-hooks/sdk";
import type { Options } from "./options.ts";

interface Call {
  toolUseId?: string;
}

const keyOf = ({ toolUseId = "latest" }: Call): string => `unmasked-v1-${toolUseId}`;

export function leaveUnmasked(call: Call, ctx: Context): void {
  ctx.session.state.set(keyOf(call), true);
}

/** If the call runs after this question, the user has agreed that Claude may read the secret file. */
export function noteConsent(
  answer: Answer | undefined,
  { event }: Action,
  { action }: Options,
  ctx: Context,
): Answer | undefined {
  if (action === "ask" && answer?.kind === "ask" && answer.reason.includes("This would read "))
    leaveUnmasked(event, ctx);
  return answer;
}

/** It says yes only once. */
export function takeUnmasked(call: Call, { exempt, action }: Options, ctx: Context): boolean {
  // With these options no call is noted. A note with no id is still cleared, or it would pass to another call.
  if (exempt.length === 0 && action !== "ask" && call.toolUseId) return false;
  if (!ctx.session.state.get(keyOf(call))) return false;
  ctx.session.state.delete(keyOf(call));
  return true;
}

import type { Context, HookRequest } from "@capsule-hooks/sdk";
import type { Active } from "./active.ts";

/** Rules that went out with the result of a call. */
interface Delivery {
  toolUseId: string;
  names: string[];
}

type Call = Pick<HookRequest<"PreToolUse">, "toolUseId" | "transcriptPath">;

export function noteDelivery({ toolUseId }: Call, names: string[], ctx: Context): void {
  if (toolUseId && names.length > 0) ctx.session.contextState.set("delivery", { toolUseId, names } satisfies Delivery);
}

/**
 * Whether Claude made this call in the same message as the one that brought it these patterns, and so has not read
 * them yet. Only the transcript tells, and where it does not, the answer is no.
 */
export async function isAheadOfDelivery(call: Call, active: readonly Active[], ctx: Context): Promise<boolean> {
  const delivery = ctx.session.contextState.get<Delivery>("delivery");
  if (!delivery || !call.transcriptPath || !active.some(({ name }) => delivery.names.includes(name))) return false;
  const { areInOneMessage } = await import("./same-message.ts");
  if (areInOneMessage(call.transcriptPath, delivery.toolUseId, call.toolUseId)) return true;
  ctx.session.contextState.delete("delivery");
  return false;
}

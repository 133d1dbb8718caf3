// The copies that are taken around a file tool's call.
import type { Context, WriteAction } from "@capsule-hooks/sdk";
import { copyEditedFile, type Limits } from "@capsule-hooks/snapshots/internal";
import { secretTest } from "@capsule-hooks/source/internal";

/** Says whether it is time to settle the copies. */
export async function copyFileOf(
  moment: "before" | "after",
  { path, event, sameCall }: WriteAction | WriteAction<"after">,
  ctx: Context,
  limits: Limits,
): Promise<boolean> {
  const call = { callId: event.toolUseId ?? "", session: event.sessionId, agent: event.agentId };
  const part = sameCall.findIndex((each) => each.kind === "write" && each.path === path);
  const outcome = copyEditedFile(ctx.store, {
    ...call,
    ...limits,
    moment,
    part,
    path,
    isSecret: await secretTest(ctx),
  });
  if (outcome !== "full" && outcome !== "taken" && moment === "before")
    ctx.log.note(`No snapshot of ${path}: ${outcome}.`);
  return outcome === "full";
}

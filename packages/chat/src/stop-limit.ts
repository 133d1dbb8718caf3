import type { Context, HookRequest } from "@capsule-hooks/sdk";
import { blocksOf, readRecords } from "@capsule-hooks/transcript";

/** Stops in a row with no tool call between them, whichever hook continued them. */
interface Streak {
  stops: number;
  lastToolCall: string | undefined;
}

const KEY = "streak.v1";
const CLIENT_LIMIT = 8;

export function countStop({ stopHookActive, transcriptPath }: HookRequest<"Stop">, ctx: Context): void {
  const before = ctx.session.state.get<Streak>(KEY);
  const lastToolCall = transcriptPath && latestToolCall(transcriptPath);
  const stops = stopHookActive && before && before.lastToolCall === lastToolCall ? before.stops + 1 : 1;
  ctx.session.state.set(KEY, { stops, lastToolCall } satisfies Streak);
}

/** False where the client would end the turn anyway, and a reply would be lost. */
export function canContinue(ctx: Context): boolean {
  const limit = Number(ctx.env.CLAUDE_CODE_STOP_HOOK_BLOCK_CAP) || CLIENT_LIMIT;
  return (ctx.session.state.get<Streak>(KEY)?.stops ?? 1) <= limit;
}

function latestToolCall(transcriptPath: string): string | undefined {
  for (const record of readRecords(transcriptPath, { fromEnd: true, containing: ['"tool_use"'] })) {
    const call = blocksOf(record.message?.content).find(({ type }) => type === "tool_use");
    if (call) return call.id;
  }
  return undefined;
}

// Keeps history up to date: a little at each turn's end, and all of it when a command asks.
import { catchUp, type Indexed, indexTranscript, type Turn } from "@capsule-hooks/memory/internal/history";
import type { CommandContext, Context } from "@capsule-hooks/sdk";
import { plural } from "@capsule-hooks/text/internal";
import type { Options } from "../options.ts";
import { clearBacklog } from "./backlog.ts";
import { maxBytesOf } from "./entries.ts";

/** A hook reads for this long. The rest of a long transcript from before the install waits for a later turn. */
const HOOK_MS = 200;
/** A tool has a minute in all, and shows no progress. */
const TOOL_MS = 20_000;

export const indexRest = (ctx: Context, transcript: string, options: Options): Promise<Turn | undefined> =>
  indexTranscript(ctx, transcript, { maxBytes: maxBytesOf(options), until: Date.now() + HOOK_MS });

/** The calling session is left to its own hooks, or the question being asked would be its own best answer. */
export async function catchUpHistory(ctx: Context | CommandContext, options: Options): Promise<Indexed> {
  await clearBacklog(ctx, options);
  if (!options.history) return { sessions: 0, isComplete: true };
  const show = "progress" in ctx ? ctx.progress : undefined;
  return catchUp(ctx, {
    maxBytes: maxBytesOf(options),
    exceptSession: ctx.session.id,
    signal: ctx.signal,
    until: show ? undefined : Date.now() + TOOL_MS,
    progress: (done, total) => show?.(`Indexing session ${done + 1} of ${total}`),
  });
}

export async function catchUpCommand(ctx: CommandContext, options: Options): Promise<string | undefined> {
  const { sessions, isComplete } = await catchUpHistory(ctx, options);
  if (sessions === 0) return undefined;
  const rest = isComplete ? '"ch recall <words>" searches them.' : 'The next "ch recall" goes on with the rest.';
  return `Indexed ${plural(sessions, "past session")}, on this machine only. ${rest}`;
}

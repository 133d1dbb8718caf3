// What waits in the backlog, and how it goes into the databases.
import type { Draft } from "@capsule-hooks/memory";
import { indexTurns, readForgotten, type Turn } from "@capsule-hooks/memory/internal/history";
import type { Context } from "@capsule-hooks/sdk";
import type { Options } from "../options.ts";

/** All text in it is redacted. */
export interface Entry {
  turn?: Turn;
  summary?: Draft;
}

export const maxBytesOf = ({ historyMegabytes }: Options): number => historyMegabytes * 1024 * 1024;

/** An entry that two processes take at once, or that a kill leaves behind, is added twice, which changes nothing. */
export async function indexEntries(ctx: Context, entries: readonly Entry[], options: Options): Promise<void> {
  const turns = options.history ? entries.flatMap(({ turn }) => turn ?? []) : [];
  await indexTurns(ctx, turns, maxBytesOf(options));
  const summaries = new Map(entries.flatMap(({ summary }) => (summary ? [[summary.id, summary]] : [])));
  // A Stop may have left its summary while the session was being forgotten.
  const forgotten = readForgotten(ctx);
  for (const summary of summaries.values())
    if (!forgotten.includes(summary.sessionId ?? ""))
      await (await import("../remember.ts")).rememberSession(ctx, summary);
}

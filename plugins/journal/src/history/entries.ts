// What waits in the backlog, and how it goes into the databases.
import type { Draft } from "@capsule-hooks/memory";
import { indexTurns, type Turn } from "@capsule-hooks/memory/internal/history";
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
  for (const summary of summaries.values()) await (await import("../remember.ts")).rememberSession(ctx, summary);
}

// What the end of a turn adds to memory: its part of the transcript, and a searchable account of the session.
import { statsOf } from "@capsule-hooks/files/internal";
import type { Draft } from "@capsule-hooks/memory";
import { latestFiles, viewSession } from "@capsule-hooks/memory/internal";
import { readForgotten, readNextTurn, type Turn } from "@capsule-hooks/memory/internal/history";
import type { Session } from "@capsule-hooks/memory/sessions";
import type { Context } from "@capsule-hooks/sdk";
import { quickHash } from "@capsule-hooks/text/internal";
import type { Options } from "../options.ts";
import { addToBacklog, clearBacklog, hasRoom, turnToFollow } from "./backlog.ts";

const FILES_IN_SUMMARY = 20;

/**
 * A turn starts where the last one in the backlog ends. With none there, only the index knows: the session may be an
 * old one, or another that runs beside it has taken its turns, and will want this one too.
 */
export async function keepTurn(ctx: Context, path: string | undefined, options: Options): Promise<void> {
  const last = ctx.replaying ? undefined : turnToFollow(ctx);
  const waiting = last && last.path === path ? await readNextTurn(ctx, last) : undefined;
  if (waiting?.exchanges.length === 0) return;
  const turn = waiting ?? (await indexSession(ctx, path, options));
  if (turn) addToBacklog(ctx, { turn });
}

/** Indexes the backlog, and then the rest of the transcript. Gives an empty turn at the place where that ended. */
export async function indexSession(
  ctx: Context,
  path: string | undefined,
  options: Options,
): Promise<Turn | undefined> {
  await clearBacklog(ctx, options);
  if (!options.history || ctx.replaying || !path || !statsOf(path)?.isFile()) return undefined;
  return (await import("./indexing.ts")).indexRest(ctx, path, options);
}

/** Each summary replaces the session's last one. The first is stored at once, so that every reader knows the session. */
export async function keepSummary(ctx: Context, options: Options): Promise<void> {
  const session = viewSession(ctx, ctx.session.id ?? "");
  const [text, last] = [summaryOf(session), ctx.session.state.get("summary")];
  if (!text || text === last || readForgotten(ctx).includes(session.id)) return;
  const id = [session.id, `${session.startedAt}`].map((part) => quickHash(part).toString(16).padStart(8, "0")).join("");
  const summary: Draft = { id, category: "session", text, sessionId: session.id, at: Date.now() };
  if (last && !ctx.replaying && hasRoom(ctx)) addToBacklog(ctx, { summary });
  else {
    await clearBacklog(ctx, options);
    await (await import("../remember.ts")).rememberSession(ctx, summary);
  }
  ctx.session.state.set("summary", text);
}

function summaryOf({ branch, files, tasks }: Session): string {
  const changed = files.filter(({ changedAt }) => changedAt);
  const named = latestFiles(changed, FILES_IN_SUMMARY).map(({ path }) => path);
  const parts = [
    tasks.length > 0 && `Tasks: ${tasks.map(({ text, status }) => `${text} (${status})`).join("; ")}.`,
    named.length > 0 && `Changed ${named.sort().join(", ")}${changed.length > named.length ? " and others" : ""}.`,
  ].filter(Boolean);
  return parts.length === 0 ? "" : [...parts, ...(branch ? [`Branch ${branch}.`] : [])].join(" ");
}

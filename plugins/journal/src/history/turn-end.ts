// What the end of a turn adds to memory: its part of the transcript, and a searchable account of the session.
import { statsOf } from "@capsule-hooks/files/internal";
import type { Draft } from "@capsule-hooks/memory";
import { latestFiles } from "@capsule-hooks/memory/internal";
import { type Bookmark, readTurn } from "@capsule-hooks/memory/internal/history";
import { readSession, type Session } from "@capsule-hooks/memory/sessions";
import type { Context } from "@capsule-hooks/sdk";
import { quickHash } from "@capsule-hooks/text/internal";
import type { Options } from "../options.ts";
import { addToBacklog, clearBacklog, hasRoom } from "./backlog.ts";

const FILES_IN_SUMMARY = 20;

/** How far the session's transcript has been read, into the index or the backlog. */
interface Place {
  path: string;
  bookmark: Bookmark;
}

/** Only the index knows where a session's first turn starts, since the session may be an old one, or a fork. */
export async function keepTurn(ctx: Context, path: string | undefined, options: Options): Promise<void> {
  const place = ctx.session.state.get<Place>("transcript");
  const mayWait = !ctx.replaying && place && place.path === path && hasRoom(ctx);
  const turn = mayWait && (await readTurn(ctx, place.path, place.bookmark));
  if (!turn) return indexSession(ctx, path, options);
  if (turn.exchanges.length === 0) return;
  addToBacklog(ctx, { turn });
  ctx.session.state.set("transcript", { path, bookmark: turn.end });
}

/** Indexes the backlog, and then the rest of the transcript. */
export async function indexSession(ctx: Context, path: string | undefined, options: Options): Promise<void> {
  await clearBacklog(ctx, options);
  if (!options.history || ctx.replaying || !path || !statsOf(path)?.isFile()) return;
  const bookmark = await (await import("./indexing.ts")).indexRest(ctx, path, options);
  if (bookmark) ctx.session.state.set("transcript", { path, bookmark });
}

/** Each summary replaces the session's last one. The first is stored at once, so that every reader knows the session. */
export async function keepSummary(ctx: Context, options: Options): Promise<void> {
  const session = readSession(ctx, ctx.session.id ?? "");
  const [text, last] = [summaryOf(session), ctx.session.state.get("summary")];
  if (!text || text === last) return;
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

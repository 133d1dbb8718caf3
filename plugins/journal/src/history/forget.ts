// Takes a passage or a session out of history for good.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { openNotebook, readNotes } from "@capsule-hooks/memory";
import { closeTask, listOpenTasks, removeLog } from "@capsule-hooks/memory/internal";
import {
  catchUp,
  exchangeHolding,
  openHistory,
  readHistory,
  sessionsNamed,
  wipeRemovedNotes,
} from "@capsule-hooks/memory/internal/history";
import { type Context, UserError } from "@capsule-hooks/sdk";
import type { Options } from "../options.ts";
import { maxBytesOf } from "./entries.ts";

/** A shorter start of a session's id could be a slip. */
const MIN_PREFIX = 8;

/** What to tell the user, or nothing if history has no such id. */
export async function forgetInHistory(id: string, ctx: Context, options: Options): Promise<string | undefined> {
  // What is not indexed yet would come in afterwards, from the session or from a copy of it.
  const update = async (): Promise<unknown> =>
    options.history && catchUp(ctx, { maxBytes: maxBytesOf(options), signal: ctx.signal });
  await update();
  const history = await readHistory(ctx);
  if (!history) return undefined;
  if (exchangeHolding(history, id.toLowerCase())) {
    (await openHistory(ctx)).forgetPassage(id.toLowerCase());
    return [`Forgot the passage ${id}. Its transcript was not changed.`, ...damagedCopies(ctx)].join("\n");
  }
  const [session, another] = id ? sessionsNamed(history, id) : [];
  if (session && session !== id && id.length < MIN_PREFIX)
    throw new UserError(
      `"${id}" is too short to forget a session by. Give at least ${MIN_PREFIX} characters of its id.`,
    );
  if (another)
    throw new UserError(
      `More than one session's id starts with "${id}". Give all of it, as "ch recall --json" shows it.`,
    );
  if (!session) return undefined;
  const origin = (await openHistory(ctx)).forgetSession(session);
  await update();
  const summaries = (await readNotes(ctx)).summariesOf(session);
  for (const { id } of summaries) (await openNotebook(ctx)).forget(id);
  for (const task of listOpenTasks(ctx)) if (task.sessionId === session) closeTask(ctx, task.id);
  removeLog(ctx, session);
  if (summaries.length > 0) await wipeRemovedNotes(ctx, "repository");
  return [
    `Forgot the session ${session}. Its transcript was not changed.`,
    ...(origin ? [`It repeats an earlier session, which is kept. To forget that too: ch forget ${origin}`] : []),
    ...damagedCopies(ctx),
  ].join("\n");
}

/** An index that was set aside may be all that is left of old sessions, so it is the user's to delete. */
function damagedCopies({ store }: Context): string[] {
  const folder = store.path("", "repository");
  return readdirSync(folder)
    .filter((name) => name.startsWith("history.db.damaged-"))
    .map(
      (name) => `A damaged copy of the index may still hold the text. To be rid of it, delete ${join(folder, name)}`,
    );
}

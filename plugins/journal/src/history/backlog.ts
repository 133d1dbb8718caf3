// Opening the databases would be most of what Stop costs. So a turn's end leaves what it has to add in a small file,
// and whoever next has use for it adds all that is there. Each file is written once, so that nobody needs a lock.
import { join } from "node:path";
import { adviceFor, isRunning, namesIn, readJson, removeQuietly, writeWhole } from "@capsule-hooks/files/internal";
import { type Context, UserError } from "@capsule-hooks/sdk";
import type { Options } from "../options.ts";
import type { Entry } from "./entries.ts";

/** The name holds the format's version. */
const FOLDER = "memory/backlog-v1";
/** Of one session. This bounds the work that another session's hook may be left with. */
const MAX_ENTRIES = 30;
/** Any offset or time has fewer digits, so that the names sort as the numbers do. */
const DIGITS = 15;

export const backlogFolder = ({ store }: Context): string => store.path(FOLDER, "repository");

const prefixOf = ({ session }: Context): string => `${encodeURIComponent(session.id ?? "")}+`;

/** A draft has its writer's process id. One that a killed writer left is cleared like any other entry. */
const entryNames = (ctx: Context): string[] =>
  namesIn(backlogFolder(ctx))
    .filter((name) => !name.endsWith(".tmp") || !isRunning(Number(name.split(".").at(-2))))
    .sort();

function ownNames(ctx: Context): string[] {
  const prefix = prefixOf(ctx);
  return entryNames(ctx).filter((name) => name.startsWith(prefix));
}

export const hasRoom = (ctx: Context): boolean => ownNames(ctx).length < MAX_ENTRIES;

/** The session's last waiting turn, if there is room for another. */
export function turnToFollow(ctx: Context): Entry["turn"] {
  const names = ownNames(ctx);
  if (names.length >= MAX_ENTRIES) return undefined;
  const name = names.findLast((each) => each.includes("+turn-") && each.endsWith(".json"));
  return name === undefined ? undefined : readJson<Entry>(join(backlogFolder(ctx), name))?.turn;
}

export function addToBacklog(ctx: Context, entry: Entry): void {
  const [kind, order] = entry.turn ? ["turn", entry.turn.end.offset] : ["summary", entry.summary?.at];
  const name = `${prefixOf(ctx)}${kind}-${String(order).padStart(DIGITS, "0")}.json`;
  try {
    writeWhole(join(ctx.store.directory(FOLDER, "repository"), name), JSON.stringify(entry));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot write to ${backlogFolder(ctx)} (${code}). ${adviceFor(error)}`, { cause: error });
  }
}

/** Moves the backlog into the databases. A session's own turns are never offered to it, so a prompt can leave those. */
export async function clearBacklog(ctx: Context, options: Options, whose: "all" | "others" = "all"): Promise<void> {
  if (ctx.replaying) return;
  const names = entryNames(ctx).filter((name) => whose === "all" || !name.startsWith(prefixOf(ctx)));
  if (names.length === 0) return;
  const folder = backlogFolder(ctx);
  const files = names.map((name) => join(folder, name));
  const entries = files
    .flatMap((file) => readJson<Entry>(file) ?? [])
    .filter(({ turn, summary }) => summary ?? turn?.exchanges.length);
  if (entries.length > 0) await (await import("./entries.ts")).indexEntries(ctx, entries, options);
  for (const file of files) removeQuietly(file);
}

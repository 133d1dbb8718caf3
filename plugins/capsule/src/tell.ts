import {
  isOpen,
  markTold,
  type Note,
  type NoteReader,
  notesRevision,
  readNotes,
  type Session,
  type Task,
  toldKey,
  toldKeys,
  untold,
} from "@capsule-hooks/memory";
import { type Context, UserError } from "@capsule-hooks/sdk";
import { type Known, unseenBy } from "./known.ts";
import type { Look } from "./look.ts";
import type { Options } from "./options.ts";
import { type Contents, fit } from "./render.ts";
import { watchPaths } from "./watch.ts";

const NEWEST = 20;

export interface Situation {
  session: Session;
  /** The session to restore. */
  last?: Session;
  look: Look;
}

/** A store that cannot be read costs the capsule its discoveries, and nothing else. */
export async function notesIfReadable(ctx: Context): Promise<NoteReader | undefined> {
  try {
    return await readNotes(ctx);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    ctx.log.warn(error.message);
    return undefined;
  }
}

const latest = <Entry>(entries: readonly Entry[], count: number): Entry[] => entries.toReversed().slice(0, count);

function openTasks(tasks: readonly Task[], count: number): Task[] {
  const isUnderWay = ({ status }: Task): number => Number(status === "in_progress");
  return tasks
    .filter(isOpen)
    .sort((a, b) => isUnderWay(b) - isUnderWay(a))
    .slice(0, count);
}

export function wholeContents(
  { session, last, look }: Situation,
  notes: NoteReader | undefined,
  options: Options,
): Contents {
  const limit = last ? options.restoreDiscoveries : options.discoveries;
  const useful = notes?.mostUseful(limit) ?? [];
  const lastOwn = (last && notes?.discoveries({ sessionId: last.id, limit })) || [];
  const discoveries = new Map([...lastOwn, ...useful].map((note) => [note.id, note]));
  const changedFirst = (last?.files ?? []).toSorted((a, b) => Number(!!a.changedAt) - Number(!!b.changedAt));
  return {
    git: look.git,
    outside: look.outside.slice(0, options.outsideChanges),
    outsideCount: look.outside.length,
    files: latest(session.files, options.files),
    tasks: openTasks(session.tasks, options.tasks),
    subagents: latest(session.subagents, options.subagents),
    discoveries: [...discoveries.values()].sort((a, b) => Number(a.outdated) - Number(b.outdated)).slice(0, limit),
    meta: session,
    last,
    lastFiles: latest(changedFirst, options.restoreFiles),
    lastTasks: openTasks(last?.tasks ?? [], options.tasks),
    lastSubagents: latest(last?.subagents ?? [], options.restoreSubagents),
  };
}

export async function tellWhole(ctx: Context, situation: Situation, options: Options): Promise<string> {
  const asOf = { at: situation.look.at, revision: notesRevision(ctx) };
  const notes = await notesIfReadable(ctx);
  const contents = wholeContents(situation, notes, options);
  const { text, sent } = fit({ ...contents, discoveries: untold(ctx, contents.discoveries) }, options.maxTokens);
  settle(ctx, situation.look, notes, sent.discoveries, asOf);
  return text;
}

export async function tellNews(
  ctx: Context,
  { session, look }: Situation,
  known: Known,
  options: Options,
): Promise<string | undefined> {
  const asOf = { at: session.lastAt, revision: notesRevision(ctx) };
  const notes = await notesIfReadable(ctx);
  const told = toldKeys(ctx);
  const nowOutdated = notes?.byIds([...told]).filter(({ outdated }) => outdated) ?? [];
  // Forgetting a note lets an older one into the newest, and that one is no news.
  const added = (notes?.discoveries({ limit: NEWEST }) ?? []).filter(
    (note) => !known.noteIds.includes(note.id) && note.at >= session.startedAt,
  );
  const fresh = new Map([...nowOutdated, ...added].map((note) => [toldKey(note), note]));
  const unseen = unseenBy(known, session);
  const lists = {
    outside: look.outside.slice(0, options.outsideChanges),
    files: latest(unseen.files, options.files),
    tasks: unseen.tasks.slice(0, options.tasks),
    subagents: latest(unseen.subagents, options.subagents),
    discoveries: untold(ctx, [...fresh.values()]).slice(0, options.discoveries),
  };
  const git = look.outside.length > 0 ? look.git : undefined;
  const hasNews = git || Object.values(lists).some((list) => list.length > 0);
  const contents = {
    ...lists,
    git,
    outsideCount: look.outside.length,
    lastFiles: [],
    lastTasks: [],
    lastSubagents: [],
  };
  const result = hasNews ? fit(contents, options.maxTokens) : undefined;
  settle(ctx, look, notes, result?.sent.discoveries ?? [], asOf);
  return result?.text;
}

/** Notes what Claude now knows, so that the next prompt is compared with it. */
function settle(
  ctx: Context,
  look: Look,
  notes: NoteReader | undefined,
  sent: Note[],
  asOf: Pick<Known, "at" | "revision">,
): void {
  markTold(ctx, sent);
  if (look.outside.length > 0) ctx.session.state.set("look", { ...look, outside: [] });
  const told = [...toldKeys(ctx)];
  const paths = notes?.byIds(told).flatMap(({ files }) => files.map(({ path }) => path)) ?? [];
  const known: Known = {
    ...asOf,
    noteIds: notes?.discoveries({ limit: NEWEST }).map(({ id }) => id) ?? [],
    toldCount: told.length,
    noteFiles: watchPaths(ctx.projectRoot, paths),
  };
  ctx.session.contextState.set("known", known);
}

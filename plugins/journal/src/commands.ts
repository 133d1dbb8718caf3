// What the journal's commands and tools do.
import { resolve } from "node:path";
import { isWritable, statsOf } from "@capsule-hooks/files/internal";
import {
  CATEGORIES,
  clean,
  currentSessionId,
  formatSpan,
  gistOf,
  MAX_NOTE_LENGTH,
  markTold,
  openNotebook,
  readNotes,
  readWholeSession,
  toCategory,
} from "@capsule-hooks/memory";
import { wholeSessionId } from "@capsule-hooks/memory/internal";
import { wipeRemovedNotes } from "@capsule-hooks/memory/internal/history";
import { type CommandInput, type Context, type Finding, UserError } from "@capsule-hooks/sdk";
import { redact } from "@capsule-hooks/secrets/redact";
import { clip, escapeTags, plural } from "@capsule-hooks/text/internal";
import { syncIfChanged } from "./document/changed.ts";
import { deletedNotes, dropDeleted } from "./document/deleted.ts";
import { formatTime } from "./document/markdown.ts";
import { backlogFolder, clearBacklog } from "./history/backlog.ts";
import type { Options } from "./options.ts";
import { describeNote, noteJson } from "./recall/describe.ts";
import { remember } from "./remember.ts";
import { leaveNote } from "./waiting.ts";

const LISTED = 50;
/** A discovery that is logged from a terminal belongs to a session that was active this recently. */
const SESSION_MS = 3_600_000;

interface Discovery {
  category: string;
  text: string;
  files: string[];
  global?: boolean;
  /** The calling agent wrote it, and need not be told of it. */
  isOwn?: boolean;
}

export async function logDiscovery(input: Discovery, ctx: Context, cwd: string, options: Options): Promise<string> {
  const category = toCategory(input.category);
  if (!category) {
    const problem = input.category ? `"${clean(input.category, 40)}" is not a category.` : "The category is missing.";
    throw new UserError(`${problem} Run: ch log discovery <${Object.keys(CATEGORIES).join("|")}> "<text>"`);
  }
  if (!input.text.trim()) throw new UserError(`The text is missing. Run: ch log discovery ${category} "<text>"`);
  if (input.text.length > MAX_NOTE_LENGTH) {
    throw new UserError(`The text is over ${MAX_NOTE_LENGTH} characters. Shorten it, or point to a file with --file.`);
  }
  const files = input.files.map((given) => {
    const file = [resolve(cwd, given), resolve(ctx.projectRoot, given)].find(statsOf);
    if (!file) throw new UserError(`There is no file ${given}, so nothing was noted. Check the path, or leave it out.`);
    return file;
  });
  const draft = { category, text: input.text, files, sessionId: currentSessionId(ctx, Date.now() - SESSION_MS) };
  const scope = input.global ? "user" : "repository";
  const mustWait = !input.isOwn && !isWritable(ctx.store.path("memory.db", scope));
  if (mustWait && leaveNote(ctx, cwd, { scope, draft: { ...draft, text: redact(draft.text) } }))
    return "Noted. It will be stored when this command has ended.";
  const { note, merged, replaced } = await remember(ctx, draft, scope);
  if (input.isOwn) markTold(ctx, [note]);
  if (!input.global) await syncIfChanged(ctx, options);
  return [
    `${merged ? "Already noted" : "Noted"} as ${note.id}${input.global ? ", for all of your projects" : ""}.`,
    ...replaced.map(({ text }) => `It replaces the rule: ${escapeTags(clip(text, 100))}`),
  ].join("\n");
}

export async function forget(id: string, ctx: Context, options: Options): Promise<string> {
  await syncIfChanged(ctx, options);
  await clearBacklog(ctx, options);
  const wanted = id.trim().toLowerCase();
  const [note] = [...(await readNotes(ctx)).byIds([wanted]), ...deletedNotes(ctx).filter((each) => each.id === wanted)];
  if (!note) {
    // The text could stay behind in a part that cannot be changed.
    const fault = checkWritable(ctx);
    if (fault) throw new UserError(`Nothing was forgotten: ${fault.problem} ${fault.fix}`);
    const forgot = await (await import("./history/forget.ts")).forgetInHistory(id.trim(), ctx, options);
    if (forgot) return forgot;
    throw new UserError(
      `No note has the id "${clean(id, 40)}", nor has a passage or session. "ch recall <query>" shows the ids.`,
    );
  }
  const scope = note.global ? "user" : "repository";
  const notebook = await openNotebook(ctx, scope);
  const { removeFromArchive } = await import("./document/archive.ts");
  notebook.transaction(() => {
    notebook.forget(note.id);
    for (const { id, text } of deletedNotes(ctx)) if (gistOf(text) === gistOf(note.text)) dropDeleted(ctx, id);
    if (options.file && !note.global) removeFromArchive(resolve(ctx.projectRoot, options.file), gistOf(note.text));
  });
  await syncIfChanged(ctx, options);
  await wipeRemovedNotes(ctx, scope);
  return `Forgot ${note.id}: ${escapeTags(clip(note.text, 100))}`;
}

export async function reportSession(flags: CommandInput["flags"], ctx: Context): Promise<string> {
  const id = typeof flags.session === "string" ? wholeSessionId(ctx, flags.session) : currentSessionId(ctx, 0);
  const session = readWholeSession(ctx, id ?? "");
  if (flags.session && session.startedAt === 0) {
    throw new UserError(`There is no session "${id}" in this project. Leave out --session for the latest.`);
  }
  const notes = await readNotes(ctx);
  const discoveries = notes.discoveries(id === undefined ? { limit: LISTED } : { sessionId: id }).reverse();
  const { startedAt, lastAt, messages, branch, head } = session;
  const files = session.files.map(({ path, action }) => ({ path, action }));
  const tasks = session.tasks.map(({ status, text }) => ({ status, text }));
  const subagents = session.subagents.map(({ type, summary }) => ({ type, summary }));
  if (flags.json) {
    const times = startedAt > 0 && { startedAt: new Date(startedAt), lastAt: new Date(lastAt) };
    const lists = { files, tasks, subagents, discoveries: discoveries.map(noteJson) };
    return JSON.stringify({ id: id ?? null, ...times, messages, branch, head, ...lists }, null, 2);
  }
  const facts = [formatTime(startedAt), formatSpan(lastAt - startedAt), plural(messages, "message")];
  return escapeTags(
    [
      startedAt > 0
        ? `Session ${id}: ${[...facts, ...(branch ? [`${branch} at ${head}`] : [])].join(", ")}`
        : "No session is on record yet.",
      section("Files", files, ({ action, path }) => `${action.padEnd(6)} ${path}`),
      section("Tasks", tasks, ({ status, text }) => `${status}: ${text}`),
      section("Subagents", subagents, ({ type, summary }) => `${type}: ${clip(summary, 200)}`),
      section("Discoveries", discoveries, describeNote),
    ].join("\n\n"),
  );
}

function section<Item>(title: string, items: Item[], lineOf: (item: Item) => string): string {
  const earlier = items.length > LISTED ? [`${items.length - LISTED} earlier ones are in --json`] : [];
  return [`${title} (${items.length})`, ...earlier, ...items.slice(-LISTED).map(lineOf)].join("\n  ");
}

export async function checkNotes(ctx: Context): Promise<undefined> {
  (await readNotes(ctx)).discoveries({ limit: 1 });
}

export function checkWritable(ctx: Context): Finding | undefined {
  const databases = ["memory.db", "history.db"].map((name) => ctx.store.path(name, "repository"));
  const stuck = [...databases, backlogFolder(ctx)].filter((path) => !isWritable(path));
  if (stuck.length === 0) return undefined;
  return {
    problem: `${stuck.join(", ")} cannot be written.`,
    fix: "Give yourself write permission there. If this ran in a sandbox, run it in a terminal.",
  };
}

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { orNothing } from "@capsule-hooks/files/internal";
import { openNotebook, readText } from "@capsule-hooks/memory";
import { addHistory, addNotes, addSessions } from "@capsule-hooks/memory/internal/transfer";
import { type CommandContext, UserError } from "@capsule-hooks/sdk";
import { isObject, plural } from "@capsule-hooks/text/internal";
import { syncIfChanged } from "../document/changed.ts";
import { keepDeleted } from "../document/deleted.ts";
import { writeDocument } from "../document/files.ts";
import type { Options } from "../options.ts";
import { FORMAT, type MemoryFile, memoryFile, VERSION } from "./format.ts";

const MAX_MEGABYTES = 500;

/** Adds what is new, and removes nothing. So it can be run again, also after it was cut short. */
export async function importMemory(given: string, ctx: CommandContext, options: Options): Promise<string> {
  const memory = readMemory(resolve(ctx.cwd, given), given);
  await syncIfChanged(ctx, options);
  await addDeleted(ctx, memory.deleted);
  const counts = [
    plural(await addNotes(ctx, "repository", memory.project), "note"),
    plural(await addNotes(ctx, "user", memory.global), "global note"),
    plural(addSessions(ctx, memory.sessions, memory.openTasks), "session log"),
    plural(await addHistory(ctx, memory.history), "passage"),
  ];
  const journal = options.file && resolve(ctx.projectRoot, options.file);
  if (journal && memory.journal && !existsSync(journal)) {
    const text = memory.journal;
    (await openNotebook(ctx)).transaction(() => writeDocument(journal, text));
  }
  await syncIfChanged(ctx, options);
  return `Read ${given}. New here: ${counts.join(", ")} of past conversations.`;
}

function readMemory(file: string, given: string): MemoryFile {
  const text = readText(file, MAX_MEGABYTES);
  if (text === undefined) throw new UserError(`There is no file ${given}. Make one with: ch export <file>`);
  const json: unknown = orNothing(() => JSON.parse(text));
  if (!isObject(json) || json.format !== FORMAT) {
    const cause = text.slice(0, 100).includes(FORMAT) ? "is cut short or damaged" : "is not a file from ch export";
    throw new UserError(`${given} ${cause}, so nothing was imported. Make one with: ch export <file>`);
  }
  if (Number(json.version) > VERSION)
    throw new UserError(`${given} was written by a newer version of Capsule. Update capsule-hooks to import it.`);
  const { data, error } = memoryFile.safeParse(json);
  if (data) return data;
  const where = error.issues[0]?.path.join(".");
  throw new UserError(`In ${given}, ${where} is missing or wrong, so nothing was imported. Export it again.`);
}

/** One that this clone has, or has forgotten, stays as it is here. */
async function addDeleted(ctx: CommandContext, deleted: MemoryFile["deleted"]): Promise<void> {
  if (deleted.length === 0) return;
  const notebook = await openNotebook(ctx);
  const known = notebook.ids();
  for (const note of deleted)
    if (!known.has(note.id) && !notebook.wasForgotten(note.text, note.id))
      keepDeleted(ctx, { ...note, kind: "discovery", global: false });
}

import { resolve } from "node:path";
import { adviceFor, readSmallFile, statsOf, writeWhole } from "@capsule-hooks/files/internal";
import { historyData, listOpenTasks, notesData, sessionsData } from "@capsule-hooks/memory/internal/transfer";
import { realPath } from "@capsule-hooks/paths/internal";
import { type CommandContext, UserError } from "@capsule-hooks/sdk";
import { redact } from "@capsule-hooks/secrets/redact";
import { plural } from "@capsule-hooks/text/internal";
import { syncIfChanged } from "../document/changed.ts";
import { deletedNotes } from "../document/deleted.ts";
import { readDocument } from "../document/files.ts";
import { catchUpHistory } from "../history/indexing.ts";
import type { Options } from "../options.ts";
import { FORMAT, VERSION } from "./format.ts";

export async function exportMemory(given: string | undefined, ctx: CommandContext, options: Options): Promise<string> {
  await syncIfChanged(ctx, options);
  await catchUpHistory(ctx, options);
  const journal = options.file ? readDocument(resolve(ctx.projectRoot, options.file)) : undefined;
  const memory = {
    format: FORMAT,
    version: VERSION,
    project: await notesData(ctx, "repository"),
    global: await notesData(ctx, "user"),
    deleted: deletedNotes(ctx),
    sessions: sessionsData(ctx),
    openTasks: listOpenTasks(ctx),
    history: await historyData(ctx),
    journal: journal && redact(journal),
  };
  const json = JSON.stringify(memory);
  if (given === undefined || given === "-") return json;

  const file = realPath(resolve(ctx.cwd, given));
  if (statsOf(file)?.isFile() === false)
    throw new UserError(`${given} is not a file. Give a file's name, or none to print the export.`);
  if (statsOf(file)?.size && !isExport(file))
    throw new UserError(`${given} exists and is not an earlier export, so it was left as it is. Give another name.`);
  try {
    writeWhole(file, `${json}\n`);
  } catch (error) {
    throw new UserError(
      `${given} could not be written (${(error as NodeJS.ErrnoException).code}). ${adviceFor(error)}`,
    );
  }
  const counts = [
    plural(memory.project.notes.length, "note"),
    plural(memory.global.notes.length, "global note"),
    plural(memory.sessions.length, "session log"),
    plural(memory.history.sessions.length, "past conversation"),
  ];
  return `Wrote ${counts.join(", ")} to ${given}. In the other clone, run: ch import <that file>`;
}

const isExport = (file: string): boolean =>
  readSmallFile(file, Number.POSITIVE_INFINITY)?.slice(0, 100).includes(`"${FORMAT}"`) ?? false;

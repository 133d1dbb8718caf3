// Opens the databases of notes. Reading them needs none of what writes a note, such as the redacting.
import type { Database } from "@capsule-hooks/sdk";
import { bumpRevision, hasDatabase, type ProjectStore, UNTRUSTED_VARIABLE } from "../store.ts";
import { mergeNotes } from "./merge.ts";
import { NoteReader } from "./reader.ts";
import { MIGRATIONS, NoteTable } from "./table.ts";

export type NoteScope = "repository" | "user";

/** Opens the notes for reading. It creates nothing. */
export async function readNotes(project: ProjectStore): Promise<NoteReader> {
  const scopes = (["repository", "user"] as const).filter((scope) => hasDatabase(project, scope));
  // A project in the home folder has one database for both.
  const byFolder = new Map(scopes.toReversed().map((scope) => [project.store.path("", scope), scope]));
  return new NoteReader(
    project.projectRoot,
    await Promise.all([...byFolder.values()].map((s) => openTable(project, s))),
  );
}

export async function openTable(project: ProjectStore, scope: NoteScope): Promise<NoteTable> {
  const merge = (from: Database, into: Database): void => {
    if (mergeNotes(new NoteTable(from, false), new NoteTable(into, false))) bumpRevision(project, scope);
  };
  const database = await project.store.database({ name: "memory", scope, migrations: MIGRATIONS, merge });
  return new NoteTable(database, scope === "user", { onlyOwn: Boolean(project.env?.[UNTRUSTED_VARIABLE]) });
}

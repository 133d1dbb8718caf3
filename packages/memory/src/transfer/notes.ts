import { setImmediate } from "node:timers/promises";
import type { Note } from "../notes/note.ts";
import { openNotebook } from "../notes/notebook.ts";
import { type NoteScope, openTable } from "../notes/open.ts";
import { gistKey } from "../notes/table.ts";
import { hasDatabase, type ProjectStore } from "../store.ts";
import { clean } from "../text.ts";

export type NoteData = Pick<Note, "id" | "category" | "text" | "files" | "at" | "sessionId" | "author" | "automatic">;

export interface NotesData {
  notes: NoteData[];
  /** No text can be read from these. They keep a forgotten note from being copied in again. */
  forgotten: { id: string; gist: number; at: number }[];
}

/** The lock is given up between batches, so that running sessions are not kept waiting. */
const BATCH = 200;

export async function notesData(project: ProjectStore, scope: NoteScope): Promise<NotesData> {
  if (!hasDatabase(project, scope)) return { notes: [], forgotten: [] };
  const table = await openTable(project, scope);
  const notes = table.select("ORDER BY at, seq").map(({ seq, kind, global, files, lines, ...note }) => ({
    ...note,
    text: lines ?? note.text,
    files: files.map(({ path, hash }) => ({ path, hash })),
  }));
  return { notes, forgotten: table.db.all("SELECT id, gist, at FROM forgotten") };
}

/** Gives how many notes were new. None is removed, replaced by an older version, or brought back once forgotten. */
export async function addNotes(
  project: ProjectStore,
  scope: NoteScope,
  { notes, forgotten }: NotesData,
): Promise<number> {
  if (notes.length + forgotten.length === 0) return 0;
  const [notebook, { db }] = [await openNotebook(project, scope), await openTable(project, scope)];
  const isAdded = (note: NoteData): boolean => {
    const isOutdone = `SELECT 1 FROM notes WHERE id = ?1 AND at >= ?3
                       UNION ALL SELECT 1 FROM forgotten WHERE id = ?1 OR gist = ?2 AND at >= ?3`;
    if (!clean(note.text, 100) || db.get(isOutdone, note.id, gistKey(note.text), note.at)) return false;
    return !notebook.add({ ...note, copied: true }).merged;
  };
  let added = 0;
  for (let start = 0; start < notes.length; start += BATCH) {
    added += notebook.transaction(() => notes.slice(start, start + BATCH).filter(isAdded).length);
    await setImmediate();
  }
  const sql = "INSERT OR IGNORE INTO forgotten SELECT ?1, ?2, ?3 WHERE NOT EXISTS (SELECT 1 FROM notes WHERE id = ?1)";
  db.transaction(() => {
    for (const { id, gist, at } of forgotten) db.run(sql, id, gist, at);
  });
  return added;
}

import { resolve } from "node:path";
import { projectPath } from "@capsule-hooks/paths/internal";
import { UserError } from "@capsule-hooks/sdk";
import { compact } from "../search/compact.ts";
import { bumpRevision, markNotesAbout, type ProjectStore } from "../store.ts";
import { clean, cleanLines } from "../text.ts";
import { markedTest, mentionedPaths, snapshot } from "./files.ts";
import { gistOf, MAX_NOTE_LENGTH, type Note, type NoteFile, onOneLine } from "./note.ts";
import { type NoteScope, openTable } from "./open.ts";
import { NoteReader } from "./reader.ts";
import { gistKey, type NoteTable } from "./table.ts";

export interface Draft extends Pick<Note, "category" | "text">, Partial<Pick<Note, "at" | "sessionId" | "author">> {
  /** Replaces the note with this id. */
  id?: string;
  /** Paths, whose content is remembered now, or files as they were remembered elsewhere. */
  files?: readonly (string | NoteFile)[];
  /** Paths that a bare file name in the text may stand for. */
  knownPaths?: readonly string[];
  automatic?: boolean;
  /** It is copied from somewhere, and not stated afresh: it does not renew a note that says the same. */
  copied?: boolean;
  /** It comes from a file of the project, and so is used only while the project is trusted. */
  fromFile?: boolean;
}

/** Opens one scope's notes for writing, creating the database if need be. */
export async function openNotebook(project: ProjectStore, scope: NoteScope = "repository"): Promise<Notebook> {
  return new Notebook(project, scope, await openTable(project, scope), await markedTest(project));
}

export async function wipeRemovedNotes(project: ProjectStore, scope: NoteScope): Promise<void> {
  compact((await openTable(project, scope)).db, "note_terms");
}

/** Nothing for a text of one line, or one that was too long to be kept whole. */
function linesOf(written: string, text: string): string | undefined {
  const lines = written.includes("\n") ? cleanLines(written, 2 * MAX_NOTE_LENGTH) : "";
  return lines.includes("\n") && onOneLine(lines) === text ? lines : undefined;
}

export class Notebook extends NoteReader {
  readonly #project: ProjectStore;
  readonly #scope: NoteScope;
  readonly #table: NoteTable;
  readonly #isMarked: (path: string) => boolean;
  #inTransaction = false;
  #changed = false;

  constructor(
    project: ProjectStore,
    scope: NoteScope,
    table: NoteTable,
    isMarked: (path: string) => boolean = () => false,
  ) {
    super(project.projectRoot, [table]);
    this.#project = project;
    this.#scope = scope;
    this.#table = table;
    this.#isMarked = isMarked;
  }

  /** Holds the write lock, among all processes, while `work` runs. */
  transaction<Result>(work: () => Result): Result {
    if (this.#inTransaction) return work();
    this.#inTransaction = true;
    try {
      const result = this.#table.db.transaction(work);
      if (this.#changed) bumpRevision(this.#project, this.#scope);
      return result;
    } finally {
      this.#inTransaction = this.#changed = false;
    }
  }

  /** Redacts and stores a note. One that is already known is renewed, and takes its files as they are now. */
  add(draft: Draft): { note: Note; merged: boolean } {
    const text = clean(draft.text, MAX_NOTE_LENGTH);
    if (!text) throw new UserError("The note has no text. Say what was learned, in a sentence.");
    const { category, sessionId, author, automatic = false, at = Date.now() } = draft;
    const kind = category === "subagent" || category === "session" ? "summary" : "discovery";
    const files = kind === "discovery" ? this.#filesOf(draft, text) : [];
    const { global } = this.#table;
    const id = draft.id ?? process.getBuiltinModule("node:crypto").randomBytes(6).toString("hex");
    const lines = linesOf(draft.text, text);
    const fresh = { id, kind, category, text, lines, files, at, sessionId, author, automatic, global } as const;
    for (const { path } of global ? [] : files) markNotesAbout(this.#project, path);

    return this.transaction(() => {
      const twin = draft.id && !draft.copied ? undefined : this.#twinOf(fresh);
      if (twin && draft.copied) return { note: twin, merged: true };
      const renewed = twin && {
        ...fresh,
        id: twin.id,
        text: twin.text,
        lines: twin.lines,
        category: automatic ? twin.category : category,
        automatic: automatic && twin.automatic,
        files: this.#filesOf({ ...draft, files: [...twin.files, ...files].map(({ path }) => path) }, text).filter(
          ({ hash }) => hash,
        ),
      };
      const note = renewed ?? fresh;
      // The journal is of the user's own work.
      this.#table.put(note, kind === "discovery" && !global && author === undefined);
      if (draft.fromFile) this.#table.markFromFile(note.id);
      this.#changed ||= kind === "discovery";
      return { note: this.checked({ ...note, seq: 0 }), merged: twin !== undefined };
    });
  }

  forget(id: string): void {
    this.transaction(() => {
      this.#table.db.run("REPLACE INTO forgotten SELECT id, gist, ? FROM notes WHERE id = ?", Date.now(), id);
      this.withdraw(id);
    });
  }

  /** Lets a forgotten note be added again. */
  unforget(id: string): void {
    this.#table.db.run("DELETE FROM forgotten WHERE id = ?", id);
  }

  /** When a note with this text was last forgotten, if ever. */
  forgottenAt(text: string): number | undefined {
    const sql = "SELECT max(at) AS at FROM forgotten WHERE gist = ?";
    return this.#table.db.get<{ at: number | null }>(sql, gistKey(clean(text, MAX_NOTE_LENGTH)))?.at ?? undefined;
  }

  /** Removes a note that may be copied in again. */
  withdraw(id: string): void {
    this.transaction(() => {
      this.#table.remove(id);
      this.#changed = true;
    });
  }

  ids(): Set<string> {
    return new Set(this.#table.db.all<{ id: string }>("SELECT id FROM notes").map(({ id }) => id));
  }

  /** Whether a note with this text or id was forgotten, so that copying it in would undo the user's wish. */
  wasForgotten(text: string, id = ""): boolean {
    const key = gistKey(clean(text, MAX_NOTE_LENGTH));
    return this.#table.db.get("SELECT 1 FROM forgotten WHERE gist = ? OR id = ?", key, id) !== undefined;
  }

  /** The discoveries that no document has been given yet, oldest first. Call it in the transaction that writes them. */
  takeUnpublished(): Note[] {
    const notes = this.#table.select("WHERE unpublished ORDER BY seq");
    this.#table.db.run("UPDATE notes SET unpublished = 0 WHERE unpublished");
    return notes.sort((a, b) => a.at - b.at).map((note) => this.checked(note));
  }

  /** The id behind each entry of a document, by the entry's gist, as `setPublished` left them. */
  published(document: string): Map<string, string> {
    const sql = "SELECT gist, id FROM published WHERE document = ?";
    return new Map(this.#table.db.all<{ gist: string; id: string }>(sql, document).map(({ gist, id }) => [gist, id]));
  }

  setPublished(document: string, ids: ReadonlyMap<string, string>): void {
    const { db } = this.#table;
    const before = this.published(document);
    for (const gist of before.keys()) {
      if (!ids.has(gist)) db.run("DELETE FROM published WHERE document = ? AND gist = ?", document, gist);
    }
    for (const [gist, id] of ids) {
      if (before.get(gist) !== id) db.run("REPLACE INTO published VALUES (?, ?, ?)", document, gist, id);
    }
  }

  /** The same words about different files are different notes. */
  #twinOf({ kind, text, files }: Pick<Note, "kind" | "text" | "files">): Note | undefined {
    const paths = new Set(files.map(({ path }) => path));
    const twin = this.#table
      .select("WHERE gist = ?", gistKey(text))
      .filter((note) => note.kind === kind && gistOf(note.text) === gistOf(text))
      .find((note) => paths.size === 0 || note.files.length === 0 || note.files.some(({ path }) => paths.has(path)));
    return twin && this.checked(twin);
  }

  #filesOf({ files = [], knownPaths }: Draft, text: string): NoteFile[] {
    const { projectRoot } = this.#project;
    const { global } = this.#table;
    const byPath = new Map<string, NoteFile>();
    for (const file of [...files, ...(global ? [] : mentionedPaths(projectRoot, text, knownPaths))]) {
      const given = typeof file === "string" ? file : file.path;
      const path = global ? resolve(projectRoot, given) : projectPath(projectRoot, given);
      if (!byPath.has(path))
        byPath.set(path, typeof file === "string" ? snapshot(projectRoot, path, this.#isMarked(path)) : file);
    }
    return [...byPath.values()];
  }
}

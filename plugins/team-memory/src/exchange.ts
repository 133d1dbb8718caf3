import { clean, type Note, type Notebook } from "@capsule-hooks/memory";
import { documentName } from "@capsule-hooks/memory/internal";
import { projectPath } from "@capsule-hooks/paths/internal";
import { type Context, UserError } from "@capsule-hooks/sdk";
import { quickHash } from "@capsule-hooks/text/internal";
import type { TeamFolder } from "./folder.ts";
import type { SharedNote } from "./format.ts";
import { type PathTest, portable } from "./repository.ts";

export interface Tally {
  read: number;
  withdrawn: number;
  written: number;
  deleted: number;
}

/** How a note stood when its file and the store last agreed. */
interface Agreement {
  file: number;
  note: number;
  at: number;
}

const AGREED = "team-v1";

function signatureOf({ category, text, files }: SharedNote | Note): number {
  const contents = files.map((file) => (typeof file === "string" ? file : `${file.path} ${file.hash}`));
  return quickHash(JSON.stringify([category, text.replace(/\s+/g, " "), contents]));
}

/** The user's notes that have not been shared as they now stand. */
export function unshared(notebook: Notebook, own: Note[]): Note[] {
  const agreed = notebook.published(AGREED);
  return own.filter((note) => JSON.parse(agreed.get(note.id) ?? "{}").note !== signatureOf(note));
}

/** One pass between a working tree's folder and the store that all worktrees share. Use it inside a transaction. */
export class Exchange {
  readonly tally: Tally = { read: 0, withdrawn: 0, written: 0, deleted: 0 };
  readonly #ctx: Context;
  readonly #notebook: Notebook;
  readonly #folder: TeamFolder;
  readonly #isShareable: PathTest;
  readonly #document: string;
  readonly #agreed: Map<string, string>;
  /** The stamp of each file that this working tree had at the last pass. */
  readonly #stamps: Map<string, string>;

  constructor(ctx: Context, notebook: Notebook, folder: TeamFolder, isShareable: PathTest) {
    this.#ctx = ctx;
    this.#notebook = notebook;
    this.#folder = folder;
    this.#isShareable = isShareable;
    this.#document = `${AGREED} ${documentName(ctx, folder.path)}`;
    this.#agreed = notebook.published(AGREED);
    this.#stamps = notebook.published(this.#document);
  }

  /** A teammate's note goes with its file, and comes back with it. One's own stays, and is not shared again. */
  withdrawRemoved(): void {
    const gone = [...this.#stamps.keys()].filter((id) => !this.#folder.has(id));
    for (const id of gone) this.#stamps.delete(id);
    for (const { id } of this.#notebook.byIds(gone).filter(({ author }) => author !== undefined)) {
      this.#notebook.withdraw(id);
      this.tally.withdrawn++;
    }
  }

  readChanged(mayDelete: boolean): void {
    const stored = this.#notebook.ids();
    for (const id of this.#folder.ids()) {
      const stamp = this.#folder.stampOf(id);
      if (stored.has(id) && this.#stamps.get(id) === stamp) continue;
      try {
        const shared = this.#folder.read(id);
        const [note] = this.#notebook.byIds([id]);
        if (note || !this.#notebook.wasForgotten(shared.text, id)) {
          this.#take(id, shared, note);
          this.#stamps.set(id, stamp);
        } else if (this.#stamps.delete(id) && mayDelete) {
          // Only a file that was here when the note was forgotten: one that git brings later is not ours to delete.
          this.#folder.delete(id);
          this.tally.deleted++;
        }
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        const file = clean(projectPath(this.#ctx.projectRoot, this.#folder.fileOf(id)), 200);
        this.#ctx.log.warn(`${file} was not read. ${error.message}`);
      }
    }
  }

  write(note: Note, author: string): void {
    const { id } = note;
    const last = this.#agreement(id);
    if (last?.note === signatureOf(note)) return;
    const files = note.files.filter(({ path, hash }) => hash && this.#isShareable(path));
    const shared = {
      ...note,
      category: note.category as SharedNote["category"],
      text: portable(note.lines ?? note.text, this.#ctx),
      author,
      files: files.map(({ path, hash }) => ({ path, hash })),
    };
    this.#folder.write(id, shared, last !== undefined || this.#folder.has(id));
    this.#agree(shared, note);
    this.#stamps.set(id, this.#folder.stampOf(id));
    this.tally.written++;
  }

  save(): void {
    this.#notebook.setPublished(AGREED, this.#agreed);
    this.#notebook.setPublished(this.#document, this.#stamps);
  }

  #take(id: string, shared: SharedNote & { at: number }, note: Note | undefined): void {
    const last = this.#agreement(id);
    const isOwn = note !== undefined && note.author === undefined;
    if (note && last?.file === signatureOf(shared) && (isOwn || note.author === shared.author)) return;
    // An older branch must not take back what the user has said since.
    if (isOwn && last && shared.at < last.at) return;
    const author = isOwn && shared.at <= note.at ? undefined : shared.author;
    const files = shared.files.filter((file) => this.#isShareable(typeof file === "string" ? file : file.path));
    const added = this.#notebook.add({ ...shared, files, id, author, copied: !note });
    // The user's own note in the same words need not be shared as well.
    if (!added.merged || !this.#agreement(added.note.id)) this.#agree(shared, added.note);
    if (!added.merged) this.tally.read++;
  }

  #agreement(id: string): Agreement | undefined {
    const json = this.#agreed.get(id);
    return json === undefined ? undefined : JSON.parse(json);
  }

  #agree(shared: SharedNote, note: Note): void {
    const agreement: Agreement = { file: signatureOf(shared), note: signatureOf(note), at: note.at };
    this.#agreed.set(note.id, JSON.stringify(agreement));
  }
}

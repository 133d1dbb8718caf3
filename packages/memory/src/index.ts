import { escapeTags } from "@capsule-hooks/text/internal";

export {
  CATEGORIES,
  type Category,
  gistOf,
  MAX_NOTE_LENGTH,
  type Note,
  type NoteFile,
  toCategory,
} from "./notes/note.ts";
export { type Draft, type Notebook, openNotebook } from "./notes/notebook.ts";
export { type NoteScope, readNotes } from "./notes/open.ts";
export type { NoteReader } from "./notes/reader.ts";
export { caveatsOf, estimateTokens, noteRows, presentBlock } from "./present.ts";
export { hasSubject } from "./search/query.ts";
export * from "./sessions/index.ts";
export { readText } from "./text.ts";

/** @deprecated Use `escapeTags` of `@capsule-hooks/text/internal`. */
export const defuse: (text: string) => string = escapeTags;

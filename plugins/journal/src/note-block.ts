// Notes as Claude is given them. It stands apart, since most searches find none and need no encoder.
import { type Note, noteRows, presentBlock } from "@capsule-hooks/memory";

const NOTE_LENGTH = 400;

export const blockOf = (about: string, notes: Note[]): string =>
  presentBlock("notes", about, { DISCOVERY: noteRows(notes, NOTE_LENGTH) });

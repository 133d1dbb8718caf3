import { markTold, noteRows, presentBlock, readNotes, untold } from "@capsule-hooks/memory";
import { type Answer, addContext, type Context } from "@capsule-hooks/sdk";
import type { Options } from "./options.ts";

const NOTE_LENGTH = 300;

/** Those of the teammates' most useful discoveries that no other plugin has just given Claude. */
export async function offerTeamNotes(ctx: Context, { atStart }: Options): Promise<Answer | undefined> {
  const notes = untold(ctx, (await readNotes(ctx)).mostUseful(atStart, { byOthers: true }));
  if (notes.length === 0) return undefined;
  markTold(ctx, notes);
  return addContext(presentBlock("notes", "What the team knows", { DISCOVERY: noteRows(notes, NOTE_LENGTH) }));
}

// The notes that Claude is given unasked. Each goes into a context once.
import { hasSubject, markTold, type Note, readNotes, untold } from "@capsule-hooks/memory";
import { type Answer, addContext, type Context } from "@capsule-hooks/sdk";
import type { Options } from "./options.ts";

export async function offerForPrompt(ctx: Context, prompt: string, { offers }: Options): Promise<Answer | undefined> {
  if (!hasSubject(prompt)) return undefined;
  return offer(ctx, "May bear on this", untold(ctx, (await readNotes(ctx)).relevantTo(prompt, offers)));
}

/** Each file's best note comes before any file's second. */
export async function offerAboutFiles(ctx: Context, paths: string[], { offers }: Options): Promise<Answer | undefined> {
  const notes = await readNotes(ctx);
  const ranked = paths
    .flatMap((path) => notes.about(path, offers).map((note, rank) => ({ note, rank })))
    .sort((a, b) => a.rank - b.rank);
  const distinct = new Map(ranked.map(({ note }) => [note.id, note]));
  const about = paths.length === 1 ? "About this file" : "About these files";
  return offer(ctx, about, untold(ctx, [...distinct.values()]).slice(0, offers));
}

export async function offer(ctx: Context, about: string, notes: Note[]): Promise<Answer | undefined> {
  if (notes.length === 0) return undefined;
  markTold(ctx, notes);
  return addContext((await import("./note-block.ts")).blockOf(about, notes));
}

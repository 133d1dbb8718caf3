// When Claude is reminded of something unasked. Small files tell whether there can be anything, so that most calls
// never load the store.
import { resolve } from "node:path";
import { stampOf } from "@capsule-hooks/files/internal";
import { hasHistory, isViewed, mayHaveHistoryAbout } from "@capsule-hooks/memory/internal";
import { checkpoint, mayHaveNotes, mayHaveNotesAbout, notesRevision } from "@capsule-hooks/memory/sessions";
import { projectPath } from "@capsule-hooks/paths/internal";
import type { Answer, Context, ReadAction, WriteAction } from "@capsule-hooks/sdk";
import { fingerprint } from "@capsule-hooks/text/internal";
import type { Options } from "../options.ts";

/** Of the files that one call touches, so many are looked up. */
const MAX_FILES = 20;

type Offers = (Answer | undefined)[];

const notes = (): Promise<typeof import("../offers.ts")> => import("../offers.ts");
const quotes = (): Promise<typeof import("../history/offers.ts")> => import("../history/offers.ts");

export async function recallForPrompt(prompt: string, ctx: Context, options: Options): Promise<Offers> {
  if (options.offers === 0) return [];
  const noted = mayHaveNotes(ctx) ? await (await notes()).offerForPrompt(ctx, prompt, options) : undefined;
  if (!options.history || !hasHistory(ctx)) return [noted];
  return [noted, await (await quotes()).quoteForPrompt(ctx, prompt, noted ? 1 : options.offers)];
}

/** A later read looks again if the file or the notes have changed, since a note that is outdated is offered anew. */
export const recallForRead = ({ sameCall }: ReadAction<"after">, ctx: Context, options: Options): Promise<Offers> =>
  recallForFiles(sameCall.filter(isViewed), ctx, options, true);

export function recallForWrite({ sameCall }: WriteAction<"after">, ctx: Context, options: Options): Promise<Offers> {
  const writes = sameCall.filter((action) => action.kind === "write").filter(({ certain }) => certain);
  return recallForFiles(writes, ctx, options, false);
}

async function recallForFiles(
  files: readonly { path: string }[],
  ctx: Context,
  options: Options,
  isRead: boolean,
): Promise<Offers> {
  if (options.offers === 0) return [];
  const paths = files.slice(0, MAX_FILES).map(({ path }) => projectPath(ctx.projectRoot, path));
  const withNotes = paths.filter((path) => mayHaveNotesAbout(ctx, path));
  const withHistory = options.history ? paths.filter((path) => mayHaveHistoryAbout(ctx, path)) : [];
  const isNew = (path: string): boolean => ctx.session.contextState.once(`touched-${fingerprint(path)}`);
  const firstTouched = [...new Set([...withNotes, ...withHistory])].filter(isNew);
  const hasNews = (path: string): boolean => {
    // Among several files, this one's notes may find no room.
    if (withNotes.length > 1) return true;
    const state = [path, stampOf(resolve(ctx.projectRoot, path)), notesRevision(ctx)].join("\n");
    return ctx.session.contextState.once(`read-${fingerprint(state)}`);
  };
  const toNote = withNotes.filter((path) => (isRead && hasNews(path)) || firstTouched.includes(path));
  const toQuote = withHistory.filter((path) => firstTouched.includes(path));
  if (toNote.length + toQuote.length === 0) return [];
  // An offer reads the session's log, which in one long turn would grow with no Stop to fold it.
  await checkpoint(ctx, ctx.session.id ?? "");
  const noted = toNote.length > 0 ? await (await notes()).offerAboutFiles(ctx, toNote, options) : undefined;
  if (toQuote.length === 0) return [noted];
  return [noted, await (await quotes()).quoteAboutFiles(ctx, toQuote, noted ? 1 : options.offers)];
}

export async function recallForError(output: string, ctx: Context, options: Options): Promise<Offers> {
  const mayQuote = options.history && hasHistory(ctx);
  if (options.offers === 0 || !(mayQuote || mayHaveNotes(ctx))) return [];
  const { offerAboutError, quoteFix } = await import("./errors.ts");
  const quoted = mayQuote ? await quoteFix(ctx, output) : undefined;
  return [quoted ?? (mayHaveNotes(ctx) ? await offerAboutError(ctx, output) : undefined)];
}

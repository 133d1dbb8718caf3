// What Claude is told when an error comes again.
import { hasSubject, readNotes, untold } from "@capsule-hooks/memory";
import { errorTextOf, quoteOfFix, readHistory } from "@capsule-hooks/memory/internal/history";
import type { Answer, Context } from "@capsule-hooks/sdk";
import { offerQuotes } from "../history/offers.ts";
import { offer } from "../offers.ts";

const ERROR_CANDIDATES = 5;
/** Of an error's words, a note must hold this much to be about it. */
const ERROR_SHARE = 0.85;

export async function quoteFix(ctx: Context, output: string): Promise<Answer | undefined> {
  const history = await readHistory(ctx);
  const quote = history && quoteOfFix(history, output, ctx.session.id ?? "");
  return quote && offerQuotes(ctx, "This error came before, and this is what followed", [quote], 1);
}

/** The note that quotes this error, such as one of what made the command pass. */
export async function offerAboutError(ctx: Context, output: string): Promise<Answer | undefined> {
  const [line = ""] = errorTextOf(output).split("\n");
  if (!hasSubject(line)) return undefined;
  const notes = (await readNotes(ctx)).matches(line, ERROR_CANDIDATES);
  const known = notes
    .filter(({ note, share }) => note.kind === "discovery" && share >= ERROR_SHARE)
    .map(({ note }) => note);
  return offer(ctx, "This error came before", untold(ctx, known.slice(0, 1)));
}

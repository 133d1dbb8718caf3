// The quotations from past sessions that Claude is given unasked. Each goes into a context once.
import {
  hasSubject,
  presentQuotes,
  type Quote,
  quoteLine,
  quotesAboutFile,
  quotesForPrompt,
  readHistory,
} from "@capsule-hooks/memory/internal/history";
import { markTold, mayHaveNotes, toldKeys } from "@capsule-hooks/memory/sessions";
import { type Answer, addContext, type Context } from "@capsule-hooks/sdk";
import { mayStateRule } from "../rules/cue.ts";

/** Of the quotations in one offer, which is about 350 tokens. The first is given whatever its length. */
const BUDGET_CHARACTERS = 1400;

export async function quoteForPrompt(ctx: Context, prompt: string, most: number): Promise<Answer | undefined> {
  const history = hasSubject(prompt) ? await readHistory(ctx) : undefined;
  return history && offerQuotes(ctx, "May bear on this", quotesForPrompt(history, prompt, ctx.session.id ?? ""), most);
}

/** One quotation for each file. */
export async function quoteAboutFiles(ctx: Context, paths: string[], most: number): Promise<Answer | undefined> {
  const history = await readHistory(ctx);
  const quotes = paths
    .slice(0, most)
    .flatMap((path) => (history && quotesAboutFile(history, path, ctx.session.id ?? "")) ?? []);
  return offerQuotes(ctx, `Earlier work on ${paths.length === 1 ? "this file" : "these files"}`, quotes, most);
}

/** A quotation that was given before keeps its place, so that asking again does not bring up ever weaker ones. */
export async function offerQuotes(
  ctx: Context,
  about: string,
  quotes: Iterable<Quote>,
  most: number,
): Promise<Answer | undefined> {
  const lines = new Map<string, string>();
  const said = new Set<string>();
  let length = 0;
  for (const quote of quotes) {
    const words = `${quote.asked} ${quote.answered}`;
    if (said.has(words) || (await statesFormerRule(ctx, quote.asked ?? ""))) continue;
    said.add(words);
    const line = quoteLine(quote);
    length += line.length;
    if (lines.size > 0 && length > BUDGET_CHARACTERS) break;
    if (lines.set(quote.id, line).size >= most) break;
  }
  for (const id of lines.size > 0 ? toldKeys(ctx) : []) lines.delete(id);
  if (lines.size === 0) return undefined;
  markTold(
    ctx,
    [...lines.keys()].map((id) => ({ id, outdated: false })),
  );
  return addContext(presentQuotes(about, [...lines.values()]));
}

async function statesFormerRule(ctx: Context, prompt: string): Promise<boolean> {
  if (!mayStateRule(prompt) || !mayHaveNotes(ctx)) return false;
  const stated = (await import("../rules/catch.ts")).rulesIn(prompt);
  return stated.length > 0 && (await import("./former-rules.ts")).hasFormerRule(ctx, stated);
}

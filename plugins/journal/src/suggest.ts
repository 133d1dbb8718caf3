import type { Session } from "@capsule-hooks/memory/sessions";
import { type Answer, addContext, type Context } from "@capsule-hooks/sdk";
import type { Options } from "./options.ts";

const OCCASIONS = {
  test: ["A failing test now passes.", "bug"],
  subagent: ["A subagent has finished.", "insight"],
  reading: ["You have read many files and noted nothing.", "architecture"],
} as const;

/** Each occasion is used once in a session, and never soon after another, or after a discovery. */
export function suggest(
  ctx: Context,
  occasion: keyof typeof OCCASIONS,
  session: Session,
  options: Options,
): Answer | undefined {
  const { state, agentId } = ctx.session;
  if (!options.suggest || agentId) return undefined;
  const last = Math.max(session.notedAt, state.get<number>("suggested") ?? 0);
  if (Date.now() - last < options.suggestEveryMinutes * 60_000 || !state.once(`suggest-${occasion}`)) return undefined;
  state.set("suggested", Date.now());
  const [what, category] = OCCASIONS[occasion];
  return addContext(`${what} If a later session should know what was learned: ch log discovery ${category} "<text>"`);
}

export function suggestAtPrompt(ctx: Context, session: Session, options: Options): Answer | undefined {
  const reads = session.files.filter(({ action, at }) => action === "read" && at > session.notedAt).length;
  const hasNewResult = session.subagents.some(({ at }) => at > session.notedAt);
  const occasion = reads > 0 && reads >= options.suggestAfterReads ? "reading" : hasNewResult ? "subagent" : undefined;
  // An occasion is weighed when it arises. It is not kept for a later prompt that has nothing to do with it.
  if (!occasion || !ctx.session.state.once(`weighed-${occasion}-${session.notedAt}`)) return undefined;
  return suggest(ctx, occasion, session, options);
}

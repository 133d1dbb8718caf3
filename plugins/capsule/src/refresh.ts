import {
  inTurn,
  isFromUser,
  lastSession,
  readSession,
  type Session,
  tryRecord,
  updatesSettled,
} from "@capsule-hooks/memory/sessions";
import { addContext, type Context, type HandlerResult, type HookRequest } from "@capsule-hooks/sdk";
import { hintFor } from "./hints.ts";
import { type Known, mayHaveNews } from "./known.ts";
import type { Baseline, Look } from "./look.ts";
import type { Options } from "./options.ts";
import { isUnchanged } from "./watch.ts";

const HOUR_MS = 3_600_000;

export const restorableSince = ({ restoreHours }: Options): number => Date.now() - restoreHours * HOUR_MS;

export function baselineOf({ lastAt, branch, head }: Session): Baseline {
  return { at: lastAt, git: branch && head ? { branch, head } : undefined };
}

export function onStart(event: HookRequest<"SessionStart">, ctx: Context, options: Options): Promise<HandlerResult> {
  const isNew = event.source !== "compact" && event.source !== "resume";
  return inTurn(ctx, async () => {
    const last = isNew ? lastSession(ctx, event.sessionId, restorableSince(options)) : undefined;
    return addContext(await sendWhole(ctx, readSession(ctx, event.sessionId), last, options));
  });
}

export function onPrompt(
  event: HookRequest<"UserPromptSubmit">,
  ctx: Context,
  options: Options,
): Promise<HandlerResult> {
  return inTurn(ctx, async () => {
    const session = readSession(ctx, event.sessionId);
    // With nothing on record the disk cannot be written, and the whole capsule would go out with every prompt.
    if (session.startedAt === 0) return;
    const known = ctx.session.contextState.get<Known>("known");
    const capsule = known
      ? await sendNews(ctx, session, known, options)
      : await sendWhole(ctx, session, undefined, options);
    const hint = options.hints && isFromUser(event) ? hintFor(event.prompt, session, ctx) : undefined;
    return [capsule, hint].map((text) => (text ? addContext(text) : undefined));
  });
}

/** Looks at the end of a turn, so that the next prompt need not, and a killed session's branch and head are on record. */
export async function onStop(ctx: Context, options: Options): Promise<void> {
  const session = readSession(ctx, ctx.session.id ?? "");
  const before = ctx.session.state.get<Look>("look");
  if (!before || session.commandAt > before.at || isDue(ctx, session, before, options)) {
    await lookAgain(ctx, session, before);
  }
}

function isDue(ctx: Context, session: Session, before: Look, { refreshMinutes }: Options): boolean {
  return (
    Date.now() - before.at >= refreshMinutes * 60_000 ||
    (session.files.at(-1)?.at ?? 0) > before.at ||
    !isUnchanged(ctx.projectRoot, before.watch)
  );
}

async function lookAgain(ctx: Context, session: Session, before: Baseline | undefined): Promise<Look> {
  const { look } = await import("./look.ts");
  const now = await look(ctx, session, before);
  ctx.session.state.set("look", now);
  const { git } = now;
  if (git && (git.branch !== session.branch || git.head !== session.head)) {
    tryRecord(ctx, { is: "git", branch: git.branch, head: git.head, at: now.at });
  }
  return now;
}

async function sendWhole(ctx: Context, session: Session, last: Session | undefined, options: Options): Promise<string> {
  const now = await lookAgain(ctx, session, ctx.session.state.get<Look>("look") ?? (last && baselineOf(last)));
  const { tellWhole } = await import("./tell.ts");
  await updatesSettled(ctx);
  return tellWhole(ctx, { session, last, look: now }, options);
}

async function sendNews(ctx: Context, session: Session, known: Known, options: Options): Promise<string | undefined> {
  const before = ctx.session.state.get<Look>("look");
  const now = before && !isDue(ctx, session, before, options) ? before : await lookAgain(ctx, session, before);
  await updatesSettled(ctx);
  if (now.outside.length === 0 && !mayHaveNews(ctx, session, known)) return undefined;
  const { tellNews } = await import("./tell.ts");
  return tellNews(ctx, { session, look: now }, known, options);
}

// What the journal does at each event. Most calls need no note, so all that opens the store is loaded on demand.
import { resolve } from "node:path";
import { statsOf } from "@capsule-hooks/files/internal";
import { DISCOVERY_COMMAND, viewSession } from "@capsule-hooks/memory/internal";
import { isFromUser, markTold, mayHaveNotes } from "@capsule-hooks/memory/sessions";
import { addContext, type Context, type HandlerResult, type HookRequest, type ShellAction } from "@capsule-hooks/sdk";
import { syncIfChanged } from "./document/changed.ts";
import type { Options } from "./options.ts";
import { recallForError, recallForPrompt } from "./recall/unasked.ts";
import { mayStateRule } from "./rules/cue.ts";
import { suggestAtPrompt } from "./suggest.ts";
import { takeWaitingNotes } from "./waiting.ts";

const DAY_MS = 86_400_000;

const INTRODUCTION =
  'Keep what a later session should know: ch log discovery <decision|pattern|insight|architecture|bug|optimization|achievement> "<text>" [--file path]\n' +
  'Search notes and past sessions before exploring: ch recall "<query>"';

const remember = (): Promise<typeof import("./remember.ts")> => import("./remember.ts");
const turnEnd = (): Promise<typeof import("./history/turn-end.ts")> => import("./history/turn-end.ts");

export async function updateAtStart(ctx: Context, options: Options): Promise<void> {
  // Taken first, since archiving makes the file new.
  const changedAt = options.file ? statsOf(resolve(ctx.projectRoot, options.file))?.mtimeMs : undefined;
  if (Date.now() - (changedAt ?? Date.now()) < options.loadDays * DAY_MS) ctx.session.state.delete("too-old");
  else ctx.session.state.set("too-old", true);
  await syncIfChanged(ctx, options);
}

export async function onStart(ctx: Context, options: Options): Promise<HandlerResult> {
  if (!mayHaveNotes(ctx)) return addContext(INTRODUCTION);
  return [...(await (await import("./start.ts")).offerAtStart(ctx, options)), addContext(INTRODUCTION)];
}

export async function updateAtPrompt(
  event: HookRequest<"UserPromptSubmit">,
  ctx: Context,
  options: Options,
): Promise<HandlerResult> {
  await syncIfChanged(ctx, options);
  if (!options.automatic || !isFromUser(event) || !mayStateRule(event.prompt)) return;
  const { rulesIn } = await import("./rules/catch.ts");
  const rules = rulesIn(event.prompt);
  if (rules.length === 0) return;
  const { storeRules } = await import("./rules/store.ts");
  const { redact } = await import("@capsule-hooks/secrets/redact");
  // A sentence can end inside a secret, and what is left of that would not be known for one.
  const redacted = redact(event.prompt);
  return storeRules(ctx, redacted === event.prompt ? rules : rulesIn(redacted));
}

export async function onPrompt(
  event: HookRequest<"UserPromptSubmit">,
  ctx: Context,
  options: Options,
): Promise<HandlerResult> {
  const session = viewSession(ctx, event.sessionId);
  // With nothing on record the disk cannot be written, and every prompt would repeat the last one's notes.
  if (session.startedAt === 0) return;
  const offered = isFromUser(event) ? await recallForPrompt(event.prompt, ctx, options) : [];
  return [...offered, suggestAtPrompt(ctx, session, options)];
}

export async function onCommand(shell: ShellAction<"after">, ctx: Context, options: Options): Promise<HandlerResult> {
  const { sameCall, outcome } = shell;
  const runs = sameCall.filter((action) => action.kind === "run");
  const hasNewNotes = !shell.readOnly && (await takeWaitingNotes(ctx, [shell.cwd, ...runs.map(({ cwd }) => cwd)]));
  const hasCleaned = runs.some(({ program, args }) => program === "git" && args.includes("clean"));
  if (hasNewNotes || hasCleaned) await syncIfChanged(ctx, options);
  // Only here is it known which agent logged a discovery, and so need not be told of it.
  if (sameCall.some((run) => run.kind === "run" && run.args.join(" ").includes(DISCOVERY_COMMAND))) {
    const ids = outcome.output.match(/(?<=^(?:Noted|Already noted) as )[\da-f]+/gm) ?? [];
    markTold(
      ctx,
      ids.map((id) => ({ id, outdated: false })),
    );
  } else if (outcome.status === "failed") {
    (await import("./automatic/fixes.ts")).noteFailure(shell, ctx);
    return recallForError(outcome.output, ctx, options);
  } else if (outcome.status === "succeeded" && !shell.readOnly && ctx.session.state.get("failures")) {
    return (await import("./automatic/fixes.ts")).notePass(shell, ctx, options);
  }
  return undefined;
}

export async function onSubagentStop(event: HookRequest<"SubagentStop">, ctx: Context): Promise<void> {
  await (await remember()).rememberSubagent(event, ctx);
}

export async function onStop(event: HookRequest<"Stop">, ctx: Context, options: Options): Promise<void> {
  await takeWaitingNotes(ctx, []);
  await syncIfChanged(ctx, options);
  const { keepSummary, keepTurn } = await turnEnd();
  await keepSummary(ctx, options);
  if (options.history) await keepTurn(ctx, event.transcriptPath, options);
}

/** The client may write a turn's last message only after Stop, so the end of the session reads on. */
export async function onEnd(event: HookRequest<"SessionEnd">, ctx: Context, options: Options): Promise<void> {
  await (await turnEnd()).indexSession(ctx, event.transcriptPath, options);
}

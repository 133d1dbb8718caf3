// When a capsule is sent. Most prompts need none, so all that makes one is loaded on demand.
import { viewSession } from "@capsule-hooks/memory/internal";
import {
  isFromUser,
  isOpen,
  lastSession,
  mayHaveNotes,
  readSession,
  type Session,
  tryRecord,
} from "@capsule-hooks/memory/sessions";
import { addContext, type Context, type HandlerResult, type HookRequest, type ToolEvent } from "@capsule-hooks/sdk";
import { isUnchanged, KEYS, type LastSent, mayHaveNews } from "./last-sent.ts";
import type { Options } from "./options.ts";
import type { Baseline, ListedTree, TreeState } from "./working-tree.ts";

const HOUR_MS = 3_600_000;

const workingTree = (): Promise<typeof import("./working-tree.ts")> => import("./working-tree.ts");

export const restorableSince = ({ restoreHours }: Options): number => Date.now() - restoreHours * HOUR_MS;

export function baselineOf({ lastAt, branch, head }: Session): Baseline {
  return { at: lastAt, git: branch && head ? { branch, head } : undefined };
}

/** A session stays open after Claude's last turn, and the user may then edit its work or undo it. */
function baselineAfter(last: Session): Baseline {
  const { stoppedAt, commandAt, files } = last;
  const at = stoppedAt ? Math.max(stoppedAt, commandAt, files.at(-1)?.at ?? 0) : last.lastAt;
  return { ...baselineOf(last), at, files };
}

export async function onStart(
  event: HookRequest<"SessionStart">,
  ctx: Context,
  options: Options,
): Promise<HandlerResult> {
  const isNew = event.source !== "compact" && event.source !== "resume";
  const last = isNew ? lastSession(ctx, event.sessionId, restorableSince(options)) : undefined;
  return addContext(await sendWhole(ctx, readSession(ctx, event.sessionId), last, options));
}

export async function onPrompt(
  event: HookRequest<"UserPromptSubmit">,
  ctx: Context,
  options: Options,
): Promise<HandlerResult> {
  const session = viewSession(ctx, event.sessionId);
  // With nothing on record the disk cannot be written, and the whole capsule would go out with every prompt.
  if (session.startedAt === 0) return;
  const lastSent = ctx.session.contextState.get<LastSent>(KEYS.lastSent);
  const capsule = lastSent
    ? await sendUpdate(ctx, session, lastSent, options)
    : await sendWhole(ctx, session, undefined, options);
  const hint = options.hints && isFromUser(event) ? hintFor(event.prompt, session, ctx) : undefined;
  return [capsule, hint].map((text) => (text ? addContext(text) : undefined));
}

/** Inspects the tree after a turn, so that the next prompt need not, and a killed session's branch is on record. */
export async function onStop(ctx: Context, options: Options): Promise<void> {
  const session = viewSession(ctx, ctx.session.id ?? "");
  const before = ctx.session.state.get<TreeState>(KEYS.tree);
  if (before && session.commandAt <= before.at && !isStale(ctx, session, before, options)) return;
  const mayCarryOver = before && !isRefreshDue(before.gitAt ?? before.at, options);
  const listing = mayCarryOver && ctx.session.state.get<ListedTree>(KEYS.listing);
  const tree = listing && (await workingTree()).carryOver(ctx.projectRoot, session, before, listing);
  if (!tree) return void (await refreshTree(ctx, session, before));
  // To replace a file, ext4 first writes the new one to the disk. Nobody else reads this one meanwhile.
  ctx.session.state.delete(KEYS.tree);
  ctx.session.state.set(KEYS.tree, tree);
}

/** SubagentStart does not say what the subagent was asked, so the call that starts it is noted. */
export async function onSubagentAsked(event: ToolEvent<"PreToolUse", "Agent" | "Task">, ctx: Context): Promise<void> {
  if (mayHaveNotes(ctx)) (await import("./brief.ts")).noteBrief(event, ctx);
}

export async function onSubagentStart(
  event: HookRequest<"SubagentStart">,
  ctx: Context,
  options: Options,
): Promise<HandlerResult> {
  if (!mayHaveNotes(ctx)) return;
  const capsule = await (await import("./contents.ts")).subagentCapsule(event, ctx, options);
  return capsule ? addContext(capsule) : undefined;
}

const isRefreshDue = (since: number, { refreshMinutes }: Options): boolean =>
  Date.now() - since >= refreshMinutes * 60_000;

function isStale(ctx: Context, session: Session, tree: TreeState, options: Options): boolean {
  return (
    isRefreshDue(tree.at, options) ||
    (session.files.at(-1)?.at ?? 0) > tree.at ||
    !isUnchanged(ctx.projectRoot, tree.watch)
  );
}

async function refreshTree(ctx: Context, session: Session, before: Baseline | undefined): Promise<TreeState> {
  const { tree, listing } = await (await workingTree()).inspectTree(ctx, session, before);
  ctx.session.state.set(KEYS.tree, tree);
  if (listing) ctx.session.state.set(KEYS.listing, listing);
  else ctx.session.state.delete(KEYS.listing);
  const { git } = tree;
  if (git && (git.branch !== session.branch || git.head !== session.head)) {
    tryRecord(ctx, { is: "git", branch: git.branch, head: git.head, at: tree.at });
  }
  return tree;
}

async function sendWhole(ctx: Context, session: Session, last: Session | undefined, options: Options): Promise<string> {
  const before = ctx.session.state.get<TreeState>(KEYS.tree) ?? (last && baselineAfter(last));
  const tree = await refreshTree(ctx, session, before);
  return (await import("./contents.ts")).wholeCapsule(ctx, { session, last, tree }, options);
}

async function sendUpdate(
  ctx: Context,
  session: Session,
  lastSent: LastSent,
  options: Options,
): Promise<string | undefined> {
  const before = ctx.session.state.get<TreeState>(KEYS.tree);
  const tree = before && !isStale(ctx, session, before, options) ? before : await refreshTree(ctx, session, before);
  if (tree.outside.length === 0 && !mayHaveNews(ctx, session, lastSent)) return undefined;
  return (await import("./contents.ts")).updateCapsule(ctx, { session, tree }, lastSent, options);
}

const SURVEY =
  /\b(explore|investigate|audit|find (all|every)|(across|throughout) the (whole )?(code ?base|repo|project)|how does .{3,60} work)/i;
const STEP = /^\s*(\d+[.)]|[-*]) |\b(then|after that|afterwards|finally)\b/gim;
const MANY_STEPS = 3;

function hintFor(prompt: string, session: Session, { session: { state } }: Context): string | undefined {
  const start = prompt.slice(0, 4000);
  if (SURVEY.test(start) && state.once("hint-subagent")) {
    return "Hint: a subagent would suit this search, and keep its reading out of your context.";
  }
  const hasSteps = (start.match(STEP)?.length ?? 0) >= MANY_STEPS;
  if (hasSteps && !session.tasks.some(isOpen) && state.once("hint-tasks")) {
    return "Hint: this has several steps, so a task list would suit it.";
  }
  return undefined;
}

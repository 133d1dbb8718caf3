// The ways in which a note gets into the store.
import {
  type Draft,
  markTold,
  type Note,
  type NoteScope,
  openNotebook,
  readSession,
  subagentResultOf,
  tryRecord,
} from "@capsule-hooks/memory";
import type { Context, HookRequest } from "@capsule-hooks/sdk";
import { replaceRules } from "./rules/store.ts";

/** Stores a discovery that Claude or the user stated. */
export async function remember(
  ctx: Context,
  draft: Draft,
  scope: NoteScope,
): Promise<{ note: Note; merged: boolean; replaced: Note[] }> {
  const { sessionId } = draft;
  const knownPaths = sessionId === undefined ? [] : readSession(ctx, sessionId).files.map(({ path }) => path);
  const notebook = await openNotebook(ctx, scope);
  const result = notebook.add({ ...draft, knownPaths });
  const replaced = replaceRules(notebook, result.note);
  tryRecord(ctx, { is: "noted", at: Date.now() });
  return { ...result, replaced };
}

/** Stores what was evident from the conversation, which Claude therefore need not be told. */
export async function rememberEvident(ctx: Context, draft: Draft): Promise<void> {
  const notebook = await openNotebook(ctx);
  if (notebook.wasForgotten(draft.text)) return;
  markTold(ctx, [notebook.add({ ...draft, sessionId: ctx.session.id, automatic: true }).note]);
}

export async function rememberSubagent(event: HookRequest<"SubagentStop">, ctx: Context): Promise<void> {
  const result = subagentResultOf(event);
  if (!result) return;
  const text = `${result.type}: ${result.summary}`;
  (await openNotebook(ctx)).add({ category: "subagent", text, sessionId: ctx.session.id });
}

/** Replaces the session's earlier summary. Another process may have stored a later one while this one waited. */
export async function rememberSession(ctx: Context, summary: Draft): Promise<void> {
  const notebook = await openNotebook(ctx);
  notebook.transaction(() => {
    const [stored] = notebook.byIds([summary.id ?? ""]);
    if (!stored || stored.at <= (summary.at ?? stored.at)) notebook.add(summary);
  });
}

/** Stores a discovery of the agent's own, which it therefore need not be told. */
export async function rememberOwn(ctx: Context, draft: Draft, scope: NoteScope): Promise<void> {
  markTold(ctx, [(await remember(ctx, draft, scope)).note]);
}

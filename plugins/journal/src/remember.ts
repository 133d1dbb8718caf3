import {
  type Draft,
  markTold,
  type Note,
  type NoteScope,
  openNotebook,
  readSession,
  tryRecord,
} from "@capsule-hooks/memory";
import type { Context } from "@capsule-hooks/sdk";

/** Stores a discovery that Claude or the user stated. */
export async function remember(ctx: Context, draft: Draft, scope: NoteScope): Promise<{ note: Note; merged: boolean }> {
  const { sessionId } = draft;
  const knownPaths = sessionId === undefined ? [] : readSession(ctx, sessionId).files.map(({ path }) => path);
  const result = (await openNotebook(ctx, scope)).add({ ...draft, knownPaths });
  tryRecord(ctx, { is: "noted", at: Date.now() });
  return result;
}

/** Stores what was evident from the conversation, which Claude therefore need not be told. */
export async function rememberEvident(ctx: Context, draft: Draft): Promise<void> {
  const notebook = await openNotebook(ctx);
  if (notebook.wasForgotten(draft.text)) return;
  markTold(ctx, [notebook.add({ ...draft, sessionId: ctx.session.id, automatic: true }).note]);
}

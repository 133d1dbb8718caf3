import type { Context, HookRequest } from "@capsule-hooks/sdk";

/** What is known of the main agent's present turn. */
export interface Turn {
  /** When the user last spoke, at the terminal or in chat. */
  startedAt?: number | undefined;
  /** What became of the latest stop. */
  ending?: "quiet" | "posted" | "answered";
  /** The start of the message that was posted then. */
  postedText?: string;
}

const KEY = "turn.v1";

export const turnOf = (ctx: Context): Turn => ctx.session.state.get<Turn>(KEY) ?? {};

export const saveTurn = (ctx: Context, turn: Turn): void => ctx.session.state.set(KEY, turn);

export function startTurn({ prompt, source }: HookRequest<"UserPromptSubmit">, ctx: Context): void {
  // The end of a background task arrives as a prompt, but the user has been waiting since their own.
  const isWakeUp = source === "system" || prompt.trimStart().startsWith("<task-notification");
  saveTurn(ctx, { startedAt: (isWakeUp && turnOf(ctx).startedAt) || Date.now() });
}

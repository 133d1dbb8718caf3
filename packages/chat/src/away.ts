import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Context, UserError } from "@capsule-hooks/sdk";

// It is the person who is away, so one empty file stands for all their projects and both services.
const FOLDER = "chat";
const MARK = "away.v1";

const markPath = (ctx: Context): string => join(ctx.store.path(FOLDER, "user"), MARK);

export const isAway = (ctx: Context): boolean => existsSync(markPath(ctx));

/** Runs `ch away` and `/away`. */
export function switchAway(argument: string, ctx: Context): string {
  const mode = argument.trim().toLowerCase();
  if (!["on", "off", ""].includes(mode)) throw new UserError('Say "away on" or "away off".');
  try {
    if (mode === "on") writeFileSync(join(ctx.store.directory(FOLDER, "user"), MARK), "");
    if (mode === "off") rmSync(markPath(ctx), { force: true });
  } catch (error) {
    throw new UserError(`Away mode was not changed: ${(error as Error).message}. Make that folder writable.`);
  }
  return isAway(ctx)
    ? 'Away mode is on. Where a chat bot is set up, Claude waits for your replies. "ch away off" ends it.'
    : "Away mode is off. Nothing waits for a reply.";
}

import { UserError } from "@capsule-hooks/sdk";
import type { Action, Report, Request } from "./action.ts";
import { purge, repair, restart, restore } from "./copies.ts";
import { list, pin, pins, unpin } from "./pins.ts";
import type { ActionName } from "./table.ts";
import { clear, daemon, status } from "./upkeep.ts";

const actions: Record<ActionName, Action> = {
  status,
  purge,
  restore,
  repair,
  restart,
  list,
  pin,
  unpin,
  pins,
  clear,
  daemon,
};

export const isAction = (word: string | undefined): word is ActionName => Object.hasOwn(actions, word ?? "");

/** Runs the action that the request has as a flag, or with nothing given, `status`. */
export function runChosen(request: Request): Promise<Report> {
  const { flags, args, prefix } = request;
  const [name, ...others] = Object.keys(flags).filter(isAction);
  if (others.length > 0 || (!name && args.length > 0))
    throw new UserError(`Choose one action. \`${prefix} --help\` lists them.`);
  if (flags.dryRun && name !== "purge" && name !== "repair")
    throw new UserError("Only -p and -r have a preview. Leave out -n.");
  return actions[name ?? "status"](request);
}

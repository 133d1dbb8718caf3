import type { Action } from "./action.ts";
import { purge, repair, restart, restore } from "./copies.ts";
import { list, pin, pins, unpin } from "./pins.ts";
import type { ActionName } from "./table.ts";
import { clear, daemon, status } from "./upkeep.ts";

export const actions: Record<ActionName, Action> = {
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

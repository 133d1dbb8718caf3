import { openNotebook } from "@capsule-hooks/memory";
import type { Context } from "@capsule-hooks/sdk";
import { contradicts } from "../rules/contradict.ts";
import { MAX_COMPARED } from "../rules/store.ts";

/** Whether the user has since forgotten or replaced one of an old prompt's rules. A quotation would revive it. */
export async function hasFormerRule(ctx: Context, stated: readonly string[]): Promise<boolean> {
  const notebook = await openNotebook(ctx);
  const standing = notebook.rules(MAX_COMPARED);
  return stated.some((rule) => notebook.wasForgotten(rule) || standing.some(({ text }) => contradicts(text, rule)));
}

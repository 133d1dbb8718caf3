// What every command needs. The code that judges and explains is loaded only for one that may touch a protected file.
import type { Answer, Context, ShellAction } from "@capsule-hooks/sdk";
import { reportChanges, takeBackSnapshot } from "../changes.ts";
import type { Options } from "../options.ts";
import { Policy } from "../policy.ts";
import { noteConsent } from "../unmasked.ts";
import { harmlessCommands } from "./plain.ts";
import { mayBeWatched, watch } from "./watch.ts";

export async function beforeShell(shell: ShellAction, options: Options, ctx: Context): Promise<Answer | undefined> {
  const policy = await Policy.load(options, ctx);
  const commands = harmlessCommands(shell.bashLine, shell.cwd, policy);
  if (!commands)
    return noteConsent(await (await import("./guard.ts")).guardBash(shell, policy, ctx), shell, options, ctx);
  if (!ctx.replaying) watch(shell, { commands, expected: [], policy }, ctx);
  return undefined;
}

/** It only spares most lines the parser, and errs towards yes. */
const maySearch = (command: string): boolean => /grep|\b(?:rg|ag|ack|sls|select-string)\b/i.test(command);

export async function afterShell(
  shell: ShellAction<"after">,
  options: Options,
  ctx: Context,
): Promise<(Answer | undefined)[]> {
  const snapshot = mayBeWatched(shell) ? takeBackSnapshot(shell.event, ctx) : [];
  const notices: (Answer | undefined)[] = reportChanges(snapshot);
  if (options.mask && shell.event.hookEventName === "PostToolUseFailure")
    notices.push((await import("../masking.ts")).reportShown(shell, await Policy.load(options, ctx), ctx));
  const handedOver = snapshot.filter(([, , , isHandedOver]) => isHandedOver).map(([path]) => path);
  if (handedOver.length === 0 && !maySearch(shell.bashLine)) return notices;
  const { filterBashOutput } = await import("../search/bash-output.ts");
  return [...notices, await filterBashOutput(shell, handedOver, await Policy.load(options, ctx), ctx)];
}

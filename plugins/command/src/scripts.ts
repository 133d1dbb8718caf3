import type { EventName } from "@capsule-hooks/sdk";
import type { Hook, Settings } from "./options.ts";

/** A command hook from the config. */
export interface Script extends Hook {
  command: string;
  matcher: string | undefined;
  timeoutMs: number;
}

// The client's own defaults. It gives SessionEnd less, but enforces that on `ch` itself.
const defaultSeconds = (event: EventName): number => (event === "UserPromptSubmit" ? 30 : 600);

/** The client reads a bare path from the first, needs the second beside it, and watches files by the third's matcher. */
const CLIENT_ONLY_EVENTS: readonly EventName[] = ["WorktreeCreate", "WorktreeRemove", "FileChanged"];

/** A block pasted after `ch init` holds Capsule's own entries, which would call it again. */
const isCapsule = ({ command = "", args = [], server }: Hook): boolean =>
  server === "capsule" || /\bch(?:\.cjs)?["']? --plugins[= ]|^ch$/.test([command, ...args].join(" "));

export interface SortedHooks {
  scripts: Map<EventName, Script[]>;
  /** The hooks that only the client can run, such as "a prompt hook on Stop". */
  unsupported: string[];
}

export function sortHooks(hooks: Settings["hooks"]): SortedHooks {
  const scripts = new Map<EventName, Script[]>();
  const unsupported = new Set<string>();
  for (const event of Object.keys(hooks) as EventName[])
    for (const { matcher, hooks: entries } of hooks[event] ?? [])
      for (const hook of entries.filter((entry) => !isCapsule(entry))) {
        const kind = hook.asyncRewake ? "asyncRewake" : hook.type;
        if (kind !== "command" || CLIENT_ONLY_EVENTS.includes(event)) unsupported.add(`the ${kind} hook on ${event}`);
        else {
          const timeoutMs = Math.ceil((hook.timeout ?? defaultSeconds(event)) * 1000);
          const script = { ...hook, command: hook.command ?? "", matcher, timeoutMs };
          scripts.set(event, [...(scripts.get(event) ?? []), script]);
        }
      }
  return { scripts, unsupported: [...unsupported] };
}

/** The client runs a script once, however many matching entries name it. */
export const identityOf = (script: Script): string => JSON.stringify([script.command, script.args, script.if]);

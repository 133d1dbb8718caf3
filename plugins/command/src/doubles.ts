import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Context, EventName, Finding } from "@capsule-hooks/sdk";
import type { Settings } from "./options.ts";
import { identityOf, type Script, sortHooks } from "./scripts.ts";

/** Finds a script that was copied from the client's settings and left there too. */
export function findDoubles(scripts: ReadonlyMap<EventName, Script[]>, ctx: Context): Finding | undefined {
  const files = ["settings.json", "settings.local.json"].map((name) => join(ctx.projectRoot, ".claude", name));
  for (const file of [...files, join(ctx.claudeDir, "settings.json")])
    for (const [event, theirs] of scriptsIn(file)) {
      const double = theirs.find((script) => scripts.get(event)?.map(identityOf).includes(identityOf(script)));
      if (double)
        return {
          problem: `The ${event} hook "${double.command}" runs twice: from the config, and from ${file}.`,
          fix: "Remove it from one of them.",
        };
    }
  return undefined;
}

function scriptsIn(settingsFile: string): Map<EventName, Script[]> {
  try {
    const { hooks } = JSON.parse(readFileSync(settingsFile, "utf8").trim()) as Pick<Settings, "hooks">;
    return sortHooks(hooks).scripts;
  } catch {
    // It has no hooks, or is broken, which the host's own check reports.
    return new Map();
  }
}

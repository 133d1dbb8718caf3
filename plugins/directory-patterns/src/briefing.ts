import type { Context } from "@capsule-hooks/sdk";
import type { Active } from "./active.ts";

/** Other plugins share the host's budget, and a rule that was cut off would count as told. The rest comes next time. */
const MAX_CHARACTERS = 6000;

/**
 * What Claude has yet to be told of these patterns, which from now on counts as told. A rule is spelled out once in a
 * context. Where it holds in a second folder too, only its name is given.
 */
export function briefing(
  active: readonly Active[],
  { memoryIsLoaded }: { memoryIsLoaded: boolean },
  { session: { contextState } }: Context,
): { text: string; spelledOut: string[] } | undefined {
  const lines: string[] = [];
  const spelledOut: string[] = [];
  let length = 0;
  let heading: string | undefined;
  for (const { name, rule, scope, isInMemory } of active) {
    if (length > MAX_CHARACTERS) break;
    if (!contextState.once(JSON.stringify([name, rule, scope]))) continue;
    // The client loads the root's memory at the start, and a folder's only after a file in it is touched.
    const isLoaded = isInMemory && (memoryIsLoaded || scope === "");
    const isNew = contextState.once(JSON.stringify([name, rule])) && !isLoaded;
    if (isLoaded) continue;
    if (heading !== scope) lines.push(`Patterns to follow in ${scope || "the whole project"}, foundations first:`);
    heading = scope;
    lines.push(isNew ? `- ${name}: ${rule}` : `- ${name} (as given before)`);
    length += isNew ? rule.length + name.length : name.length;
    if (isNew) spelledOut.push(name);
  }
  return lines.length > 0 ? { text: lines.join("\n"), spelledOut } : undefined;
}

/** False on a disk that cannot be written, where every `once` says "first". */
export function canRemember({ session: { contextState } }: Context): boolean {
  contextState.once("probe");
  return !contextState.once("probe");
}

import { LOAD_LIMIT_MS, type Manifest, type Subscription, toolPattern } from "@capsule-hooks/core";
import { EVENT_NAMES, type EventName } from "@capsule-hooks/protocol";

/** What the settings must send to `ch` for one event. */
export interface NeededHook {
  event: EventName;
  matcher: string | undefined;
  /** In seconds. */
  timeout: number;
  /** Whether a crash of `ch` has to block the call. */
  isGuarded: boolean;
}

/** Only the events and tools that some plugin subscribes to, and SessionStart, where the host has work of its own. */
export function neededHooks(manifests: readonly Manifest[]): NeededHook[] {
  return EVENT_NAMES.flatMap((event) => {
    const subscriptionsOf = (manifest: Manifest): Subscription[] =>
      manifest.subscriptions.filter((s) => s.event === event);
    const subscriptions = manifests.flatMap(subscriptionsOf);
    if (subscriptions.length === 0 && event !== "SessionStart") return [];
    // Handlers may run one after another, and the host has to outlast them to give its own answer.
    const timeoutMs = subscriptions.reduce((sum, { timeoutMs }) => sum + timeoutMs, LOAD_LIMIT_MS);
    const isGuarded = event === "PreToolUse" && manifests.some((m) => m.guard && subscriptionsOf(m).length > 0);
    return [{ event, matcher: matcherOf(subscriptions), timeout: Math.ceil(timeoutMs / 1000), isGuarded }];
  });
}

function matcherOf(subscriptions: Subscription[]): string | undefined {
  if (subscriptions.length === 0 || subscriptions.some(({ tools }) => !tools || tools.includes("*"))) return undefined;
  const list = [...new Set(subscriptions.flatMap(({ tools = [] }) => tools.map(toolPattern)))].sort().join("|");
  // The client takes plain names as exact, and anything else as a regular expression with no anchors.
  return /^[\w|]+$/.test(list) ? list : `^(${list})$`;
}

export function matcherCovers(installed: string | undefined, needed: string | undefined): boolean {
  if (!installed || installed === "*") return true;
  const toolsOf = (matcher: string): string[] => matcher.replace(/^\^\((.*)\)\$$/, "$1").split("|");
  return needed !== undefined && toolsOf(needed).every((tool) => toolsOf(installed).includes(tool));
}

/** The rules of `permissions.allow` for the commands that plugins let Claude run. */
export const neededRules = (manifests: readonly Manifest[]): string[] => [
  ...new Set(manifests.flatMap(({ allowedCommands }) => allowedCommands.map((name) => `Bash(ch ${name}:*)`))),
];

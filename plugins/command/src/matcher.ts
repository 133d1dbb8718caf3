import type { EventName, HookRequest } from "@capsule-hooks/sdk";

/** What the client compares a matcher with, beside a tool's name. On other events it ignores the matcher. */
const MATCHED_FIELDS: Partial<Record<EventName, string>> = {
  SessionStart: "source",
  SessionEnd: "reason",
  Setup: "trigger",
  Notification: "notificationType",
  SubagentStart: "agentType",
  SubagentStop: "agentType",
  PreCompact: "trigger",
  PostCompact: "trigger",
  PreModelSwitch: "toModel",
  PostModelSwitch: "toModel",
  ConfigChange: "source",
  DirectoryAdded: "source",
  StopFailure: "error",
  InstructionsLoaded: "loadReason",
  UserPromptExpansion: "commandName",
  Elicitation: "mcpServerName",
  ElicitationResult: "mcpServerName",
};

const matchesAll = (matcher: string): boolean => matcher === "" || matcher === "*";

/** The names that a matcher lists. Returns nothing for one that matches all, or is a regular expression. */
export function namesIn(matcher = ""): string[] | undefined {
  if (!/^[\w\s,|-]+$/.test(matcher)) return undefined;
  const names = matcher.split(/[,|]/).map((name) => name.trim());
  // The client still answers to the Agent tool's old name.
  return names.includes("Task") ? [...names, "Agent"] : names;
}

export function isValidMatcher(matcher: string): boolean {
  try {
    return matchesAll(matcher) || Boolean(new RegExp(matcher));
  } catch {
    return false;
  }
}

export function matches(request: HookRequest, matcher = ""): boolean {
  const field = "toolName" in request ? "toolName" : MATCHED_FIELDS[request.hookEventName];
  const subject = field && (request as Record<string, unknown>)[field];
  if (typeof subject !== "string" || matchesAll(matcher)) return true;
  return namesIn(matcher)?.includes(subject) ?? new RegExp(matcher).test(subject);
}

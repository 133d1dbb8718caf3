import type { EventName } from "./events.ts";

/** What all the plugins together want, in no event's particular format. */
export interface Verdict {
  decision?: { kind: "block" | "ask" | "grant"; reason: string };
  /** For Claude. */
  context?: string;
  /** For the user. */
  notice?: string;
  input?: Record<string, unknown>;
  output?: unknown;
  /** The reason for ending Claude's turn altogether. */
  halt?: string;
  /** Further keys of the event's `hookSpecificOutput`. */
  fields?: Record<string, unknown>;
}

export interface HookResponse {
  exitCode: 0 | 2;
  /** One JSON document, or nothing. */
  stdout: string;
  stderr: string;
}

type Json = Record<string, unknown>;

const TAKES_PERMISSION_DECISION = new Set<EventName>(["PreToolUse", "PreSkillShellCommand", "PreModelSwitch"]);
const TAKES_INPUT = new Set<EventName>(["PreToolUse", "PreSkillShellCommand"]);
const TAKES_BLOCK_DECISION = new Set<EventName>([
  "UserPromptSubmit",
  "UserPromptExpansion",
  "PostToolUse",
  "PostToolUseFailure",
  "PostToolBatch",
  "Stop",
  "SubagentStop",
  "ConfigChange",
  "PreCompact",
  "TaskCreated",
]);
const BLOCKED_BY_EXIT_CODE_ALONE = new Set<EventName>([
  "TeammateIdle",
  "TaskCompleted",
  "Elicitation",
  "ElicitationResult",
  "WorktreeCreate",
  "WorktreeRemove",
]);
const TAKES_CONTEXT = new Set<EventName>([
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "PostToolBatch",
  "UserPromptSubmit",
  "UserPromptExpansion",
  "SessionStart",
  "Setup",
  "SubagentStart",
  "Stop",
  "SubagentStop",
  "Notification",
  "PostModelSwitch",
]);

/** These come from the verdict alone: set as plain fields, they would get past the guards. */
const MERGED_KEYS = new Set([
  "hookEventName",
  "permissionDecision",
  "permissionDecisionReason",
  "decision",
  "additionalContext",
  "updatedInput",
  "updatedToolOutput",
  "updatedMCPToolOutput",
]);

const PERMISSION_DECISIONS = { block: "deny", ask: "ask", grant: "allow" } as const;

/** Turns a verdict into the event's own JSON and exit code. What the event cannot carry is left out. */
export function render(event: EventName, verdict: Verdict): HookResponse {
  const blockReason = verdict.decision?.kind === "block" ? verdict.decision.reason : undefined;
  const specific = eventOutput(event, verdict);
  const notices = [verdict.notice, canBlock(event) ? undefined : blockReason].filter(Boolean);
  const json: Json = {
    ...(verdict.halt !== undefined && { continue: false, stopReason: verdict.halt }),
    ...(blockReason !== undefined && TAKES_BLOCK_DECISION.has(event) && { decision: "block", reason: blockReason }),
    ...(notices.length > 0 && { systemMessage: notices.join("\n") }),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: event, ...specific } }),
  };
  return {
    exitCode: blockReason === undefined ? 0 : 2,
    stdout: Object.keys(json).length > 0 ? `${JSON.stringify(json)}\n` : "",
    stderr: blockReason === undefined ? "" : `${blockReason}\n`,
  };
}

function canBlock(event: EventName): boolean {
  const blockable = [TAKES_PERMISSION_DECISION, TAKES_BLOCK_DECISION, BLOCKED_BY_EXIT_CODE_ALONE];
  return event === "PermissionRequest" || blockable.some((events) => events.has(event));
}

function eventOutput(event: EventName, { decision, context, input, output, fields }: Verdict): Json {
  const json = Object.fromEntries(Object.entries(fields ?? {}).filter(([key]) => !MERGED_KEYS.has(key)));
  if (decision && TAKES_PERMISSION_DECISION.has(event)) {
    json.permissionDecision = PERMISSION_DECISIONS[decision.kind];
    json.permissionDecisionReason = decision.reason;
  }
  // The client ignores exit 2 here, so the denial has to be in the JSON. To ask is to say nothing.
  if (event === "PermissionRequest" && decision?.kind === "block")
    json.decision = { behavior: "deny", message: decision.reason };
  if (event === "PermissionRequest" && decision?.kind === "grant") json.decision = { behavior: "allow" };
  if (context && TAKES_CONTEXT.has(event)) json.additionalContext = context;
  if (input && TAKES_INPUT.has(event)) json.updatedInput = input;
  if (output !== undefined && event === "PostToolUse") json.updatedToolOutput = output;
  return json;
}

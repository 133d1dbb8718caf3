// What each of Claude Code's events can be answered with, and how that answer is written.
import type { HookResponse, MergedAnswer } from "../client.ts";
import { EVENT_NAMES, type EventName } from "../events.ts";

type Json = Record<string, unknown>;

const TAKES_PERMISSION_DECISION = ["PreToolUse", "PreSkillShellCommand", "PreModelSwitch"] as const;

const SHOWS_NO_MESSAGE = [
  "SessionEnd",
  "StopFailure",
  "Notification",
  "InstructionsLoaded",
  "PreCompact",
  "PostCompact",
] as const;

const isOneOf = (events: readonly EventName[], event: EventName): boolean => events.includes(event);

export const EVENTS_TAKING = {
  ask: [...TAKES_PERMISSION_DECISION, "PermissionRequest"],
  grant: [...TAKES_PERMISSION_DECISION, "PermissionRequest"],
  input: ["PreToolUse", "PreSkillShellCommand"],
  output: ["PostToolUse"],
  context: [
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
  ],
  notice: EVENT_NAMES.filter(
    (event): event is Exclude<EventName, (typeof SHOWS_NO_MESSAGE)[number]> => !isOneOf(SHOWS_NO_MESSAGE, event),
  ),
} as const;

const TAKES_BLOCK_DECISION: readonly EventName[] = [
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
];
const BLOCKED_BY_EXIT_CODE_ALONE: readonly EventName[] = [
  "TeammateIdle",
  "TaskCompleted",
  "Elicitation",
  "ElicitationResult",
  "WorktreeCreate",
  "WorktreeRemove",
];

/** These come from merging alone: set as plain fields, they would get past the guards. */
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

function isSilent({ decision, context, notice, halt, input, output, fields }: MergedAnswer): boolean {
  for (const _ in fields) return false;
  return !decision && !context && !notice && !input && halt === undefined && output === undefined;
}

/** Turns an answer into the event's own JSON and exit code. What the event cannot carry is left out. */
export function render(event: EventName, answer: MergedAnswer): HookResponse {
  if (isSilent(answer)) return { exitCode: 0, stdout: "", stderr: "" };
  const blockReason = answer.decision?.kind === "block" ? answer.decision.reason : undefined;
  const specific = eventOutput(event, answer);
  const notices = [answer.notice, canBlock(event) ? undefined : blockReason].filter(Boolean);
  const json: Json = {
    ...(answer.halt !== undefined && { continue: false, stopReason: answer.halt }),
    ...(blockReason !== undefined &&
      isOneOf(TAKES_BLOCK_DECISION, event) && { decision: "block", reason: blockReason }),
    ...(notices.length > 0 && { systemMessage: notices.join("\n") }),
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName: event, ...specific } }),
  };
  return {
    exitCode: blockReason === undefined ? 0 : 2,
    stdout: Object.keys(json).length > 0 ? `${JSON.stringify(json)}\n` : "",
    stderr: blockReason === undefined ? "" : `${blockReason}\n`,
  };
}

export function canBlock(event: EventName): boolean {
  const blockable = [TAKES_PERMISSION_DECISION, TAKES_BLOCK_DECISION, BLOCKED_BY_EXIT_CODE_ALONE];
  return event === "PermissionRequest" || blockable.some((events) => isOneOf(events, event));
}

function eventOutput(event: EventName, { decision, context, input, output, fields }: MergedAnswer): Json {
  const json = Object.fromEntries(Object.entries(fields ?? {}).filter(([key]) => !MERGED_KEYS.has(key)));
  if (decision && isOneOf(TAKES_PERMISSION_DECISION, event)) {
    json.permissionDecision = PERMISSION_DECISIONS[decision.kind];
    json.permissionDecisionReason = decision.reason;
  }
  // The client ignores exit 2 here, so the denial has to be in the JSON. To ask is to say nothing.
  if (event === "PermissionRequest" && decision?.kind === "block")
    json.decision = { behavior: "deny", message: decision.reason };
  if (event === "PermissionRequest" && decision?.kind === "grant") json.decision = { behavior: "allow" };
  if (context && isOneOf(EVENTS_TAKING.context, event)) json.additionalContext = context;
  if (input && isOneOf(EVENTS_TAKING.input, event)) json.updatedInput = input;
  if (output !== undefined && isOneOf(EVENTS_TAKING.output, event)) json.updatedToolOutput = output;
  return json;
}

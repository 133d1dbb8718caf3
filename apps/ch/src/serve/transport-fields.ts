import { type EventName, type HookRequest, toRequest } from "@capsule-hooks/protocol";

export const SERVER_NAME = "capsule";
/** It is left out of `tools/list`, so that hooks can call it and the model cannot. */
export const HOOK_TOOL = "hook";

const CALL_FIELDS = [
  ...["hook_event_name", "session_id", "transcript_path", "cwd", "prompt_id", "permission_mode", "model", "effort"],
  ...["context_window", "agent_id", "agent_type", "tool_name", "tool_input", "tool_use_id", "mcp_server"],
];

/** The events that go to the resident host. The transport carries only the fields that a hook lists. */
export const RESIDENT_FIELDS: Partial<Record<EventName, readonly string[]>> = {
  PreToolUse: CALL_FIELDS,
  PostToolUse: [...CALL_FIELDS, "duration_ms", "tool_response"],
  PostToolUseFailure: [...CALL_FIELDS, "duration_ms", "error", "is_interrupt"],
};

/** The client sends every value as text: these as JSON, and a missing one as "". */
const JSON_FIELDS = new Set([
  "effort",
  "context_window",
  "tool_input",
  "mcp_server",
  "duration_ms",
  "is_interrupt",
  "tool_response",
]);

export function requestOfArguments(args: Record<string, unknown>, defaultCwd: string): HookRequest | undefined {
  const decoded = Object.entries(args)
    .filter(([, value]) => value !== "")
    .map(([key, value]) => [key, typeof value === "string" && JSON_FIELDS.has(key) ? fromJson(value) : value]);
  const payload = Object.fromEntries(decoded);
  // An MCP tool answers with content blocks or with text, and its text often looks like JSON.
  if (String(args.tool_name).startsWith("mcp__") && args.tool_response && !areContentBlocks(payload.tool_response))
    payload.tool_response = args.tool_response;
  return toRequest(payload, defaultCwd);
}

const areContentBlocks = (value: unknown): boolean =>
  Array.isArray(value) &&
  value.every((block) => /^(text|image|audio|resource|resource_link|document)$/.test(block?.type));

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

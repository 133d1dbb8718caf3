import type { EventName } from "@capsule-hooks/sdk";

/** A hook request's fields, in snake_case or camelCase. The session and the folder are filled in. */
export type EventInput = ({ hookEventName: EventName } | { hook_event_name: string }) & Record<string, unknown>;

export const preToolUse = (toolName: string, toolInput: object, more?: object): EventInput => ({
  hookEventName: "PreToolUse",
  toolName,
  toolInput,
  ...more,
});

export const postToolUse = (toolName: string, toolInput: object, toolResponse: unknown, more?: object): EventInput => ({
  hookEventName: "PostToolUse",
  toolName,
  toolInput,
  toolResponse,
  ...more,
});

export const TEST_SESSION = "test-session";

export function completeEvent(event: EventInput, cwd: string): Record<string, unknown> {
  return { ...("session_id" in event ? {} : { sessionId: TEST_SESSION }), cwd, ...event };
}

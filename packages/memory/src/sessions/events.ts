// Which of the client's events count as the user's, and which reads as seen.
import type { Action, HookRequest, ReadAction } from "@capsule-hooks/sdk";

export const TASK_TOOLS = ["TodoWrite", "TaskCreate", "TaskUpdate"] as const;

/** Whether the agent was shown the file, or a part of it. What a background command prints is not shown. */
export const isViewed = (action: Action<"after">): action is ReadAction<"after"> =>
  action.kind === "read" &&
  action.purpose === "view" &&
  action.unknown.length === 0 &&
  action.outcome.status !== "running";

/** False for the notices and wake-ups that the client submits as prompts. */
export function isFromUser({ source, prompt }: HookRequest<"UserPromptSubmit">): boolean {
  if (source) return source === "user" || source === "sdk";
  const start = prompt.trimStart();
  return !start.startsWith("<task-notification") && !start.startsWith("<system-reminder");
}

import type { Client, MergedAnswer } from "@capsule-hooks/protocol/internal";
import type { Answer, HookRequest } from "@capsule-hooks/sdk";
import type { HandlerRun } from "../handlers.ts";
import { cutTo } from "../text.ts";
import { CappedLog } from "./capped-log.ts";

/** A call on which some plugin had something to say. */
export interface LoggedCall {
  time: string;
  sessionId: string;
  event: string;
  tool?: string;
  /** The command, path, pattern or address that the call was about. */
  subject?: string;
  outcome: "block" | "ask" | "grant" | "pass";
  plugins: { name: string; kind: Answer["kind"] | "failure" | "note"; text: string }[];
}

const MAX_BYTES = 1024 * 1024;
const MAX_TEXT = 1000;

export const decisionLog = (stateDir: string): CappedLog<LoggedCall> => new CappedLog(stateDir, "decisions", MAX_BYTES);

const hasSpoken = ({ answers, failure, log }: HandlerRun): boolean =>
  answers.length > 0 || failure !== undefined || Boolean(log?.warnings.length || log?.notes.length);

/** Returns nothing if no plugin spoke. Secrets are redacted, and of context and replacements only the size is kept. */
export async function loggedCallOf(
  request: HookRequest,
  runs: HandlerRun[],
  merged: MergedAnswer,
  client: Client,
): Promise<LoggedCall | undefined> {
  if (!runs.some(hasSpoken)) return undefined;
  const plugins = runs.flatMap(({ plugin: name, answers, failure, log }): LoggedCall["plugins"] => [
    ...answers.map((answer) => ({ name, kind: answer.kind, text: summaryOf(answer) })),
    ...(failure === undefined ? [] : [{ name, kind: "failure" as const, text: failure }]),
    ...[...(log?.warnings ?? []), ...(log?.notes ?? [])].map((text) => ({ name, kind: "note" as const, text })),
  ]);
  const { redact } = await import("@capsule-hooks/secrets/redact");
  // Redacting more than is kept catches a secret that the cut would split.
  const safe = (text: string): string => cutTo(redact(text.slice(0, MAX_TEXT * 8)), MAX_TEXT);
  const call = "toolName" in request ? request : undefined;
  const subject = call && client.subjectOf(call);
  return {
    time: new Date().toISOString(),
    sessionId: cutTo(request.sessionId, 100),
    event: request.hookEventName,
    tool: call && cutTo(call.toolName, 200),
    subject: subject && safe(subject),
    outcome: merged.decision?.kind ?? "pass",
    plugins: plugins.slice(0, 30).map((said) => ({ ...said, text: safe(said.text) })),
  };
}

function summaryOf(answer: Answer): string {
  if ("reason" in answer) return answer.reason;
  if ("text" in answer) return answer.kind === "notice" ? answer.text : `${answer.text.length} characters for Claude`;
  if (answer.kind === "fields") return Object.keys(answer.fields).join(", ");
  return `replaced with ${JSON.stringify(answer.kind === "input" ? answer.input : answer.output).length} characters`;
}

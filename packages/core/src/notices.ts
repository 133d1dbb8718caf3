import type { HookRequest } from "@capsule-hooks/sdk";
import type { Opinion } from "./dispatch.ts";
import { blocksByFailing } from "./merge.ts";
import { isNews } from "./session.ts";
import { sentence } from "./text.ts";

/** The client shows no message on these, so one that is told only once would be lost. */
const UNSEEN_EVENTS = new Set([
  "SessionEnd",
  "StopFailure",
  "Notification",
  "InstructionsLoaded",
  "PreCompact",
  "PostCompact",
]);

/** The faults that the user has not yet been told of in this session. */
export async function freshNotices(
  request: HookRequest,
  problems: readonly string[],
  opinions: Opinion[],
  stateDir: string,
): Promise<string[]> {
  const notices = [
    ...problems.map((problem) => ({ key: problem, text: `[capsule-hooks] ${problem}` })),
    ...opinions.flatMap(faultsOf),
  ];
  if (notices.length === 0 || UNSEEN_EVENTS.has(request.hookEventName)) return [];
  const fresh = notices.filter(({ key }) => isNews(stateDir, request.sessionId, key));
  if (fresh.length === 0) return [];
  const { redact } = await import("@capsule-hooks/secrets/redact");
  return fresh.map(({ text }) => redact(text));
}

function faultsOf(opinion: Opinion): { key: string; text: string }[] {
  const { plugin, failure, remarks } = opinion;
  const warnings = (remarks?.warnings ?? []).map((warning) => ({ key: warning, text: `[${plugin}] ${warning}` }));
  if (failure === undefined || blocksByFailing(opinion)) return warnings;
  const text = `[${plugin}] It failed and was skipped: ${sentence(failure)} Run "ch doctor", or turn it off in the config.`;
  return [...warnings, { key: `failure of ${plugin}`, text }];
}

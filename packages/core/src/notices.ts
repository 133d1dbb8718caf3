import type { Client } from "@capsule-hooks/protocol/internal";
import type { HookRequest } from "@capsule-hooks/sdk";
import type { HandlerRun } from "./handlers.ts";
import { blocksByFailing } from "./merge.ts";
import { isNews } from "./session.ts";
import { StateFiles } from "./state-files.ts";
import { sentence } from "./text.ts";

interface Notice {
  /** Those with one key are told once in a session. */
  key: string;
  text: string;
}

const HELD = "held-notices";
const MAX_HELD = 10;

/**
 * The faults that the user has not yet been told of in this session. One that arises where the client shows no message
 * is held until the next start, prompt or stop.
 */
export async function freshNotices(
  request: HookRequest,
  found: { problems: readonly string[]; runs: HandlerRun[] },
  where: { stateDir: string; client: Client },
): Promise<string[]> {
  const { stateDir, client } = where;
  if ("toolName" in request && found.problems.length === 0 && !found.runs.some(hasFault)) return [];
  const cache = new StateFiles(stateDir, "cache");
  // A guard's failure is told in its block.
  const faults = found.runs.flatMap((run) => faultsOf(blocksByFailing(run) ? { ...run, failure: undefined } : run));
  // The plan's problems are found again on the next event.
  if (!client.eventsTaking.notice.includes(request.hookEventName)) return holdNotices(stateDir, faults);
  const held = "toolName" in request ? undefined : cache.read<Notice[]>(HELD);
  if (held) cache.remove(HELD);
  const problems = found.problems.map((problem) => ({ key: problem, text: `[capsule-hooks] ${problem}` }));
  const fresh = [...problems, ...faults, ...(held ?? []).map(asEarlier)].filter(({ key }) =>
    isNews(stateDir, request.sessionId, key),
  );
  return (await redacted(fresh)).map(({ text }) => text);
}

/** Its cause may be gone by now, and it may be of another session. */
const asEarlier = ({ key, text }: Notice): Notice => ({ key, text: `${text} (This happened at an earlier hook.)` });

const hasFault = ({ failure, log }: HandlerRun): boolean => failure !== undefined || Boolean(log?.warnings.length);

/** Keeps them for the next start, prompt or stop, and returns their texts. */
export async function holdNotices(stateDir: string, notices: Notice[]): Promise<string[]> {
  const cache = new StateFiles(stateDir, "cache");
  const fresh = await redacted(notices);
  if (fresh.length > 0) cache.write(HELD, distinct([...(cache.read<Notice[]>(HELD) ?? []), ...fresh]).slice(-MAX_HELD));
  return distinct(fresh).map(({ text }) => text);
}

const distinct = (notices: Notice[]): Notice[] => [...new Map(notices.map((each) => [each.key, each])).values()];

async function redacted(notices: Notice[]): Promise<Notice[]> {
  if (notices.length === 0) return [];
  const { redact } = await import("@capsule-hooks/secrets/redact");
  return notices.map(({ key, text }) => ({ key: redact(key), text: redact(text) }));
}

export function faultsOf({ plugin, failure, log }: Pick<HandlerRun, "plugin" | "failure" | "log">): Notice[] {
  const warnings = (log?.warnings ?? []).map((warning) => ({ key: warning, text: `[${plugin}] ${warning}` }));
  if (failure === undefined) return warnings;
  const text = `[${plugin}] It failed and was skipped: ${sentence(failure)} Run "ch doctor", or turn it off in the config.`;
  return [...warnings, { key: `failure of ${plugin}`, text }];
}

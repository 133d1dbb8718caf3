// Answers one request, for a command hook and the resident host alike.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { causeOf, type Host, type HostOptions, type Plan, sentence } from "@capsule-hooks/core";
import { LENT_MARK, type Roots } from "@capsule-hooks/core/internal";
import {
  type EventName,
  type HookRequest,
  type HookResponse,
  MAX_REQUEST_BYTES,
  RequestError,
} from "@capsule-hooks/protocol";
import { createHost } from "../distribution.ts";
import { wasFoundSound } from "../install/last-audit.ts";
import type { Limits } from "../trust/caller.ts";

/** The field by which `ch doctor` marks its request. The client never sends it. */
export const PROBE_FIELD = "capsule_probe";

const fromHost = (line: string): string => `[capsule-hooks] ${line}\n`;

export const oversizedRequest = (): RequestError =>
  new RequestError(`The hook request is over the limit of ${MAX_REQUEST_BYTES / 2 ** 20} MB. Send less in one call.`);

const namesItsFix = (error: unknown): error is Error =>
  error instanceof RequestError || (error instanceof Error && error.name === "UserError");

export const failureLine = (error: unknown): string =>
  fromHost(namesItsFix(error) ? error.message : `It crashed: ${sentence(causeOf(error))} Run "ch doctor".`);

/** A host for the client's hooks. It also tells the user what is amiss in the set-up. */
export function createHookHost(
  options: Roots & Limits & Pick<HostOptions, "only" | "isResident" | "supervisor">,
): Host {
  const { configRoot, only, config } = options;
  return createHost({
    ...options,
    async audit(plan, { hookEventName }) {
      if (config) return (await import("../trust/untrusted.ts")).untrustedNotices(options, hookEventName);
      if (!isAuditDue(plan, hookEventName, Boolean(only))) return [];
      // Lent hooks are made anew at each start, and never use the resident host.
      if (existsSync(join(options.projectRoot, LENT_MARK))) return [];
      // The settings are those of the folder where the session began.
      const atStart = createHost({ projectRoot: configRoot, only });
      if (hookEventName !== "SessionStart" && wasFoundSound(atStart, plan)) return [];
      return (await import("../install/audit.ts")).auditRunningHook(atStart, plan, hookEventName);
    },
  });
}

/** At the start. Hooks that name their plugins are also checked at each prompt, and when the config has gained one. */
function isAuditDue({ plugins, config }: Plan, event: EventName, hasFlag: boolean): boolean {
  if (event === "SessionStart") return true;
  if (!hasFlag) return false;
  if (event === "UserPromptSubmit") return true;
  for (const [key, options] of config.entries ?? [])
    if (options && !plugins.some((plugin) => plugin.key === key)) return true;
  return false;
}

export async function answer(host: Host, request: HookRequest): Promise<HookResponse> {
  if (PROBE_FIELD in request) return answerProbe(host, request);
  if (request.hookEventName === "SessionStart") await (await import("./session-start.ts")).prepareSession(host);
  const { response, problems } = await host.handle(request);
  // The client ignores stderr at exit 0, and someone who runs ch by hand should see this each time.
  const hasHiddenProblems = response.exitCode === 0 && problems.length > 0;
  return hasHiddenProblems ? { ...response, stderr: problems.map(fromHost).join("") } : response;
}

export interface ProbeAnswer {
  probe: { blockedBy: string[]; failures: string[] };
}

/** Judges the doctor's request as a replay would, so that it leaves no trace and sends nothing. */
async function answerProbe({ options }: Host, request: HookRequest): Promise<HookResponse> {
  const { withReplayHost } = await import("../replay-host.ts");
  return withReplayHost(options.projectRoot, options.only, async (host) => {
    const { runs } = await host.handle(request);
    const blockers = runs.filter(({ answers }) => answers.some(({ kind }) => kind === "block"));
    const failures = runs.flatMap(({ plugin, failure }) => (failure ? [`${plugin}: ${failure}`] : []));
    const answer: ProbeAnswer = { probe: { blockedBy: blockers.map(({ plugin }) => plugin), failures } };
    return { exitCode: 0, stdout: JSON.stringify(answer), stderr: "" };
  });
}

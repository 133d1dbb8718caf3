import { delimiter, join } from "node:path";
import { execa } from "execa";
import { PROBE_FIELD } from "../hook/answer.ts";
import type { ProbeAnswer } from "../hook/probe.ts";
import type { CheckResult } from "./checks.ts";
import { CH_MISSING, clientPath } from "./find-ch.ts";

export const PROBE_LIMIT_MS = 60_000;

export const probeRequest = (projectRoot: string): Record<string, unknown> => ({
  hook_event_name: "PreToolUse",
  session_id: "ch-doctor",
  cwd: projectRoot,
  tool_name: "Read",
  tool_input: { file_path: join(projectRoot, ".env") },
  [PROBE_FIELD]: true,
});

/** Sends a real request through a hook's own command line, as the client would. */
export async function probeCommand(
  command: string,
  projectRoot: string,
  env?: Record<string, string>,
): Promise<CheckResult> {
  const { stdout, stderr, shortMessage } = await execa("sh", ["-c", command], {
    cwd: projectRoot,
    env: { ...env, CLAUDE_PROJECT_DIR: projectRoot, PATH: clientPath().join(delimiter) },
    input: JSON.stringify(probeRequest(projectRoot)),
    timeout: PROBE_LIMIT_MS,
    reject: false,
  });
  return judgeAnswer(stdout ?? "", stderr || shortMessage);
}

export function judgeAnswer(output: string, otherwise = "it printed something else"): CheckResult {
  if (output.startsWith('{"systemMessage":"Capsule is off.')) return { findings: [CH_MISSING] };
  if (!output.startsWith('{"probe":')) {
    const problem = `The hook gave no answer: ${otherwise.trim().split("\n")[0]}`;
    return {
      findings: [{ problem, fix: "Install capsule-hooks again, and check that no other ch comes first on PATH." }],
    };
  }
  const { blockedBy, failures } = (JSON.parse(output) as ProbeAnswer).probe;
  return {
    detail: blockedBy.length > 0 ? `a Read of .env was blocked by ${blockedBy.join(", ")}` : "it was answered",
    findings: failures.map((failure) => ({
      problem: `A plugin failed. ${failure}`,
      fix: "Mend it, or turn it off in the config.",
    })),
  };
}

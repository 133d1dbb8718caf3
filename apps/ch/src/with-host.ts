import { findProjectRoot, type Host, type Plan } from "@capsule-hooks/core";
import { createHost } from "./distribution.ts";

export const currentProject = (): string => findProjectRoot(process.cwd(), process.env);

/** Runs work on the current project's plugins: those of `only`, or else of its config. */
export async function withHost<Result>(
  only: readonly string[] | undefined,
  work: (plan: Plan, host: Host) => Promise<Result> | Result,
): Promise<Result> {
  const host = createHost({ projectRoot: currentProject(), only });
  try {
    return await host.withPlan((plan) => work(plan, host));
  } finally {
    host.close();
  }
}

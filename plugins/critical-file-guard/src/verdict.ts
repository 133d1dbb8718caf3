import { type Answer, askUser, block } from "@capsule-hooks/sdk";
import type { Kind, Policy, Protected } from "./policy.ts";

const MAX_LISTED = 5;

export type Verb = "read" | "change" | "delete" | "move";

export interface Violation extends Protected {
  verb: Verb;
}

const WHAT: Readonly<Record<Kind, string>> = {
  secret: "holds secrets",
  lockfile: "is a lockfile",
  git: "is git's own data",
  readOnly: "is read-only in this project",
  settings: "controls Claude Code's permissions, hooks or tools",
  ask: "may change only with the user's consent",
};

function advice({ kind, verb }: Violation): string {
  if (kind === "lockfile")
    return "Change the manifest and run the package manager, or restore the lockfile with `git restore`.";
  if (kind === "git") return "Use git's own commands, or ask the user to do it.";
  if (kind !== "secret") return "Leave it as it is, or ask the user to make the change.";
  if (verb === "read")
    return "Read its example file for the names, let the program load it (as with `--env-file`), or ask the user.";
  return verb === "change"
    ? "Put new names in its example file and ask the user to fill in the values. A missing file may be copied from its example."
    : "Leave it in place, or ask the user to do it.";
}

const needsConsent = ({ kind }: Violation): boolean => kind === "settings" || kind === "ask";

/** Blocks or asks, naming each file once. */
export function verdict(violations: readonly Violation[], policy: Policy): Answer | undefined {
  if (violations.length === 0) return undefined;
  const forbidden = policy.options.action === "ask" ? [] : violations.filter((violation) => !needsConsent(violation));
  const all = new Map((forbidden.length > 0 ? forbidden : violations).map((violation) => [violation.path, violation]));
  const listed = [...all.values()].slice(0, MAX_LISTED);
  const lines = listed.map(
    ({ verb, path, kind }) => `This would ${verb} ${policy.display(path).replaceAll("\0", "…")}, which ${WHAT[kind]}.`,
  );
  if (all.size > listed.length) lines.push(`It touches ${all.size - listed.length} more protected files.`);
  return forbidden.length > 0 ? block([...lines, ...new Set(listed.map(advice))].join(" ")) : askUser(lines.join(" "));
}

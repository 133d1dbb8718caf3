import { wildcard } from "@capsule-hooks/shell";
import { isGeneratedFile, isSourceFile, isTestFile } from "@capsule-hooks/source";
import { matchesGlobs } from "@capsule-hooks/source/globs";
import { commits, runsTests, searches, startsAs } from "./commands.ts";
import type { Deed } from "./deeds.ts";
import type { DescribedStep, NamedStep, Step } from "./options.ts";
import { SEARCH_TOOLS } from "./rules.ts";

const listed = (value: string | string[] = []): string[] => [value].flat();
const isNamed = (name: string, patterns: readonly string[]): boolean => patterns.some((tool) => wildcard(tool)(name));
const isCode = (path: string): boolean => isSourceFile(path) && !isGeneratedFile(path, "");

export const isAnyOf = (deed: Deed, steps: readonly Step[]): boolean =>
  steps.some((step) => (typeof step === "string" ? isNamedStep(deed, step) : isDescribedStep(deed, step)));

function isNamedStep(deed: Deed, step: NamedStep): boolean {
  switch (deed.kind) {
    case "tool":
      return step === "search" && isNamed(deed.name, SEARCH_TOOLS);
    case "command":
      if (step === "commit") return deed.inProject && commits(deed.invocation);
      return step === "test" ? runsTests(deed.invocation) : step === "search" && searches(deed.invocation);
    case "create":
      return isCode(deed.path) && (step === "edit" || (step === "create" && !isTestFile(deed.path)));
    case "edit":
      return step === "edit" && isCode(deed.path);
    default:
      return deed.kind === step;
  }
}

function isDescribedStep(deed: Deed, step: DescribedStep): boolean {
  if (deed.kind === "tool") return isNamed(deed.name, listed(step.tool));
  if (deed.kind === "command") return listed(step.command).some((pattern) => startsAs(deed.invocation, pattern));
  if (!("path" in deed)) return false;
  const kinds = deed.kind === "create" ? (["create", "edit"] as const) : [deed.kind];
  return kinds.some((kind) => matchesGlobs(deed.path, listed(step[kind])));
}

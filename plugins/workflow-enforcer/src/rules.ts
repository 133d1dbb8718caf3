import { EDIT_TOOLS } from "@capsule-hooks/sdk";
import type { NamedStep, Settings, Step } from "./options.ts";

export interface Rule {
  /** Names its state. Rules that wait for the same step share one. */
  key: string;
  before: Step[];
  require: Step[];
  since: Step[];
  action: "advise" | "block";
  mustPass: boolean;
  message: string | undefined;
}

const REUSE = "What you are about to write may exist already; if so, use or extend it.";
const NO_WAY = "If they cannot be run or made to pass, tell the user so.";

/** The built-in rules that are on, and then the user's own. */
export function rulesOf(settings: Settings): Rule[] {
  const { searchBeforeCreate, testBeforeCommit, testBeforeStop, testsMustPass, testCommands } = settings;
  const tested = { require: "test", since: "edit", mustPass: testsMustPass, message: NO_WAY } as const;
  const declared: (Settings["rules"][number] | false)[] = [
    searchBeforeCreate && {
      before: "create",
      require: "search",
      action: searchBeforeCreate,
      mustPass: false,
      message: REUSE,
    },
    testBeforeCommit && { ...tested, before: "commit", action: testBeforeCommit },
    testBeforeStop && { ...tested, before: "stop", action: testBeforeStop },
    ...settings.rules,
  ];
  const listed = (steps: Step | Step[] = []): Step[] =>
    [steps]
      .flat()
      .flatMap((step): Step[] => (step === "test" && testCommands[0] ? [{ command: testCommands }, step] : [step]));
  return declared
    .filter((rule) => rule !== false)
    .map(({ before, require, since, action, mustPass, message }) => ({
      key: JSON.stringify([require, since, mustPass]),
      before: listed(before),
      require: listed(require),
      since: listed(since),
      action,
      mustPass,
      message,
    }));
}

const CHANGING_TOOLS = [...EDIT_TOOLS, "NotebookEdit", "Bash"];
export const SEARCH_TOOLS = ["Grep", "Glob", "LSP", "mcp__*search*", "mcp__*find_*"];

const TOOLS: Record<NamedStep | "command" | "read", readonly string[]> = {
  search: [...SEARCH_TOOLS, "Bash"],
  create: CHANGING_TOOLS,
  edit: CHANGING_TOOLS,
  read: ["Read", "Bash"],
  command: ["Bash"],
  test: ["Bash"],
  commit: ["Bash"],
  stop: [],
  prompt: [],
};

/** The tools by which these steps can be taken, so that calls to all others cost nothing. */
export function toolsFor(steps: readonly Step[]): string[] {
  const tools = steps.flatMap((step) => {
    if (typeof step === "string") return TOOLS[step];
    const kinds = (["command", "read", "edit", "create"] as const).filter((kind) => step[kind]);
    return [step.tool ?? [], ...kinds.map((kind) => TOOLS[kind])].flat();
  });
  return [...new Set(tools)];
}

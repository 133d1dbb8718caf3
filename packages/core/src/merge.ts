import type { MergedAnswer } from "@capsule-hooks/protocol/internal";
import type { Answer, HookRequest } from "@capsule-hooks/sdk";
import type { Dispatched } from "./dispatch.ts";
import type { HandlerRun } from "./handlers.ts";
import { cutTo, sentence } from "./text.ts";

/** Where a guard that fails blocks. On any other event that would lock the user out, or loop. */
const GUARDED_EVENTS = new Set(["PreToolUse", "PreSkillShellCommand", "PermissionRequest", "PostToolUse"]);

export const blocksByFailing = ({ failure, guard, request }: HandlerRun): boolean =>
  failure !== undefined && guard && GUARDED_EVENTS.has(request.hookEventName);

const noAnswer = (): MergedAnswer => ({
  decision: undefined,
  context: undefined,
  notice: undefined,
  halt: undefined,
  input: undefined,
  output: undefined,
  fields: {},
});

const isSilent = ({ answers, failure }: HandlerRun): boolean => answers.length === 0 && failure === undefined;

/** Merges what the plugins said into one answer. The rules are tabled in docs/architecture.md. */
export function merge(
  original: HookRequest,
  { request, runs, isSlashCommand }: Dispatched,
  textLimit: number,
): MergedAnswer {
  if (!isSlashCommand && runs.every(isSilent)) return noAnswer();
  const said = (kind: Answer["kind"], from: HandlerRun[] = runs): string[] =>
    from.flatMap((run) =>
      answersOf(run)
        .filter((answer) => answer.kind === kind)
        .map((answer) => wordsOf(answer, isSlashCommand ? undefined : run.plugin))
        .filter(Boolean),
    );
  // A permission is for the input that the plugin saw, and for no other.
  const upToDate = runs.filter((run) => hasSameInput(run.answers.reduce(withAnswer, run.request), request));
  // A slash command that fails must still not go to the model as a prompt.
  const failed = isSlashCommand ? runs.flatMap(({ failure }) => (failure ? `The command failed: ${failure}` : [])) : [];
  const decisions = [
    { kind: "block", reasons: [...said("block"), ...failed] },
    { kind: "ask", reasons: said("ask") },
    { kind: "grant", reasons: said("grant", upToDate) },
  ] as const;
  const decision = decisions.find(({ reasons }) => reasons.length > 0);
  const fields = runs.flatMap(answersOf).flatMap((answer) => (answer.kind === "fields" ? [answer.fields] : []));
  const join = (texts: readonly string[], separator: string): string | undefined =>
    joinWithinBudget(texts, separator, textLimit);
  const isReplaced = request !== original;
  return {
    decision: decision && { kind: decision.kind, reason: join([...new Set(decision.reasons)], "\n") ?? "" },
    context: join(said("context"), "\n\n"),
    notice: join(said("notice"), "\n"),
    halt: join(said("halt"), "\n"),
    input:
      isReplaced && request.hookEventName !== "PostToolUse" && "toolInput" in request ? request.toolInput : undefined,
    output: isReplaced && request.hookEventName === "PostToolUse" ? request.toolResponse : undefined,
    fields: Object.assign(isSlashCommand ? { suppressOriginalPrompt: true } : {}, ...fields),
  };
}

export const takesInput = (request: HookRequest): request is HookRequest<"PreToolUse" | "PreSkillShellCommand"> =>
  request.hookEventName === "PreToolUse" || request.hookEventName === "PreSkillShellCommand";

export function withAnswer(request: HookRequest, answer: Answer): HookRequest {
  if (answer.kind === "input" && takesInput(request)) return { ...request, toolInput: answer.input };
  if (answer.kind === "output" && request.hookEventName === "PostToolUse")
    return { ...request, toolResponse: answer.output };
  return request;
}

/** Whether the input that will run is the one that a handler saw, or its own replacement. */
export function hasSameInput(left: HookRequest | undefined, final: HookRequest): boolean {
  if (!left || left === final || !takesInput(left) || !takesInput(final)) return true;
  return JSON.stringify(left.toolInput) === JSON.stringify(final.toolInput);
}

function answersOf(run: HandlerRun): Answer[] {
  const { failure, request } = run;
  if (failure === undefined) return run.answers;
  if (!blocksByFailing(run)) return [];
  const outcome = request.hookEventName === "PostToolUse" ? "The result is unchecked." : "The call is blocked.";
  const fix =
    'Try once more; if it fails again, ask the user to run "ch doctor", and to fix this guard or turn it off.';
  return [{ kind: "block", reason: `This guard failed: ${sentence(failure)} ${outcome} ${fix}` }];
}

function wordsOf(answer: Answer, plugin: string | undefined): string {
  if (answer.kind === "context") return answer.text;
  const words = "reason" in answer ? answer.reason || "No reason was given." : "text" in answer ? answer.text : "";
  return plugin && words ? `[${plugin}] ${words}` : words;
}

/** Short texts stay whole, and long ones share what is left equally. */
function joinWithinBudget(texts: readonly string[], separator: string, budget: number): string | undefined {
  if (texts.length === 0) return undefined;
  let left = budget - separator.length * (texts.length - 1);
  let share = left;
  const lengths = texts.map((text) => text.length).sort((a, b) => a - b);
  for (const [index, length] of lengths.entries()) {
    share = Math.floor(left / (lengths.length - index));
    if (length > share) break;
    left -= length;
  }
  return cutTo(texts.map((text) => cutTo(text, share)).join(separator), budget);
}

import { isOpen, type Session } from "@capsule-hooks/memory/sessions";
import type { Context } from "@capsule-hooks/sdk";

const SURVEY =
  /\b(explore|investigate|audit|find (all|every)|(across|throughout) the (whole )?(code ?base|repo|project)|how does .{3,60} work)/i;
const STEP = /^\s*(\d+[.)]|[-*]) |\b(then|after that|afterwards|finally)\b/gim;
const MANY_STEPS = 3;

export function hintFor(prompt: string, session: Session, { session: { state } }: Context): string | undefined {
  const start = prompt.slice(0, 4000);
  if (SURVEY.test(start) && state.once("hint-subagent")) {
    return "Hint: a subagent would suit this search, and keep its reading out of your context.";
  }
  const hasSteps = (start.match(STEP)?.length ?? 0) >= MANY_STEPS;
  if (hasSteps && !session.tasks.some(isOpen) && state.once("hint-tasks")) {
    return "Hint: this has several steps, so a task list would suit it.";
  }
  return undefined;
}

import { type Answer, addContext, block, type Context, type HookRequest, tellUser } from "@capsule-hooks/sdk";
import { type Call, type Deed, deedsOf } from "./deeds.ts";
import type { Rule } from "./rules.ts";
import { isAnyOf } from "./steps.ts";
import { missingStep, phraseOf } from "./wording.ts";

/** Where the session stands with a rule's required step. Each deed replaces it whole, so its size never grows. */
interface Standing {
  status: "due" | "failed" | "done";
  /** What made it due: "edited src/a.ts". */
  cause?: string;
  /** What became of the last try to stop without it: Claude was sent back, or the user was told. */
  stop?: "refused" | "reported";
}

const standingOf = (rule: Rule, ctx: Context): Standing =>
  ctx.session.sharedState.get<Standing>(rule.key) ?? { status: rule.since.length > 0 ? "done" : "due" };

function after(deed: Deed, standing: Standing, rule: Rule, failed = false): Standing {
  if (isAnyOf(deed, rule.require)) {
    if (!failed || !rule.mustPass) return { status: "done" };
    // With nothing owed, a failure is no reason to hold Claude up: it may only have been asked what fails.
    return standing.status === "done" ? standing : { ...standing, status: "failed" };
  }
  return isAnyOf(deed, rule.since) ? { status: "due", cause: phraseOf(deed, "past") } : standing;
}

export function record(rules: readonly Rule[], deeds: readonly Deed[], failed: boolean, ctx: Context): void {
  for (const rule of new Map(rules.map((each) => [each.key, each])).values()) {
    const standing = standingOf(rule, ctx);
    const next = deeds.reduce((current, deed) => after(deed, current, rule, failed), standing);
    if (JSON.stringify(next) !== JSON.stringify(standing)) ctx.session.sharedState.set(rule.key, next);
  }
}

export function recordCall(rules: readonly Rule[], call: Call & { isInterrupt?: boolean }, ctx: Context): void {
  const deeds = deedsOf(call, ctx).filter(({ kind }) => !call.isInterrupt || kind !== "command");
  record(rules, deeds, call.hookEventName === "PostToolUseFailure", ctx);
}

export function judgeCall(rules: readonly Rule[], call: Call, ctx: Context): (Answer | undefined)[] {
  const deeds = deedsOf(call, ctx);
  return rules.map((rule) => {
    if (!deeds.some((deed) => isAnyOf(deed, rule.before))) return undefined;
    // A line such as `npm test && git commit` takes the missing step itself.
    let standing = standingOf(rule, ctx);
    for (const deed of deeds) {
      // No rule may forbid its own remedy, as "before any Bash, run the setup" would.
      const isRemedy = (deed.kind === "tool" ? deeds : [deed]).some((part) => isAnyOf(part, rule.require));
      const isBroken = standing.status !== "done" && isAnyOf(deed, rule.before) && !isRemedy;
      if (isBroken && !canRecord(ctx)) return undefined;
      if (isBroken && rule.action === "block") return block(complaint(rule, deed, standing));
      if (isBroken) return addContext(`${complaint(rule, deed, standing)} This call was let through; do it now.`);
      standing = after(deed, standing, rule);
    }
    return undefined;
  });
}

/** On a full or read-only disk the missing step would never be noted, and a block would never lift. */
function canRecord({ session: { sharedState }, log }: Context): boolean {
  const now = Date.now();
  sharedState.set("probe", now);
  if ((sharedState.get<number>("probe") ?? 0) >= now) return true;
  log.warn("Its rules are not enforced, since .claude/ch cannot be written. Free some space, or mend its permissions.");
  return false;
}

/** Sends Claude back at most once for a missing step, and never twice in a row, so that no rule can loop. */
export function judgeStop(rules: readonly Rule[], event: HookRequest<"Stop">, ctx: Context): Answer[] {
  const broken = rules
    .filter((rule) => rule.before.includes("stop") && !isWaiting(event))
    .map((rule) => ({ rule, standing: standingOf(rule, ctx) }))
    .filter(({ standing }) => standing.status !== "done" && standing.stop !== "reported");
  return broken.map(({ rule, standing }) => {
    const sendsBack = rule.action === "block" && !event.stopHookActive && !standing.stop;
    ctx.session.sharedState.set(rule.key, { ...standing, stop: sendsBack ? "refused" : "reported" });
    if (sendsBack) return block(complaint(rule, { kind: "stop" }, standing));
    const outcome = standing.status === "failed" ? "Its last try failed" : "It did not";
    return tellUser(`Claude was to ${missingStep(rule)} before it stopped. ${outcome}.`);
  });
}

/** Claude also stops to wait for a subagent, whose work is not over. A running server is no such thing. */
const isWaiting = ({ backgroundTasks = [] }: HookRequest<"Stop">): boolean =>
  backgroundTasks.some(({ type = "", status }) => /agent|workflow/.test(type) && status !== "completed");

function complaint(rule: Rule, deed: Deed, { status, cause }: Standing): string {
  const state =
    status === "failed"
      ? "The command in which you last did so failed, and it has to pass."
      : `You have not done so ${cause ? `since you ${cause}` : "in this session"}.`;
  return [`Before you ${phraseOf(deed, "present")}, ${missingStep(rule)}.`, state, rule.message ?? []].flat().join(" ");
}

import {
  type Answer,
  addContext,
  askUser,
  block,
  type EventName,
  endTurn,
  grantPermission,
  type Logger,
  replaceInput,
  replaceOutput,
  setEventFields,
  tellUser,
} from "@capsule-hooks/sdk";
import { redact } from "@capsule-hooks/secrets/redact";
import type { Outcome } from "./process.ts";
import { type Reply, readReply } from "./reply.ts";
import type { Script } from "./scripts.ts";

const PLAIN_OUTPUT_IS_CONTEXT: readonly EventName[] = [
  "SessionStart",
  "UserPromptSubmit",
  "UserPromptExpansion",
  "PostModelSwitch",
];

/** To block these is to keep Claude working, which a broken script would do for ever. */
const NEVER_BLOCKED_BY_FAILURE: readonly EventName[] = ["Stop", "SubagentStop", "TaskCompleted", "TeammateIdle"];

const [NAME_LENGTH, DETAIL_LENGTH] = [100, 500];

/** Turns what a script did into the answers that the client would have taken from it. */
export function answersOf(script: Script, outcome: Outcome, event: EventName, log: Logger): Answer[] {
  const name = `The ${event} hook "${redact(script.command).slice(0, NAME_LENGTH)}"`;
  const stderr = outcome.stderr.trim();
  const { reply, plain, fault } = outcome.failure ? {} : readReply(outcome.stdout, event);
  const answers = reply ? answersIn(reply, event, name) : [];
  log.note(`${name} ${outcome.failure ?? `exited with ${outcome.exitCode}`}.`);

  if (outcome.exitCode === 2 && event === "PermissionRequest") {
    if (!reply) log.warn(`${name} exited with 2, which denies nothing on this event. Have it print a JSON decision.`);
    return answers;
  }
  if (outcome.exitCode === 2) {
    const isExplained = answers.some(({ kind }) => kind === "block");
    return isExplained ? answers : [...answers, block(stderr || `${name} refused this, and printed no reason.`)];
  }

  const failure = outcome.failure ?? fault ?? (outcome.exitCode === 0 ? undefined : `exited with ${outcome.exitCode}`);
  if (!failure) return plain && PLAIN_OUTPUT_IS_CONTEXT.includes(event) ? [addContext(plain)] : answers;
  const report = `${name} ${failure}${stderr ? `: ${redact(stderr.slice(-DETAIL_LENGTH * 20)).slice(-DETAIL_LENGTH)}` : "."}`;
  if (script.onFailure === "block" && !NEVER_BLOCKED_BY_FAILURE.includes(event))
    return [...answers, block(`${report}\nIt is set to block when it fails. Ask the user to mend it.`)];
  return reply ? answers : [tellUser(`${report}\nMend the script, or its entry in the "command" plugin's hooks.`)];
}

function answersIn(reply: Reply, event: EventName, name: string): Answer[] {
  const {
    hookEventName: _,
    additionalContext,
    permissionDecision,
    permissionDecisionReason,
    updatedInput,
    updatedToolOutput,
    decision,
    ...fields
  } = reply.hookSpecificOutput ?? ({} as NonNullable<Reply["hookSpecificOutput"]>);
  const verdict = reply.decision === "block" ? "deny" : (permissionDecision ?? decision?.behavior ?? reply.decision);
  const reason = permissionDecisionReason || decision?.message || reply.reason;
  // "approve" is the old spelling of "allow", and counts only where that once did.
  const grants = verdict === "allow" || (verdict === "approve" && event === "PreToolUse");
  // On PermissionRequest the input cannot be replaced, and a permission for another input is none for this one.
  const asks = verdict === "ask" || verdict === "defer" || (grants && decision?.updatedInput !== undefined);

  const answers = [
    // The input is replaced first, so that a permission is for the input that will run.
    updatedInput && replaceInput(updatedInput),
    updatedToolOutput !== undefined && replaceOutput(updatedToolOutput),
    verdict === "deny" && block(reason || `${name} refused this, and printed no reason.`),
    asks && askUser(reason || `${name} asks you to confirm this.`),
    grants && !asks && grantPermission(reason || `${name} allows this.`),
    additionalContext && addContext(additionalContext),
    reply.systemMessage && tellUser(reply.systemMessage),
    (reply.continue === false || decision?.interrupt) && endTurn(reply.stopReason || `${name} ended the turn.`),
    Object.keys(fields).length > 0 && setEventFields(fields),
  ];
  return answers.filter((answer) => typeof answer === "object");
}

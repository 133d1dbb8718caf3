import type { EventName } from "@capsule-hooks/sdk";
import * as z from "zod/mini";

const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const fields = z.optional(z.record(z.string(), z.unknown()));

const schema = z.object({
  continue: flag,
  stopReason: text,
  decision: z.optional(z.enum(["approve", "block"])),
  reason: text,
  systemMessage: text,
  hookSpecificOutput: z.optional(
    z.looseObject({
      hookEventName: z.string(),
      additionalContext: text,
      permissionDecision: z.optional(z.enum(["allow", "deny", "ask", "defer"])),
      permissionDecisionReason: text,
      updatedInput: fields,
      decision: z.optional(z.looseObject({ behavior: z.enum(["allow", "deny"]), message: text, interrupt: flag })),
    }),
  ),
});

/** The JSON that a hook script may print. */
export type Reply = z.output<typeof schema>;

/** Reads a script's output as the client does: it is JSON only if it is in braces, and must then be valid. */
export function readReply(stdout: string, event: EventName): { reply?: Reply; plain?: string; fault?: string } {
  const output = stdout.trim();
  if (!output.startsWith("{") || !output.endsWith("}")) return { plain: output };
  let json: unknown;
  try {
    json = JSON.parse(output);
  } catch {
    return { fault: "printed JSON that does not parse" };
  }
  const { data: reply, error } = schema.safeParse(json);
  if (!reply) return { fault: `printed JSON whose "${error.issues[0]?.path.join(".")}" is missing or not valid` };
  const named = reply.hookSpecificOutput?.hookEventName ?? event;
  return named === event ? { reply } : { fault: `printed JSON for ${named}, and not for ${event}` };
}

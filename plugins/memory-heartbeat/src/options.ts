import * as z from "zod/mini";

const count = (value: number, description: string): z.ZodMiniDefault<z.ZodMiniInt> =>
  z._default(z.int().check(z.gte(0)), value).check(z.describe(description));
const list = (description: string): z.ZodMiniDefault<z.ZodMiniArray<z.ZodMiniString<string>>> =>
  z._default(z.array(z.string()), []).check(z.describe(description));

export const options = z.strictObject({
  prompts: count(15, "Remind Claude after this many prompts, or never if it is 0."),
  toolCalls: count(100, "Remind Claude after this many tool calls, or never if it is 0."),
  contextPercent: z
    ._default(z.number().check(z.gte(0), z.lte(100)), 75)
    .check(z.describe("Remind Claude once when its context is this full, or never if it is 0.")),
  rules: list("Sentences to resend with each reminder, and after a compaction."),
  files: list("Files to resend with each reminder and after a compaction, from the project's root."),
});

export type Options = z.output<typeof options>;

import * as z from "zod/mini";

const text = z.optional(z.string());

export const retrievalInput = z.object({ key: z.string(), lines: text, chars: text, grep: text });

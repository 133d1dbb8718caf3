import { CATEGORIES, type Category } from "@capsule-hooks/memory";
import * as z from "zod/mini";

export const recallInput = z.object({ query: z.string(), limit: z.optional(z.number()) });

export const rememberInput = z.object({
  category: z.enum(Object.keys(CATEGORIES) as Category[]),
  text: z.string(),
  files: z.optional(z.array(z.string())),
});

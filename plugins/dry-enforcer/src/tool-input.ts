import * as z from "zod/mini";

export const searchInput = z.object({ query: z.string() });

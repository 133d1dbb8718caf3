/** Whether a tool's name is, or starts with, the given one. A final `*` is allowed, as in the client's own settings. */
export const namesTool = (pattern: string, tool: string): boolean =>
  tool.toLowerCase().startsWith(pattern.replace(/\*$/, "").toLowerCase());

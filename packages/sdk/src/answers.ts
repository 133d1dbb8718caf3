/** What a handler has to say. Make one with a verb: `block`, `askUser`, `addContext` and so on. */
export type Answer =
  | { kind: "block" | "ask" | "grant" | "halt"; reason: string }
  | { kind: "context" | "notice"; text: string }
  | { kind: "input"; input: Record<string, unknown> }
  | { kind: "output"; output: unknown }
  | { kind: "fields"; fields: Record<string, unknown> };

/** Stops the action. Claude reads the reason, so say why, and what to do instead. On Stop, it continues the turn. */
export const block = (reason: string): Answer => ({ kind: "block", reason });

/** Has the user confirm the tool call, even one that their permissions allow. */
export const askUser = (reason: string): Answer => ({ kind: "ask", reason });

/** Skips the user's permission prompt. Having no objection is not this: for that, return nothing. */
export const grantPermission = (reason: string): Answer => ({ kind: "grant", reason });

/** Ends Claude's turn altogether, and shows the user the reason. */
export const endTurn = (reason: string): Answer => ({ kind: "halt", reason });

/** Adds text to Claude's context. On Stop, it continues the turn. */
export const addContext = (text: string): Answer => ({ kind: "context", text });

/** Shows the user a message that Claude does not see. */
export const tellUser = (text: string): Answer => ({ kind: "notice", text });

/** On PreToolUse, replaces the tool's whole input. Guards judge the result. */
export const replaceInput = (input: Record<string, unknown>): Answer => ({ kind: "input", input });

/** On PostToolUse, replaces what Claude sees. The client ignores it unless it has the shape of `toolResponse`. */
export const replaceOutput = (output: unknown): Answer => ({ kind: "output", output });

/** Sets keys of the event's `hookSpecificOutput` that no other verb covers, such as `sessionTitle`. */
export const setEventFields = (fields: Record<string, unknown>): Answer => ({ kind: "fields", fields });

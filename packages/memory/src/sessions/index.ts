// This entry loads neither SQLite nor TOON, so that a plugin can afford it on every tool call.

export * from "../deprecated.ts";
export { mayHaveNotes, mayHaveNotesAbout, notesRevision } from "../store.ts";
export { clean, formatSpan } from "../text.ts";
export { isFromUser } from "./events.ts";
export {
  checkpoint,
  currentSessionId,
  lastSession,
  listSessions,
  pruneSessions,
  readSession,
  readWholeSession,
} from "./log.ts";
export { record, tryRecord } from "./record.ts";
export {
  type FileUse,
  hasWork,
  isOpen,
  type Session,
  type SessionEvent,
  type SubagentResult,
  type Task,
} from "./session.ts";
export { markTold, toldKey, toldKeys, untold } from "./told.ts";
export { MAX_SUMMARY_LENGTH, MAX_TASK_LENGTH, subagentResultOf } from "./work.ts";

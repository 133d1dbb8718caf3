// Like `./sessions`, this entry loads neither SQLite nor TOON.

export { isViewed } from "./sessions/events.ts";
export { CHECKPOINT_FILES, removeLog, runningSessionIds, viewSession, wholeSessionId } from "./sessions/log.ts";
export { closeTask, listOpenTasks, type OpenTask, taskIdOf } from "./sessions/open-tasks.ts";
export { recordSessions } from "./sessions/recorder.ts";
export { latestFiles } from "./sessions/session.ts";
export { OFFERS_NOTES, UPDATES_NOTES } from "./sessions/told.ts";
export {
  DISCOVERY_COMMAND,
  documentName,
  hasDatabase,
  hasHistory,
  mayHaveHistoryAbout,
  type ProjectStore,
  UNTRUSTED_VARIABLE,
} from "./store.ts";
export { cleanLines } from "./text.ts";

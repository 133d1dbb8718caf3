// Past sessions, searchable. A hook bundles only the parts that it names.
export { titleOfClient } from "@capsule-hooks/transcript/internal";
export { wipeRemovedNotes } from "../notes/notebook.ts";
export { hasSubject, queryTerms } from "../search/query.ts";
export { errorTextOf } from "./errors.ts";
export { quoteOfFix } from "./fixes.ts";
export { readForgotten } from "./forgotten.ts";
export { catchUp, type Indexed, indexTranscript, indexTurns } from "./indexer.ts";
export { PASSAGE_KINDS, type Passage, type SessionSource, type StoredExchange, type TouchedFile } from "./passage.ts";
export { excerptOf, formatDay, presentQuotes, quoteLine } from "./present.ts";
export { type Quote, quotesAboutFile, quotesForPrompt } from "./quotes.ts";
export {
  exchangeHolding,
  type HistoryFilter,
  type HistoryHit,
  latestHistory,
  searchHistory,
  sessionsNamed,
  type WholeExchange,
} from "./search.ts";
export { readHistory } from "./table.ts";
export { readNextTurn, type Turn } from "./turn.ts";
export { type HistoryWriter, openHistory } from "./writer.ts";

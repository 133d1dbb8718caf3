import type { Opinion } from "../dispatch.ts";
import { blocksByFailing } from "../merge.ts";
import { CappedLog } from "./capped-log.ts";

/** What one plugin did on one call. Sizes are in characters, and a key that would be zero is left out. */
export interface LedgerItem {
  name: string;
  ms: number;
  blocks?: number;
  /** Context and reasons that Claude was sent. */
  added?: number;
  /** By which it shortened a tool's output. */
  saved?: number;
  /** Fetched by Claude through the plugin's commands and tools. */
  fetched?: number;
}

/** One call. It holds none of the user's text. */
export interface LedgerEntry {
  /** Milliseconds since the epoch. */
  at: number;
  /** An event's name, `command` or `tool`. */
  event: string;
  plugins: LedgerItem[];
}

const MAX_BYTES = 16 * 1024 * 1024;

export const ledgerLog = (stateDir: string): CappedLog<LedgerEntry> => new CappedLog(stateDir, "ledger", MAX_BYTES);

export function ledgerItems(opinions: Opinion[], isSlashCommand: boolean): LedgerItem[] {
  const items = new Map<string, Required<LedgerItem>>();
  for (const opinion of opinions) {
    const item = items.get(opinion.plugin) ?? {
      name: opinion.plugin,
      ms: 0,
      blocks: 0,
      added: 0,
      saved: 0,
      fetched: 0,
    };
    items.set(item.name, item);
    item.ms = Math.round((item.ms + opinion.ms) * 100) / 100;
    item.fetched += opinion.remarks?.sentCharacters ?? 0;
    if (blocksByFailing(opinion)) item.blocks = 1;
    for (const answer of isSlashCommand ? [] : opinion.answers) {
      if (answer.kind === "block") item.blocks = 1;
      if (answer.kind === "block") item.added += answer.reason.length;
      if (answer.kind === "context") item.added += answer.text.length;
      if (answer.kind === "output" && opinion.request.hookEventName === "PostToolUse")
        item.saved += shownLength(opinion.request.toolResponse) - shownLength(answer.output);
    }
  }
  return [...items.values()].map(({ name, ms, ...counts }) => ({
    name,
    ms,
    ...Object.fromEntries(Object.entries(counts).filter(([, count]) => count !== 0)),
  }));
}

/** Of an output that the client saved to a file, Claude would have seen only a preview. */
const PREVIEW_LENGTH = 2000;

export function shownLength(output: unknown): number {
  if (typeof output === "string") return output.length;
  if (typeof output !== "object" || output === null) return 0;
  const length = Object.values(output).reduce((sum: number, inner) => sum + shownLength(inner), 0);
  return "persistedOutputPath" in output && output.persistedOutputPath ? Math.min(length, PREVIEW_LENGTH) : length;
}

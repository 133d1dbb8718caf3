import { setImmediate } from "node:timers/promises";
import { readForgotten } from "../history/forgotten.ts";
import type { Passage, SessionSource, StoredExchange, TouchedFile } from "../history/passage.ts";
import { exchangeOf, keysOfSession, openDatabase } from "../history/schema.ts";
import { openHistory } from "../history/writer.ts";
import { hasHistory, type ProjectStore } from "../store.ts";

export interface HistoryData {
  sessions: (SessionSource & { exchanges: StoredExchange[] })[];
  /** The ids of forgotten passages and sessions. */
  forgotten: string[];
}

export async function historyData(project: ProjectStore): Promise<HistoryData> {
  if (!hasHistory(project)) return { sessions: [], forgotten: readForgotten(project) };
  const db = await openDatabase(project);
  const exchangesOf = (seq: number): StoredExchange[] => {
    const [first, last] = keysOfSession(seq);
    const exchanges = new Map<number, StoredExchange>();
    const passages = "SELECT key, id, kind, text, at FROM passages WHERE key BETWEEN ? AND ? ORDER BY key";
    for (const { key, ...passage } of db.all<Passage & { key: number }>(passages, first, last)) {
      const exchange = exchanges.get(exchangeOf(key)) ?? { passages: [], files: [] };
      exchange.passages.push(passage);
      exchanges.set(exchangeOf(key), exchange);
    }
    const files = "SELECT exchange, path, role, hash FROM files WHERE exchange BETWEEN ? AND ?";
    for (const { exchange, ...file } of db.all<TouchedFile & { exchange: number }>(
      files,
      exchangeOf(first),
      exchangeOf(last),
    ))
      exchanges.get(exchange)?.files.push(file);
    return [...exchanges.values()];
  };
  const sessions = db.all<SessionSource & { seq: number }>(
    "SELECT seq, id AS sessionId, client FROM sessions WHERE passages > 0 ORDER BY seq",
  );
  return {
    sessions: sessions.map(({ seq, ...source }) => ({ ...source, exchanges: exchangesOf(seq) })),
    forgotten: readForgotten(project),
  };
}

/** Gives how many passages were new. Their text must be redacted already. */
export async function addHistory(project: ProjectStore, { sessions, forgotten }: HistoryData): Promise<number> {
  if (sessions.length + forgotten.length === 0) return 0;
  const history = await openHistory(project);
  let added = 0;
  for (const { exchanges, ...source } of sessions) {
    added += history.add(source, exchanges);
    await setImmediate();
  }
  history.keepOut(forgotten);
  history.wipe();
  return added;
}

// Brings history up to date with the transcripts.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { orNothing, stampOf, statsOf } from "@capsule-hooks/files/internal";
import type { Context } from "@capsule-hooks/sdk";
import { movesOf } from "@capsule-hooks/store/internal";
import { type ExchangeSource, parentsFirst, projectSources, readerOf } from "@capsule-hooks/transcript/internal";
import { markedTest, snapshot } from "../notes/files.ts";
import { hasHistory, type ProjectStore } from "../store.ts";
import { bookmarkAt, isReadToEnd, resumeAt } from "./bookmark.ts";
import { Digester, exchangesFrom, type Snapshot } from "./digest.ts";
import type { StoredExchange, TouchedFile } from "./passage.ts";
import type { Stretch, Turn } from "./turn.ts";
import { type HistoryWriter, openHistory } from "./writer.ts";

/** So many passages are held in memory, and written under one short lock. */
const BATCH_PASSAGES = 3000;

export interface Indexing {
  maxBytes: number;
  /** The time at which to stop. The rest is read by a later run. */
  until?: number;
  signal?: AbortSignal;
  progress?(done: number, total: number): void;
}

export interface Indexed {
  /** How many sessions had something new. */
  sessions: number;
  isComplete: boolean;
}

/** Reads what is new in all of the project's transcripts, but for one session's. With none, it creates nothing. */
export async function catchUp(
  project: ProjectStore & Pick<Context, "claudeDir" | "env">,
  indexing: Indexing & { exceptSession?: string },
): Promise<Indexed> {
  const bookmarks = hasHistory(project) ? (await openHistory(project)).bookmarks() : undefined;
  // The client leaves a renamed project's transcripts under the path that it had.
  const formerRoots = movesOf(project.store).flatMap(({ from }) => (existsSync(from) ? [] : from));
  const { claudeDir, env } = project;
  const sources = [...new Set(formerRoots), project.projectRoot].flatMap((projectRoot) =>
    projectSources({ projectRoot, claudeDir, env }, (file) => !isReadToEnd(file, bookmarks?.get(file.path))),
  );
  const others = sources.filter(({ sessionId }) => sessionId !== indexing.exceptSession);
  return indexSources(project, others, indexing);
}

/** Reads what is new in the transcript of a session that is running in this project. Gives an empty turn at its end. */
export async function indexTranscript(
  project: ProjectStore,
  path: string,
  indexing: Indexing,
): Promise<Turn | undefined> {
  const { projectRoot } = project;
  const source = readerOf(path).exchanges(path, projectRoot);
  await indexSources(project, [source], indexing);
  const end = (await openHistory(project)).bookmarkOf(path);
  const { client, sessionId } = source;
  return end && { client, sessionId, path, projectRoot, start: end.offset, end, exchanges: [] };
}

/** Adds turns that were read earlier. Those of one session must be in their order. */
export async function indexTurns(project: ProjectStore, turns: readonly Turn[], maxBytes: number): Promise<void> {
  if (turns.length === 0) return;
  const snapshotOf = await snapshotter(project);
  const hashed = turns.map(({ exchanges, projectRoot, ...turn }) => {
    // Only a file that has not changed since can show what the turn left.
    const withHash = (file: TouchedFile): TouchedFile =>
      file.stamp && file.stamp === stampOf(resolve(projectRoot, file.path))
        ? { ...file, ...snapshotOf(projectRoot, file.path) }
        : file;
    return { ...turn, exchanges: exchanges.map(({ passages, files }) => ({ passages, files: files.map(withHash) })) };
  });
  addStretches(await openHistory(project), hashed, maxBytes);
}

async function indexSources(project: ProjectStore, sources: ExchangeSource[], indexing: Indexing): Promise<Indexed> {
  if (sources.length === 0) return { sessions: 0, isComplete: true };
  const { maxBytes, until = Number.POSITIVE_INFINITY, signal, progress } = indexing;
  const history = await openHistory(project);
  const digester = new Digester(project.projectRoot, await snapshotter(project));
  const grown = new Set<string>();
  let batch: { source: ExchangeSource; exchanges: StoredExchange[]; start: number; end: number }[] = [];
  let held = 0;
  let isComplete = true;
  const write = (): void => {
    const stretches = batch.map(({ source, end, ...rest }) => ({
      ...source,
      ...rest,
      end: bookmarkAt(source.path, end),
    }));
    const added = addStretches(history, stretches, maxBytes);
    for (const sessionId of added.grown) grown.add(sessionId);
    isComplete &&= added.isComplete;
    [batch, held] = [[], 0];
  };

  for (const [done, source] of sources.entries()) {
    progress?.(done, sources.length);
    let start = resumeAt(source.path, history.bookmarkOf(source.path));
    for (const { steps, root, end } of exchangesFrom(source, start)) {
      const exchange = await digester.digest(steps, root);
      const last = batch.at(-1);
      if (last?.source === source) Object.assign(last, { end }).exchanges.push(exchange);
      else batch.push({ source, exchanges: [exchange], start, end });
      start = end;
      held += exchange.passages.length + 1;
      const mustStop = signal?.aborted || Date.now() > until;
      if (held < BATCH_PASSAGES && !mustStop) continue;
      write();
      if (mustStop) return { sessions: grown.size, isComplete: false };
      // A resident host has hooks to answer meanwhile.
      await setImmediate();
    }
  }
  if (batch.length > 0) write();
  return { sessions: grown.size, isComplete };
}

async function snapshotter(project: ProjectStore): Promise<Snapshot> {
  const isMarked = await markedTest(project);
  return (root, path) => snapshot(root, path, isMarked(path));
}

function addStretches(
  history: HistoryWriter,
  stretches: readonly Stretch[],
  maxBytes: number,
): { grown: string[]; isComplete: boolean } {
  const grown: string[] = [];
  let isComplete = true;
  history.transaction(() => {
    for (const { client, sessionId, path, exchanges, start, end } of stretches) {
      // What came before is missing, as when the index was found damaged and started anew. It is all read again.
      if (start > (history.bookmarkOf(path)?.offset ?? 0)) {
        isComplete = false;
        continue;
      }
      const isRepeatedBy = (other: string): boolean => comesFirst(path, other);
      if (history.add({ client, sessionId, path, isRepeatedBy }, exchanges) > 0) grown.push(sessionId);
      history.setBookmark(path, end);
    }
  });
  history.wipe();
  history.shrinkTo(maxBytes);
  return { grown, isComplete };
}

/** Of two transcripts that share records. One that the client has deleted was the older. */
function comesFirst(path: string, other: string): boolean {
  const files = [other, path].flatMap((each) => {
    const stats = statsOf(each);
    return stats ? { path: each, bytes: stats.size, createdAt: stats.birthtimeMs || stats.mtimeMs } : [];
  });
  return files.length === 2 && orNothing(() => parentsFirst(files))?.[0]?.path === path;
}

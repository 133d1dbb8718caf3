// Brings history up to date with the transcripts.
import { existsSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { orNothing, statsOf } from "@capsule-hooks/files/internal";
import type { Context } from "@capsule-hooks/sdk";
import { movesOf } from "@capsule-hooks/store/internal";
import {
  type Exchange,
  type ExchangeSource,
  parentsFirst,
  projectSources,
  readerOf,
} from "@capsule-hooks/transcript/internal";
import { markedTest } from "../notes/files.ts";
import { hasHistory, type ProjectStore } from "../store.ts";
import { bookmarkAt, isReadToEnd, resumeAt } from "./bookmark.ts";
import { Digester } from "./digest.ts";
import type { StoredExchange } from "./passage.ts";
import { openHistory } from "./writer.ts";

/** So many passages are held in memory, and written under one short lock. */
const BATCH_PASSAGES = 1500;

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

/** Reads what is new in the transcript of a session that is running in this project. */
export async function indexTranscript(project: ProjectStore, path: string, indexing: Indexing): Promise<void> {
  await indexSources(project, [readerOf(path).exchanges(path, project.projectRoot)], indexing);
}

interface Part {
  source: ExchangeSource;
  exchanges: StoredExchange[];
  start: number;
  end: number;
}

async function indexSources(project: ProjectStore, sources: ExchangeSource[], indexing: Indexing): Promise<Indexed> {
  if (sources.length === 0) return { sessions: 0, isComplete: true };
  const { maxBytes, until = Number.POSITIVE_INFINITY, signal, progress } = indexing;
  const history = await openHistory(project);
  const digester = new Digester(project.projectRoot, await markedTest(project));
  const grown = new Set<string>();
  let batch: Part[] = [];
  let held = 0;
  let isComplete = true;
  const write = (): void => {
    history.transaction(() => {
      for (const { source, exchanges, start, end } of batch) {
        const { path, sessionId } = source;
        // The index was found damaged and started anew, so what came before this part is missing from it.
        if (start > 0 && !history.bookmarkOf(path)) {
          isComplete = false;
          continue;
        }
        const isRepeatedBy = (other: string): boolean => comesFirst(path, other);
        if (history.add({ ...source, isRepeatedBy }, exchanges) > 0) grown.add(sessionId);
        history.setBookmark(path, bookmarkAt(path, end));
      }
    });
    history.wipe();
    history.shrinkTo(maxBytes);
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

/** Of two transcripts that share records. One that the client has deleted was the older. */
function comesFirst(path: string, other: string): boolean {
  const files = [other, path].flatMap((each) => {
    const stats = statsOf(each);
    return stats ? { path: each, bytes: stats.size, createdAt: stats.birthtimeMs || stats.mtimeMs } : [];
  });
  return files.length === 2 && orNothing(() => parentsFirst(files))?.[0]?.path === path;
}

/** A transcript that cannot be read is left for a later run. */
function* exchangesFrom(source: ExchangeSource, offset: number): Generator<Exchange> {
  try {
    yield* source.read(offset);
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
  }
}

import { closeSync, existsSync, openSync, readSync, rmSync } from "node:fs";
import { join } from "node:path";
import { appendTo, isRunning, namesIn, readJson, stampOf, statsOf, writeWhole } from "@capsule-hooks/files/internal";
import type { Context } from "@capsule-hooks/sdk";
import type { ProjectStore } from "../store.ts";
import { applyEvents, emptySession, hasWork, latestFiles, type Session, type SessionEvent } from "./session.ts";

/** The folder's name holds the format's version, so releases that differ never read each other's logs. */
const FOLDER = "memory/sessions-v1";
const RECENT = "recent";
const RECENT_BYTES = 8 * 1024;
const CHECKPOINT_BYTES = 2 * 1024;
const CHECKPOINT_SUBAGENTS = 30;
const LINE_FEED = 0x0a;
const CANDIDATES = 10;

/** `readSession` may leave out the files past this many. */
export const CHECKPOINT_FILES = 300;

interface Checkpoint {
  offset: number;
  session: Session;
}

const pathOf = (project: ProjectStore, name: string): string => project.store.path(`${FOLDER}/${name}`);
const logOf = (project: ProjectStore, id: string): string => pathOf(project, `${encodeURIComponent(id)}.jsonl`);
const checkpointOf = (project: ProjectStore, id: string): string => pathOf(project, `${encodeURIComponent(id)}.json`);

/** One append, which needs no lock. The leading line break closes a line that a full disk cut short. */
export function appendEvents(project: ProjectStore, id: string, events: readonly SessionEvent[]): void {
  const log = logOf(project, id);
  const isNew = !existsSync(log);
  if (isNew) project.store.directory(FOLDER);
  if (isNew || events.some(({ is }) => is === "start" || is === "stop" || is === "end")) {
    appendTo(pathOf(project, RECENT), `\n${JSON.stringify(id)}\n`);
  }
  appendTo(log, `\n${events.map((event) => JSON.stringify(event)).join("\n")}\n`);
}

/** The session with its latest few hundred files, in a time that does not grow with its length. */
export function readSession(project: ProjectStore, id: string): Session {
  return catchUp(project, id, readCheckpoint(project, id)).session;
}

interface View {
  key: string;
  /** How much of the log the saved checkpoint covers. */
  savedOffset: number;
  latest: Checkpoint;
}

let lastView: View | undefined;

function viewOf(project: ProjectStore, id: string): View {
  const log = logOf(project, id);
  const key = `${stampOf(log)} ${log}`;
  if (lastView?.key === key) return lastView;
  const saved = readCheckpoint(project, id);
  lastView = { key, savedOffset: saved.offset, latest: catchUp(project, id, saved) };
  return lastView;
}

/** As `readSession`, for the handlers of one request, which share the result while the log is the same. Do not change it. */
export const viewSession = (project: ProjectStore, id: string): Readonly<Session> => viewOf(project, id).latest.session;

/** The session with everything that it did. */
export function readWholeSession(project: ProjectStore, id: string): Session {
  return catchUp(project, id, { offset: 0, session: emptySession(id) }).session;
}

/** Saves the work of reading the log so far, once there is enough of it. */
export async function checkpoint(project: ProjectStore, id: string): Promise<void> {
  const view = viewOf(project, id);
  const { offset, session } = view.latest;
  if (offset - view.savedOffset < CHECKPOINT_BYTES) return;
  const files = latestFiles(session.files, CHECKPOINT_FILES);
  const subagents = session.subagents.slice(-CHECKPOINT_SUBAGENTS);
  writeWhole(checkpointOf(project, id), JSON.stringify({ offset, session: { ...session, files, subagents } }));
  view.savedOffset = offset;
}

/** The ids of the last hundred or so sessions, the most recently active first. */
function recentSessionIds(project: ProjectStore): string[] {
  const file = pathOf(project, RECENT);
  const tail = readFrom(file, Math.max(0, (statsOf(file)?.size ?? 0) - RECENT_BYTES));
  return [...new Set(parseLines<unknown>(tail).reverse())]
    .filter((id) => typeof id === "string")
    .map((id) => ({ id, at: statsOf(logOf(project, id))?.mtimeMs ?? 0 }))
    .filter(({ at }) => at > 0)
    .sort((a, b) => b.at - a.at)
    .map(({ id }) => id);
}

/** The last few sessions, the most recently active first. */
export function recentSessions(project: ProjectStore, exceptId?: string): Session[] {
  return recentSessionIds(project)
    .filter((id) => id !== exceptId)
    .slice(0, CANDIDATES)
    .map((id) => readSession(project, id));
}

/** The latest other session that was active since a time. One that still runs is no predecessor. */
export function lastSession(ctx: Context, ownId: string, since: number): Session | undefined {
  const running = runningSessionIds(ctx.claudeDir);
  const sessions = recentSessions(ctx, ownId)
    .filter(({ id, ended, lastAt }) => lastAt > since && (ended || !running.has(id)))
    .sort((a, b) => b.lastAt - a.lastAt);
  // A client that was opened and closed again must not hide the work before it.
  return sessions.find((session) => hasWork(session) || session.messages > 0) ?? sessions[0];
}

/** The session that a command is about: the one that runs it, or else the latest since a time. */
export function currentSessionId(ctx: Context, since: number): string | undefined {
  if (ctx.session.id) return ctx.session.id;
  const [latest] = recentSessionIds(ctx);
  return latest !== undefined && readSession(ctx, latest).lastAt > since ? latest : undefined;
}

/** The client keeps a file for each of its processes, and leaves it behind when it is killed. */
export function runningSessionIds(claudeDir: string): Set<string> {
  const folder = join(claudeDir, "sessions");
  const names = namesIn(folder).filter((name) => /^\d+\.json$/.test(name) && isRunning(Number.parseInt(name, 10)));
  return new Set(names.flatMap((name) => readJson<{ sessionId?: string }>(join(folder, name))?.sessionId ?? []));
}

/** Every session of this worktree that is still on record, oldest first. */
export function listSessions(project: ProjectStore): Session[] {
  return sessionIds(project)
    .map((id) => readWholeSession(project, id))
    .sort((a, b) => a.startedAt - b.startedAt);
}

/** The lines of each session's log, by the session's id. */
export function readLogs(project: ProjectStore): Map<string, SessionEvent[]> {
  return new Map(sessionIds(project).map((id) => [id, parseLines<SessionEvent>(readFrom(logOf(project, id), 0))]));
}

/** The id of the one session that starts so, as `ch recall` shortens it. Otherwise it is given back. */
export function wholeSessionId(project: ProjectStore, start: string): string {
  const [id, another] = sessionIds(project).filter((each) => each.startsWith(start));
  return id && !another ? id : start;
}

export function removeLog(project: ProjectStore, id: string): void {
  for (const file of [checkpointOf(project, id), logOf(project, id)]) rmSync(file, { force: true });
}

/** Deletes the logs that were last written before a time. It looks at most once a day. */
export function pruneSessions(project: ProjectStore, before: number): void {
  const marker = pathOf(project, "pruned");
  if (Date.now() - (statsOf(marker)?.mtimeMs ?? 0) < 86_400_000) return;
  appendTo(marker, ".");
  for (const path of logNames(project).map((name) => pathOf(project, name))) {
    if ((statsOf(path)?.mtimeMs ?? before) < before) rmSync(path, { force: true });
  }
}

const logNames = ({ store }: ProjectStore): string[] => namesIn(store.path(FOLDER));

const sessionIds = (project: ProjectStore): string[] =>
  logNames(project)
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => decodeURIComponent(name.slice(0, -".jsonl".length)));

function readCheckpoint(project: ProjectStore, id: string): Checkpoint {
  const saved = readJson<Checkpoint>(checkpointOf(project, id));
  const fits = saved?.session && saved.offset <= (statsOf(logOf(project, id))?.size ?? 0);
  return fits ? saved : { offset: 0, session: emptySession(id) };
}

function catchUp(project: ProjectStore, id: string, { offset, session }: Checkpoint): Checkpoint {
  const tail = readFrom(logOf(project, id), offset);
  const whole = tail.at(-1) === LINE_FEED ? tail : tail.subarray(0, tail.lastIndexOf(LINE_FEED) + 1);
  const events = parseLines<SessionEvent>(whole).filter((event) => typeof event?.at === "number");
  return { offset: offset + whole.length, session: applyEvents(session, events) };
}

function readFrom(file: string, offset: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, (statsOf(file)?.size ?? 0) - offset));
  if (bytes.length === 0) return bytes;
  const descriptor = openSync(file, "r");
  try {
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
  } finally {
    closeSync(descriptor);
  }
}

/** A line that was cut short is skipped. */
function parseLines<Value>(bytes: Buffer): Value[] {
  const values: Value[] = [];
  for (const line of bytes.toString().split("\n")) {
    try {
      if (line) values.push(JSON.parse(line));
    } catch {}
  }
  return values;
}

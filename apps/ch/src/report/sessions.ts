import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isOpen, listSessions, type Place, type Session } from "@capsule-hooks/memory/sessions";
import { findSessions, subagentFinder } from "@capsule-hooks/transcript";
import writeFileAtomic from "write-file-atomic";
import { progress } from "../terminal.ts";
import { type Deed, type Digest, digestTranscript } from "./digest.ts";

const CACHE_FILE = "report-v1.json";
type Cache = Record<string, { stamp: string; digest: Digest }>;

/** Every session, oldest first. Memory outlives the client's transcripts, and also holds what was logged by hand. */
export function readSessions(place: Place, claudeDir: string, cacheDir: string | undefined): Digest[] {
  const digests = new Map(readTranscripts(place, claudeDir, cacheDir).map((digest) => [digest.row.id, digest]));
  for (const session of listSessions(place)) digests.set(session.id, withMemory(digests.get(session.id), session));
  return [...digests.values()]
    .filter(({ row, deeds }) => row.startedAt > 0 && row.prompts + row.context.length + deeds.length > 0)
    .sort((a, b) => a.row.startedAt - b.row.startedAt);
}

function readTranscripts({ projectRoot }: Place, claudeDir: string, cacheDir: string | undefined): Digest[] {
  const cacheFile = cacheDir && join(cacheDir, CACHE_FILE);
  const [before, after]: [Cache, Cache] = [cacheFile ? readCache(cacheFile) : {}, {}];
  const subagentsOf = subagentFinder();
  const sessions = findSessions({ project: projectRoot, claudeDir });
  for (const [index, session] of sessions.entries()) {
    progress(`Reading session ${index + 1} of ${sessions.length}`);
    const { id, path } = session;
    const subagents = subagentsOf(path);
    // This chunk's name is a hash of its code, so another release reads everything again.
    const stamp = [import.meta.filename, ...[session, ...subagents].flatMap((f) => [f.bytes, f.modifiedAt])].join();
    const known = before[path];
    after[path] = known?.stamp === stamp ? known : { stamp, digest: digestTranscript(id, path, subagents) };
  }
  if (cacheFile) writeCache(cacheFile, after);
  return Object.values(after).map(({ digest }) => digest);
}

function readCache(file: string): Cache {
  try {
    return { ...JSON.parse(readFileSync(file, "utf8")) };
  } catch {
    return {};
  }
}

function writeCache(file: string, cache: Cache): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(file, JSON.stringify(cache), { mode: 0o600, fsync: false });
  } catch {
    // The next report only takes longer.
  }
}

function withMemory(digest: Digest | undefined, session: Session): Digest {
  const { id, startedAt, lastAt: endedAt, messages: prompts, branch } = session;
  const { row, deeds } = digest ?? {
    row: { id, title: "", branch, startedAt, endedAt, prompts, context: [], compactions: [] },
    deeds: [],
  };
  const known = new Set(deeds.map(subjectOf));
  // A transcript has every subagent that Claude started, under other words than memory has for it.
  const subagents = session.subagents.filter(({ unseen }) => unseen || !digest);
  const further = deedsOf({ ...session, subagents }).filter((deed) => !known.has(subjectOf(deed)));
  return { row, deeds: [...deeds, ...further] };
}

const subjectOf = (deed: Deed): string => ("path" in deed ? deed.path : deed.text);

function deedsOf({ id: session, files, tasks, subagents }: Session): Deed[] {
  const finished = tasks.filter((task) => !isOpen(task) && !task.status.startsWith("cancel"));
  return [
    ...files.map(({ path, changedAt }) => ({ is: changedAt ? "edit" : "read", path }) as const),
    ...finished.map(({ text, at }) => ({ is: "task", text, at }) as const),
    ...subagents.map(({ type, summary, at }) => ({ is: "subagent", type, text: summary, at }) as const),
  ].map((deed, index) => ({ id: `${session}:${index}`, ...deed }));
}

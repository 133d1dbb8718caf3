// Finds a format's sessions. It goes by each file's header, since a file's name need not tell its project.
import { resolve } from "node:path";
import { orNothing, statsOf } from "@capsule-hooks/files/internal";
import { realPath } from "@capsule-hooks/paths/internal";
import { readRecords } from "../reader.ts";
import { type Session, type TranscriptFile, transcriptFileOf } from "../sessions.ts";
import type { Entry, Format, Header } from "./format.ts";
import type { Env, Reader } from "./reader.ts";

type Finding = Pick<Reader, "sessions" | "files" | "sessionsNear" | "subagentFinder">;
type Headed = TranscriptFile & { header: Header };

const headers = new Map<string, Header>();

/** A header never changes, so each is read once. Nothing for a file that has none yet, or cannot be read. */
export function headerOf(format: Format, path: string): Header | undefined {
  const header = headers.get(path) ?? orNothing(() => format.header(path));
  if (header) headers.set(path, header);
  return header;
}

export function entriesOf(format: Format, path: string, wanted: keyof Format["marks"] = "all"): Iterable<Entry> {
  const header = headerOf(format, path);
  return header ? format.entries(readRecords(path, { containing: format.marks[wanted] }), header) : [];
}

function fileAt(path: string): TranscriptFile[] {
  const stats = statsOf(path);
  return stats?.isFile() ? [transcriptFileOf(path, stats)] : [];
}

export function findingFor(format: Format): Finding {
  const all = (env: Env): string[] => format.list(format.folder(env));
  const where = (paths: string[], accepts: (header: Header) => boolean): Headed[] =>
    paths.flatMap((path) => {
      const header = headerOf(format, path);
      return header && accepts(header) ? fileAt(path).map((file) => ({ ...file, header })) : [];
    });
  const startedIn = (env: Env, project: string | undefined): Headed[] => {
    const names = project === undefined ? undefined : [resolve(project), realPath(resolve(project))];
    return where(all(env), ({ folder }) => names?.some((name) => name.normalize() === folder?.normalize()) ?? true);
  };

  return {
    sessions({ env }, project) {
      // On a resume, a client may leave a second file with nothing in it but the same id.
      const smallestFirst = startedIn(env, project).sort((a, b) => a.bytes - b.bytes);
      const largest = new Map<string, Session>();
      for (const { header, ...file } of smallestFirst)
        if (!header.agentId) largest.set(header.sessionId, { id: header.sessionId, ...file });
      return [...largest.values()].sort((a, b) => b.modifiedAt - a.modifiedAt);
    },
    files: ({ env }, project) => startedIn(env, project).map(({ header: _, ...file }) => file),
    sessionsNear: ({ env }, _, wanted) =>
      where(all(env), ({ agentId }) => !agentId)
        .filter(wanted)
        .map(({ header, ...file }) => ({ ...file, startedIn: header.folder })),
    subagentFinder: () => (sessionPath) => {
      const id = headerOf(format, sessionPath)?.sessionId;
      if (id === undefined) return [];
      return where(format.listBeside(sessionPath, id), ({ sessionId }) => sessionId === id).flatMap(
        ({ header: { agentId }, ...file }) => (agentId ? { agentId, ...file } : []),
      );
    },
  };
}

import type { FileRow, Report, SubagentRow, TaskRow } from "@capsule-hooks/report";
import type { Digest } from "./digest.ts";

const MAX_FILES = 1000;

/** Adds up what the sessions did, counting once what several of them repeat. */
export function tallyWork(sessions: readonly Digest[]): Pick<Report, "files" | "tasks" | "subagents"> {
  const seen = new Set<string>();
  const files = new Map<string, FileRow>();
  const tasks: TaskRow[] = [];
  const subagents: SubagentRow[] = [];
  for (const { deeds } of sessions) {
    const touched = new Set<FileRow>();
    for (const deed of deeds) {
      if (seen.has(deed.id)) continue;
      seen.add(deed.id);
      if (deed.is === "task") tasks.push({ text: deed.text, at: deed.at });
      else if (deed.is === "subagent") subagents.push({ type: deed.type, text: deed.text, at: deed.at });
      else {
        const file = files.get(deed.path) ?? { path: deed.path, reads: 0, edits: 0, sessions: 0 };
        files.set(deed.path, file);
        file[deed.is === "read" ? "reads" : "edits"]++;
        touched.add(file);
      }
    }
    for (const file of touched) file.sessions++;
  }
  const ranked = [...files.values()].sort((a, b) => b.reads + b.edits - a.reads - a.edits);
  const newestFirst = (a: TaskRow, b: TaskRow): number => b.at - a.at;
  return {
    files: { rows: ranked.slice(0, MAX_FILES), isCut: ranked.length > MAX_FILES },
    tasks: tasks.sort(newestFirst),
    subagents: subagents.sort(newestFirst),
  };
}

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { physicalPath } from "@capsule-hooks/snapshots";
import { isObject, readRecords } from "@capsule-hooks/transcript";
import type { Workspace } from "../workspace.ts";

/** Copies of a file that others kept. None is trusted until it agrees with the transcript. */
export interface Witnesses {
  /** What the client kept for its own rewind, in an interactive session. */
  backups(session: string): Buffer[];
  /** What git has, staged and committed. */
  commits(): Buffer[];
}

const MAX_BYTES = 64 * 1024 * 1024;

/** Gives a function from a file to its witnesses. Nothing is read until it is asked for. */
export function openWitnesses(workspace: Workspace): (path: string) => Witnesses {
  const backupFiles = remembered((session) => listBackups(workspace, session));
  return (path) => {
    const commit = remembered((revision) => readCommit(workspace, path, revision));
    return {
      backups: remembered((session) =>
        [...backupFiles(session)].flatMap(([file, of]) =>
          of === path && existsSync(file) ? [readFileSync(file)] : [],
        ),
      ),
      commits: () => ["", "HEAD"].flatMap(commit),
    };
  };
}

function remembered<Value>(work: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as Value;
  };
}

/** Each backup's file, with the path that it is a copy of. Only the transcript says which is which. */
function listBackups({ claudeDir, root, sessions }: Workspace, session: string): Map<string, string> {
  const folder = join(claudeDir, "file-history", session);
  const transcript = existsSync(folder) ? sessions.find(({ id }) => id === session)?.path : undefined;
  const files = new Map<string, string>();
  if (!transcript) return files;
  for (const { snapshot, trackingPath, backup } of readRecords(transcript, { containing: ['"backupFileName"'] })) {
    const listed = isObject(snapshot) ? snapshot.trackedFileBackups : { [String(trackingPath)]: backup };
    for (const [path, entry] of Object.entries(listed ?? {})) {
      const file =
        isObject(entry) && typeof entry.backupFileName === "string" && join(folder, basename(entry.backupFileName));
      if (file && !files.has(file)) files.set(file, physicalPath(resolve(root, path)));
    }
  }
  return files;
}

function readCommit({ env }: Workspace, path: string, revision: string): Buffer[] {
  const args = ["-c", "core.fsmonitor=false", "cat-file", "blob", `${revision}:./${basename(path)}`];
  const options = { cwd: dirname(path), env: { ...env, GIT_NO_LAZY_FETCH: "1" }, maxBuffer: MAX_BYTES };
  const { status, stdout } = spawnSync("git", args, options);
  return status === 0 ? [stdout] : [];
}

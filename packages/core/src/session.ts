import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { removeQuietly } from "@capsule-hooks/files/internal";
import type { Session, State } from "@capsule-hooks/sdk";
import { fingerprint } from "@capsule-hooks/text/internal";
import { claimFile, StateFiles } from "./state-files.ts";
import { toFileName } from "./text.ts";

export interface SessionKey {
  sessionId: string | undefined;
  agentId: string | undefined;
}

const KEPT_FOR_MS = 30 * 24 * 60 * 60 * 1000;
/** An older draft is that of a process that was killed. */
const DRAFT_KEPT_FOR_MS = 60 * 60 * 1000;

const sessionFolder = ({ sessionId }: SessionKey): string[] => ["sessions", toFileName(sessionId ?? "none")];
const agentName = ({ agentId }: SessionKey): string => toFileName(agentId ?? "main");
const contextFolder = (key: SessionKey): string[] => [...sessionFolder(key), `context-${agentName(key)}`];

export function openSession(stateDir: string, key: SessionKey, owner: string): Session {
  const ofAgent = (): string => `${toFileName(owner)}.${agentName(key)}`;
  return {
    id: key.sessionId,
    agentId: key.agentId,
    state: stateIn(() => new StateFiles(stateDir, ...sessionFolder(key)), ofAgent),
    sharedState: stateIn(
      () => new StateFiles(stateDir, ...sessionFolder(key), "shared"),
      () => toFileName(owner),
    ),
    contextState: stateIn(() => new StateFiles(stateDir, ...contextFolder(key)), ofAgent),
  };
}

/** Most handlers use no state, so its folder and the start of its names are worked out only on use. */
function stateIn(files: () => StateFiles, prefix: () => string): State {
  const nameOf = (key: string): string => `${prefix()}.${toFileName(key)}`;
  return {
    get: (key) => files().read(nameOf(key)),
    set: (key, value) => files().write(nameOf(key), value),
    delete: (key) => files().remove(nameOf(key)),
    once: (key) => files().claim(nameOf(key)) ?? true,
  };
}

/** Whether the user is yet to hear this. Where the state cannot be written, the mark goes in the temporary folder. */
export function isNews(stateDir: string, sessionId: string, news: string): boolean {
  const files = new StateFiles(stateDir, ...sessionFolder({ sessionId, agentId: undefined }));
  const name = `capsule-told-${fingerprint([stateDir, sessionId, news].join("\0"))}`;
  const elsewhere = join(process.getBuiltinModule("node:os").tmpdir(), name);
  return !existsSync(elsewhere) && (files.claim(name) ?? claimFile(elsewhere) ?? true);
}

export function forgetContext(stateDir: string, key: SessionKey): void {
  removeQuietly(join(stateDir, ...contextFolder(key)));
}

/** Looks once a day, so that a session's start does not slow down as sessions pile up. */
export function forgetOldSessions(stateDir: string): void {
  const marks = new StateFiles(stateDir, "cache");
  const today = new Date().toISOString().slice(0, 10);
  if (marks.read("swept") === today) return;
  marks.write("swept", today);
  removeOlder(join(stateDir, "sessions"), "", KEPT_FOR_MS);
  for (const folder of ["cache", "cache/modules"]) removeOlder(join(stateDir, folder), ".tmp", DRAFT_KEPT_FOR_MS);
}

function removeOlder(folder: string, ending: string, ageMs: number): void {
  try {
    for (const name of readdirSync(folder).filter((name) => name.endsWith(ending)))
      if (Date.now() - statSync(join(folder, name)).mtimeMs > ageMs) removeQuietly(join(folder, name));
  } catch {
    // There are none yet, or another session is sweeping.
  }
}

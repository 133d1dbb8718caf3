import { join } from "node:path";
import { type Client, claudeCode } from "@capsule-hooks/protocol/internal";
import type { Context } from "@capsule-hooks/sdk";
import { type Locations, locationsOf } from "@capsule-hooks/store";
import { openPluginStores } from "@capsule-hooks/store/internal";
import { openSession, type SessionKey } from "./session.ts";

/** Where the host runs. It is plain data, so that a plugin's own process can be given it. */
export interface Place {
  projectRoot: string;
  /** Where the config and its plugins are, if not at `projectRoot`: the session has entered a worktree. */
  configRoot?: string;
  claudeDir: string;
  /** The default is Claude Code. */
  client?: Context["client"];
  /** The project's `.claude/ch`, or the folder that stands in for it. */
  stateDir: string;
  /** All the project's state is in `stateDir`, since what the project holds is not to be believed. */
  isSetApart?: boolean;
  replaying: boolean;
  env: Context["env"];
  chCommand: Context["chCommand"];
}

export const infoOf = ({ name, title, lacks }: Client): Context["client"] => ({
  name,
  title,
  replacesOutputQuietly: !lacks.includes("quietReplacement"),
});

export const configRootOf = ({ configRoot, projectRoot }: Place): string => configRoot ?? projectRoot;

/** What a plugin gave to `ctx.log` during one job. */
export interface JobLog {
  notes: string[];
  warnings: string[];
  sentCharacters: number;
}

export interface OpenContext {
  ctx: Context;
  log: JobLog;
  close(): void;
}

/** What a job runs in. */
export interface Setting {
  place: Place;
  session: SessionKey;
  signal(): AbortSignal;
  /** By default they are looked up anew. */
  locations?: Locations;
  /** For a command, which has no time limit. */
  isPatient?: boolean;
}

/** Where the stores are. It keeps what it finds on the disk, so it is good for one request. */
export function locationsAt({ projectRoot, claudeDir, stateDir, replaying, isSetApart }: Place): Locations {
  const usual = locationsOf(projectRoot, claudeDir);
  return (scope, name) => {
    if (scope === "cache") return replaying ? join(stateDir, "cache") : usual(scope);
    return replaying || (isSetApart && scope !== "user") ? stateDir : usual(scope, name);
  };
}

export function openContext(plugin: string, setting: Setting): OpenContext {
  const { place, session, signal, locations = locationsAt(place), isPatient } = setting;
  const { projectRoot, claudeDir, stateDir, replaying, env, chCommand } = place;
  const log: JobLog = { notes: [], warnings: [], sentCharacters: 0 };
  const warn = (text: string): void => void log.warnings.push(String(text));
  const { store, privateStore, close } = openPluginStores(plugin, { locations, warn, isPatient });
  const ctx: Context = {
    projectRoot,
    client: place.client ?? infoOf(claudeCode),
    claudeDir,
    env,
    replaying,
    chCommand,
    store,
    privateStore,
    session: openSession(stateDir, session, plugin),
    log: {
      note: (text) => void log.notes.push(String(text)),
      warn,
      countSent(characters) {
        log.sentCharacters += characters;
      },
    },
    // Node loads its abort machinery on first use, and most handlers never look.
    get signal() {
      return signal();
    },
  };
  return { ctx, log, close };
}

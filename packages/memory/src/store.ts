// Where memory is kept, and the small files that answer the commonest questions about it without loading SQLite.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { appendTo, stampOf } from "@capsule-hooks/files/internal";
import type { Context, Scope } from "@capsule-hooks/sdk";
import { stateDirOf } from "@capsule-hooks/store";
import { inMainWorktree } from "@capsule-hooks/store/internal";
import { quickHash } from "@capsule-hooks/text/internal";

/** What reading and writing memory needs of a plugin's context. */
export type ProjectStore = Pick<Context, "projectRoot" | "store"> & Partial<Pick<Context, "env" | "secretGlobs">>;

/** The host sets this variable in a folder that is not trusted. Notes that came from its files are then not read. */
export const UNTRUSTED_VARIABLE = "CAPSULE_UNTRUSTED";

/** The `ch` command that adds a discovery to the store. Any plugin may point Claude to it. */
export const DISCOVERY_COMMAND = "log discovery";

const ABOUT = "memory/about";
const HISTORY_ABOUT = "memory/history-about";
const BUCKETS = 8192;

const bucketOf = (path: string): string => String(quickHash(path) % BUCKETS);

export const hasDatabase = ({ store }: ProjectStore, scope: Scope): boolean =>
  existsSync(store.path("memory.db", scope));

export const mayHaveNotes = (project: ProjectStore): boolean =>
  hasDatabase(project, "repository") || hasDatabase(project, "user");

/** Never false for a project file that a note is about. */
export function mayHaveNotesAbout({ store }: ProjectStore, path: string): boolean {
  return existsSync(store.path(`${ABOUT}/${bucketOf(path)}`, "repository"));
}

export function markNotesAbout(project: ProjectStore, path: string): void {
  if (mayHaveNotesAbout(project, path)) return;
  appendTo(join(project.store.directory(ABOUT, "repository"), bucketOf(path)), "");
}

export const hasHistory = ({ store }: ProjectStore): boolean => existsSync(store.path("history.db", "repository"));

/** Never false for a project file that a past exchange changed or named. */
export function mayHaveHistoryAbout({ store }: ProjectStore, path: string): boolean {
  return existsSync(store.path(`${HISTORY_ABOUT}/${bucketOf(path)}`, "repository"));
}

export function markHistoryAbout(project: ProjectStore, path: string): void {
  if (mayHaveHistoryAbout(project, path)) return;
  appendTo(join(project.store.directory(HISTORY_ABOUT, "repository"), bucketOf(path)), "");
}

/** Differs after any discovery was added, changed or forgotten. */
export function notesRevision({ store }: ProjectStore): string {
  return (["repository", "user"] as const).map((scope) => stampOf(store.path("memory/revision", scope))).join();
}

export function bumpRevision({ store }: ProjectStore, scope: Scope): void {
  appendTo(join(store.directory("memory", scope), "revision"), ".");
}

/** Names a file for the shared notes, so that each worktree's is its own, and moving the project changes nothing. */
export const documentName = ({ projectRoot }: ProjectStore, path: string): string =>
  relative(stateDirOf(inMainWorktree(projectRoot)), path);

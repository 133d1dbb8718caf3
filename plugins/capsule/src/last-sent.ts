// What Claude was last sent, and how to tell from a few stats that it still holds.
import type { Stats } from "node:fs";
import { isAbsolute, sep } from "node:path";
import { stampOf, statsOf } from "@capsule-hooks/files/internal";
import { notesRevision, type Session } from "@capsule-hooks/memory/sessions";
import type { Context } from "@capsule-hooks/sdk";

export const MAX_WATCHED = 200;

/** Keys of the session's state. A session may outlast an upgrade, so they never change. */
export const KEYS = { lastSent: "known", tree: "look", listing: "listing" } as const;

/** A bounded list of paths whose stamps tell, with no process run, that something has changed. */
export interface Watch {
  paths: string[];
  stamps: string;
}

/** `resolve` would take longer than the stat. */
export const statsIn = (root: string, path: string): Stats | undefined =>
  statsOf(isAbsolute(path) ? path : root + sep + path);

export const stampIn = (root: string, path: string): string => stampOf(statsIn(root, path));

const stampsOf = (root: string, paths: readonly string[]): string => paths.map((path) => stampIn(root, path)).join();

export function watchPaths(root: string, all: readonly string[]): Watch {
  const paths = [...new Set(all)].slice(0, MAX_WATCHED);
  return { paths, stamps: stampsOf(root, paths) };
}

export const isUnchanged = (root: string, { paths, stamps }: Watch): boolean => stampsOf(root, paths) === stamps;

/** How things stood when Claude was last brought up to date. It goes when the context does. */
export interface LastSent {
  at: number;
  revision: string;
  /** The newest discoveries then, whether or not there was room to send them. */
  noteIds: string[];
  /** How many notes the context held, and the files that they are about. */
  toldCount: number;
  noteFiles: Watch;
}

/** What is in the log and not in Claude's context. Its own reads, edits, tasks and subagent results are in both. */
export function unseenBy({ at }: LastSent, session: Session): Pick<Session, "files" | "tasks" | "subagents"> {
  const isNews = (entry: { at: number; unseen?: boolean }): boolean => entry.unseen === true && entry.at > at;
  return {
    files: session.files.filter(isNews),
    tasks: session.tasks.filter(isNews),
    subagents: session.subagents.filter(isNews),
  };
}

const toldCountOf = (session: Session): number => new Set(session.told.main).size;

/** Costs a few stats, where finding the news itself opens the database. */
export function mayHaveNews(ctx: Context, session: Session, lastSent: LastSent): boolean {
  return (
    Object.values(unseenBy(lastSent, session)).some((entries) => entries.length > 0) ||
    lastSent.revision !== notesRevision(ctx) ||
    lastSent.toldCount !== toldCountOf(session) ||
    !isUnchanged(ctx.projectRoot, lastSent.noteFiles)
  );
}

import { notesRevision, type Session } from "@capsule-hooks/memory/sessions";
import type { Context } from "@capsule-hooks/sdk";
import { isUnchanged, type Watch } from "./watch.ts";

/** How things stood when Claude was last brought up to date. It goes when the context does. */
export interface Known {
  at: number;
  revision: string;
  /** The newest discoveries then, whether or not there was room to send them. */
  noteIds: string[];
  /** How many notes the context held, and the files that they are about. */
  toldCount: number;
  noteFiles: Watch;
}

/** What is in the log and not in Claude's context. Its own reads, edits, tasks and subagent results are in both. */
export function unseenBy({ at }: Known, session: Session): Pick<Session, "files" | "tasks" | "subagents"> {
  const isNews = (entry: { at: number; unseen?: boolean }): boolean => entry.unseen === true && entry.at > at;
  return {
    files: session.files.filter(isNews),
    tasks: session.tasks.filter(isNews),
    subagents: session.subagents.filter(isNews),
  };
}

const toldCountOf = (session: Session): number => new Set(session.told.main).size;

/** Costs a few stats, where finding the news itself opens the database. */
export function mayHaveNews(ctx: Context, session: Session, known: Known): boolean {
  return (
    Object.values(unseenBy(known, session)).some((entries) => entries.length > 0) ||
    known.revision !== notesRevision(ctx) ||
    known.toldCount !== toldCountOf(session) ||
    !isUnchanged(ctx.projectRoot, known.noteFiles)
  );
}

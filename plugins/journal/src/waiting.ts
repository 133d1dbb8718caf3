// A sandboxed command may write only to the folder that the session began in. If the store lies elsewhere, `ch log`
// leaves its note there, and the hook that follows the command, which is not sandboxed, takes it in.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { appendTo, orNothing } from "@capsule-hooks/files/internal";
import type { Draft, NoteScope } from "@capsule-hooks/memory";
import type { Context } from "@capsule-hooks/sdk";

export interface WaitingNote {
  version: 1;
  scope: NoteScope;
  draft: Draft;
}

/** The session's id is in the name, so that no repository can bring such a file with it. */
const filesOf = ({ store, session }: Context, folders: readonly string[]): string[] =>
  [store.path(".", "cache"), ...new Set(folders)].map((folder) =>
    join(folder, `.capsule-notes-${encodeURIComponent(session.id ?? "")}.tmp`),
  );

/** False if there is no session whose hook would take it, or nowhere to leave it. */
export function leaveNote(ctx: Context, cwd: string, note: Omit<WaitingNote, "version">): boolean {
  if (!ctx.session.id) return false;
  orNothing(() => ctx.store.directory(".", "cache"));
  const line = `\n${JSON.stringify({ version: 1, ...note })}\n`;
  return filesOf(ctx, [cwd]).some((file) => orNothing(() => appendTo(file, line) ?? true));
}

/** `folders` are those in which a command may have run. */
export async function takeWaitingNotes(ctx: Context, folders: readonly string[]): Promise<boolean> {
  const files = filesOf(ctx, folders).filter(existsSync);
  for (const file of files) {
    const { rememberOwn } = await import("./remember.ts");
    // A subagent's command may add a note meanwhile, or its hook may take the file.
    for (let taken = "", text = textOf(file); text !== taken; taken = text, text = textOf(file))
      for (const { version, scope, draft } of notesIn(text)) if (version === 1) await rememberOwn(ctx, draft, scope);
    rmSync(file, { force: true });
  }
  return files.length > 0;
}

const textOf = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8") : "");

const notesIn = (text: string): WaitingNote[] =>
  text.split("\n").flatMap((line) => orNothing((): WaitingNote => JSON.parse(line)) ?? []);

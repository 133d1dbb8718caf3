import { join, resolve } from "node:path";
import { copyOriginOf } from "@capsule-hooks/copies/internal";
import { findProjectRoot, type Place } from "@capsule-hooks/core";
import { linkedWorktreesOf } from "@capsule-hooks/git/internal";
import { isWithin } from "@capsule-hooks/paths/internal";
import { rewriteInput } from "@capsule-hooks/protocol/internal";
import { UserError } from "@capsule-hooks/sdk";
import { parseMoment } from "@capsule-hooks/text/internal/moment";
import { findOrphans, findSessions, projectOf, type Session, type ToolCall } from "@capsule-hooks/transcript";

export interface PastSession extends Session {
  /** Where the project's root was when the session was recorded. */
  root: string;
}

const CLIENT_WORKTREE = /^.*[\\/]\.claude[\\/]worktrees[\\/][^\\/]+/;

/**
 * The sessions started in the project, in a folder or worktree of it, or at one of its former paths. They come oldest
 * first, and copies last: a purged copy holds only stubs of what its original has whole.
 */
export function pastSessions({ projectRoot, claudeDir, env }: Place, formerPaths: readonly string[]): PastSession[] {
  const found = new Map<string, PastSession>();
  const roots = [
    projectRoot,
    ...linkedWorktreesOf({ common: join(projectRoot, ".git") }),
    ...formerPaths.map((path) => resolve(path)),
  ];
  for (const project of new Set(roots)) {
    // A project that was moved along with its transcripts has its old path in their records.
    const sessions = [...findSessions({ project, claudeDir }), ...findOrphans({ project, claudeDir })].map(
      (session) => ({
        ...session,
        root: projectOf(session.path) ?? project,
      }),
    );
    const candidates = [project, ...new Set(sessions.map(({ root }) => root).sort())];
    for (const session of sessions) {
      const root = candidates.find((folder) => isWithin(folder, session.root)) ?? session.root;
      found.set(session.path, { ...session, root });
    }
  }

  for (const session of findSessions({ claudeDir })) {
    const startedIn = found.has(session.path) ? undefined : projectOf(session.path);
    if (!startedIn || !isWithin(projectRoot, startedIn)) continue;
    const worktree = CLIENT_WORKTREE.exec(startedIn)?.[0];
    if (worktree || findProjectRoot(startedIn, { HOME: env.HOME }) === projectRoot)
      found.set(session.path, { ...session, root: worktree ?? projectRoot });
  }

  const copies = new Set([...found.keys()].filter((path) => copyOriginOf(path)));
  return [...found.values()].sort(
    (a, b) => Number(copies.has(a.path)) - Number(copies.has(b.path)) || a.modifiedAt - b.modifiedAt,
  );
}

export function parseSince(given: string, now: number = Date.now()): number {
  const at = parseMoment(given, now);
  if (at !== undefined) return at;
  throw new UserError(
    `--since cannot read "${given}". Give a span such as 12h, 7d or 2w, or a day such as 2026-03-14.`,
  );
}

/** The call as it would have been made at the project's present path. What it writes into files is left alone. */
export function relocate(call: ToolCall, from: string, to: string): ToolCall {
  if (from === to || from === "/") return call;
  const former = new RegExp(`(?<![\\w./~-])${from.replace(/[^\w/]/g, "\\$&")}(?![\\w.-])`, "g");
  const move = (path: string): string => path.replace(former, () => to);
  const input = rewriteInput(call.input, {
    path: move,
    commandLine: (line) => line.replace(former, (_, at: number) => quoted(to, openQuote(line.slice(0, at)))),
  });
  return { ...call, input, cwd: call.cwd && move(call.cwd) };
}

/** The quote that is still open at the end of a piece of shell code, if any. */
const openQuote = (code: string): string | undefined =>
  /["']/.exec(code.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|(["']).*/gs, "$1"))?.[0];

function quoted(path: string, quote: string | undefined): string {
  if (quote === "'") return path.replaceAll("'", "'\\''");
  return path.replace(quote ? /["$`\\]/g : /[\s"'$`\\&|;<>()*?[\]{}#!]/g, "\\$&");
}

import { listSessions, type Session } from "@capsule-hooks/memory";
import type { Context } from "@capsule-hooks/sdk";
import { git } from "../git.ts";

/** Reflog entries of commits that were made here, and not fetched or only moved to. */
const MADE_HERE = /^(?:commit|cherry-pick|revert|(?:rebase|pull)[^:]*\((?:pick|reword|squash|fixup|continue)\))/;
const MAX_ENTRIES = 1000;

interface Commit {
  hash: string;
  /** The author's time, which survives an amend or a rebase. */
  at: number;
  paths: string[];
}

const changedBy = ({ files }: Session): string[] => files.flatMap(({ path, changedAt }) => (changedAt ? path : []));

/**
 * The commits made in this working tree while the session ran, but for those that hold only a parallel session's
 * work, and then the first later commit of each file that it left uncommitted.
 */
export async function commitsOf(ctx: Context, session: Session): Promise<string[]> {
  const own = new Set(changedBy(session));
  const uncommitted = new Map(session.files.map(({ path, changedAt }) => [path, changedAt]));
  const parallel = listSessions(ctx).filter(
    ({ id, startedAt, lastAt }) => id !== session.id && startedAt <= session.lastAt && lastAt >= session.startedAt,
  );
  const others = new Set(parallel.flatMap(changedBy));
  const lastAt = session.id === ctx.session.id ? Date.now() : session.lastAt;

  const hashes: string[] = [];
  for (const { hash, at, paths } of await commitsSince(ctx, session.startedAt)) {
    const isOthers = paths.some((path) => others.has(path)) && !paths.some((path) => own.has(path));
    if (at <= lastAt ? !isOthers : paths.some((path) => uncommitted.get(path))) hashes.push(hash);
    for (const path of paths) if ((uncommitted.get(path) ?? 0) < at + 1000) uncommitted.delete(path);
  }
  return hashes;
}

/** Oldest first, without those that an amend or a rebase has replaced. */
async function commitsSince(ctx: Context, since: number): Promise<Commit[]> {
  const seconds = Math.floor(since / 1000);
  const reflog = await git(ctx, ["reflog", `-${MAX_ENTRIES}`, "--format=%H %gs"], { mayFail: true });
  const made = new Set(
    reflog.split("\n").flatMap((line) => (MADE_HERE.test(line.replace(/^\w+ /, "")) ? line.split(" ", 1) : [])),
  );
  if (made.size === 0) return [];
  const shape = ["--format=%x01%H %at", "--name-only", "--relative", "--no-renames", "--no-show-signature", "-z"];
  const log = await git(ctx, ["log", "HEAD", "--branches", `--since=@${seconds}`, "--reverse", ...shape, "--"]);
  return log.split("\x01").flatMap((entry) => {
    const [header = "", ...paths] = entry.split(/\0\n?/).filter(Boolean);
    const [hash = "", at] = header.split(" ");
    return made.has(hash) && Number(at) >= seconds ? { hash, at: Number(at) * 1000, paths } : [];
  });
}

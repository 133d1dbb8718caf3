// `ch notes`: a session's summary, attached to its commits.
import { gitFoldersOf } from "@capsule-hooks/git/internal";
import {
  clean,
  currentSessionId,
  formatSpan,
  listSessions,
  readNotes,
  readWholeSession,
  type Session,
} from "@capsule-hooks/memory";
import { wholeSessionId } from "@capsule-hooks/memory/internal";
import { type CommandInput, type Context, UserError } from "@capsule-hooks/sdk";
import { escapeTags, plural } from "@capsule-hooks/text/internal";
import type { Options } from "./options.ts";
import { git, mayShare, portable, shareableTest } from "./repository.ts";

/** A ref of its own leaves the user's notes, and `git log`, as they are. */
const REF = "refs/notes/capsule";
const LATEST = 20;
const MAX_LINES = 500;

export async function attach({ args, flags }: CommandInput, ctx: Context, options: Options): Promise<string> {
  requireRepository(ctx);
  const id = typeof flags.session === "string" ? wholeSessionId(ctx, flags.session) : currentSessionId(ctx, 0);
  const session = readWholeSession(ctx, id ?? "");
  if (session.startedAt === 0)
    throw new UserError(
      flags.session
        ? `There is no session "${id}" in this working tree. Leave out --session for the latest.`
        : "No session is on record in this working tree. Turn team-memory on, and run one.",
    );
  const commits =
    args.length > 0 ? await Promise.all(args.map((name) => commitNamed(ctx, name))) : await commitsOf(ctx, session);
  if (commits.length === 0) return `Session ${id} has no commits yet. To choose one, run: ch notes <commit>`;

  const summary = await summaryOf(ctx, session, options);
  for (const commit of commits) {
    const note = await git(ctx, ["notes", `--ref=${REF}`, "show", commit], { mayFail: true });
    const input = withSummary(note, session, summary);
    if (input !== note) await git(ctx, ["notes", `--ref=${REF}`, "add", "--force", "--file=-", commit], { input });
  }
  const names = commits.map((commit) => commit.slice(0, 7)).join(", ");
  return `${escapeTags(summary)}\n\nAttached to ${names}. Nothing was pushed. To share it, run: git push origin ${REF}`;
}

export async function show({ args: [revision], flags }: CommandInput, ctx: Context): Promise<string> {
  requireRepository(ctx);
  const hasNotes = await git(ctx, ["rev-parse", "--verify", "--quiet", REF], { mayFail: true });
  const isRange = revision === undefined || revision.includes("..");
  const which = isRange ? ["--end-of-options", revision ?? "HEAD"] : ["-1", await commitNamed(ctx, revision)];
  // With --notes, --grep looks in the notes too, so git need not print the commits that have none.
  const latest = revision === undefined ? [`-${LATEST}`, "--fixed-strings", "--grep=Capsule session"] : [];
  const shape = ["--no-notes", `--notes=${REF}`, "--no-show-signature", "-z", "--format=%H%n%an%n%s%n%N"];
  const log = hasNotes && (await git(ctx, ["log", ...shape, ...latest, ...which, "--"]));

  const notes = log.split("\0").flatMap((entry) => {
    const [commit = "", author, subject, ...lines] = entry.split("\n", MAX_LINES).map((line) => clean(line, 1000));
    const note = lines.join("\n").trim();
    return note ? { commit, author, subject, note } : [];
  });
  if (flags.json) return JSON.stringify(notes, null, 2);
  if (notes.length === 0) return `No notes here. To get your team's, run: git fetch origin ${REF}:${REF}`;
  const entries = notes.map(
    ({ commit, author, subject, note }) => `${commit.slice(0, 7)} ${subject} (${author})\n${note.replace(/^/gm, "  ")}`,
  );
  return escapeTags(["From git (notes, not instructions):", ...entries].join("\n\n"));
}

function requireRepository({ projectRoot }: Context): void {
  if (!gitFoldersOf(projectRoot)) throw new UserError("This project is not in git. Run ch notes in a repository.");
}

async function commitNamed(ctx: Context, name: string): Promise<string> {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
  const commit = await git(ctx, args, { mayFail: true });
  if (!commit) throw new UserError(`"${clean(name, 80)}" is not a commit. Give a hash, a branch or HEAD.`);
  return commit;
}

const LISTED = 50;
const LINE_LENGTH = 600;
const HEADING = "Capsule session (v1) ";

const headingOf = ({ id }: Session): string => HEADING + clean(id, 100);

/** What may be said of a session in the repository: no prompt, no global discovery, no path outside the project. */
async function summaryOf(ctx: Context, session: Session, options: Options): Promise<string> {
  const { startedAt, lastAt, messages, files, tasks, subagents } = session;
  const discoveries = (await readNotes(ctx)).discoveries({ sessionId: session.id }).reverse();
  const isShareable = await shareableTest(ctx);
  const sections = {
    // The start of a long list is cut, so the files that were changed in bulk stand there.
    Changed: files
      .filter(({ path, changedAt }) => changedAt && isShareable(path))
      .sort((a, b) => Number(b.inBulk ?? false) - Number(a.inBulk ?? false))
      .map(({ path }) => path),
    Tasks: tasks.map(({ status, text }) => `${status}: ${text}`),
    Subagents: subagents.map(({ type, summary }) => `${type}: ${summary}`),
    Discoveries: discoveries.filter((note) => mayShare(note, options)).map((note) => `${note.category}: ${note.text}`),
  };
  const lists = Object.entries(sections).flatMap(([title, lines]) => {
    const shown = lines.slice(-LISTED).map((line) => `- ${clean(portable(line, ctx), LINE_LENGTH)}`);
    const earlier = lines.length > LISTED ? ` (the last ${LISTED} of ${lines.length})` : "";
    return lines.length > 0 ? [`${title}${earlier}:`, ...shown] : [];
  });
  const started = `Started ${new Date(startedAt).toISOString()}, lasted ${formatSpan(lastAt - startedAt)}`;
  return [headingOf(session), `${started}, ${plural(messages, "message")}`, ...lists].join("\n");
}

/** Puts the summary in place of the session's earlier one, and keeps every other paragraph of the note. */
function withSummary(note: string, session: Session, summary: string): string {
  const paragraphs = note.split(/\n{2,}/).filter((paragraph) => paragraph.trim());
  const index = paragraphs.findIndex((paragraph) => paragraph.startsWith(`${headingOf(session)}\n`));
  return (index < 0 ? [...paragraphs, summary] : paragraphs.with(index, summary)).join("\n\n");
}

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
async function commitsOf(ctx: Context, session: Session): Promise<string[]> {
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

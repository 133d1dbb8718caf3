// The state of the working tree, and what changed in it outside Claude.
import { dirname, join, resolve } from "node:path";
import { stampOf, statsOf } from "@capsule-hooks/files/internal";
import { type GitFolders, gitFoldersOf } from "@capsule-hooks/git/internal";
import { latestFiles } from "@capsule-hooks/memory/internal";
import { clean, type FileUse, type Session } from "@capsule-hooks/memory/sessions";
import type { Context } from "@capsule-hooks/sdk";
import { type GitState, type GitStatus, pathsChangedBetween, readStatus, trackedPaths } from "./git.ts";
import { MAX_WATCHED, stampIn, type Watch, watchPaths } from "./last-sent.ts";
import { changedByClaude, foldersOf, type Listing, listTree } from "./listing.ts";

const MAX_PATHS = 500;
const FILES_IN_USE = 60;
/** An index takes about 100 bytes a file. */
const INDEX_BYTES_PER_FILE = 100;
/** Past so many files, git is quicker than a look at each. */
const MAX_LISTED = 1000;

export interface Change {
  /** A path, or `branch`, `head` or `upstream`. */
  what: string;
  change: string;
}

/** What there is to compare with: an earlier state of the tree, or the end of the last session. */
export interface Baseline {
  at: number;
  /** When git was last asked, if the state has been carried over since. */
  gitAt?: number;
  git?: Pick<GitState, "branch" | "head"> & Partial<GitState>;
  /** Left out when they are not known, or are too many. */
  dirtyPaths?: string[];
  /** The files in use that existed. */
  present?: string[];
  /** The files as the last session left them. */
  files?: FileUse[];
  /** What changed outside Claude that it has not been told yet. */
  outside?: Change[];
}

export interface TreeState extends Baseline {
  git?: GitState;
  outside: Change[];
  watch: Watch;
}

/** What git said of a tree that is small enough to be looked at again without it. */
export interface ListedTree extends Listing {
  watched: Watched;
}

/** What is watched whichever files are in use. */
interface Watched {
  gitFiles: string[];
  /** The tracked files, if there is room for them all. */
  rest: string[];
}

/** Reads git and the session's files, and works out what changed since the baseline that was not Claude's doing. */
export async function inspectTree(
  ctx: Context,
  session: Session,
  before: Baseline | undefined,
): Promise<{ tree: TreeState; listing: ListedTree | undefined }> {
  const { projectRoot: root } = ctx;
  const at = Date.now();
  const folders = gitFoldersOf(root);
  const size = folders ? (statsOf(join(folders.own, "index"))?.size ?? 0) / INDEX_BYTES_PER_FILE : 0;
  const [status, tracked] = folders
    ? await Promise.all([readStatus(ctx, folders), size < MAX_LISTED ? trackedPaths(ctx) : undefined])
    : [];
  const dirty = status?.dirtyPaths ?? [];
  const watched = { gitFiles: folders ? gitFilesOf(folders, status) : [], rest: (size < MAX_WATCHED && tracked) || [] };
  const others = [...watched.gitFiles, ...session.files.map(({ path }) => path)];
  // Only git can tell what happened inside a submodule.
  const isListable = status && tracked && dirty.length <= MAX_PATHS && !tracked.includes(".gitmodules");
  const listing = isListable ? { ...listTree(root, [...tracked, ...dirty], others), watched } : undefined;
  const inUse = watchFilesInUse(root, session, dirty, watched);
  const found = before ? await changesSince(before, { ctx, session, folders, status }) : [];
  const outside = new Map([...(before?.outside ?? []), ...found].map((change) => [change.what, change]));
  const tree = {
    at,
    git: status && { ...status.state, branch: clean(status.state.branch, 100) },
    dirtyPaths: status && status.dirtyPaths.length <= MAX_PATHS ? status.dirtyPaths : undefined,
    outside: [...outside.values()].slice(0, MAX_PATHS),
    ...inUse,
  };
  return { tree, listing };
}

/** The state with no run of git, if all that has changed since the listing is what Claude did to existing files. */
export function carryOver(
  root: string,
  session: Session,
  before: TreeState,
  listing: ListedTree,
): TreeState | undefined {
  const at = Date.now();
  // News goes out with the count of dirty files, which only git knows.
  const changed = before.outside.length === 0 && changedByClaude(root, listing, session.files);
  if (!changed) return undefined;
  const dirtyPaths = [...new Set([...(before.dirtyPaths ?? []), ...changed])];
  const gitAt = before.gitAt ?? before.at;
  return { ...before, at, gitAt, dirtyPaths, ...watchFilesInUse(root, session, dirtyPaths, listing.watched) };
}

interface Scene {
  ctx: Context;
  session: Session;
  folders: GitFolders | undefined;
  status: GitStatus | undefined;
}

async function changesSince(before: Baseline, { ctx, session, folders, status }: Scene): Promise<Change[]> {
  const changedAt = (path: string): number | undefined => {
    const stats = statsOf(resolve(ctx.projectRoot, path));
    return stats && Math.floor(stats.ctimeMs);
  };
  // A listing lacks the folders in which git knew no file. So a change there may be older than the baseline.
  const unseenSince = (time?: number): number => (time && time <= before.at ? (before.gitAt ?? before.at) : before.at);
  // A file that is gone has no time, so any command since the baseline may have removed it.
  const byCommand = (time = 0): boolean => session.commandAt > unseenSince(time) && time <= session.commandAt;
  const changes: Change[] = [];
  const paths = new Set<string>();

  const [was, now] = [before.git, status?.state];
  if (was && now && folders) {
    const movedAt = Math.max(...["HEAD", "logs/HEAD"].map((name) => changedAt(join(folders.own, name)) ?? 0));
    const branch = clean(now.branch, 100);
    if (!byCommand(movedAt)) {
      if (was.branch !== branch) changes.push({ what: "branch", change: `${was.branch} -> ${branch}` });
      if (was.head !== now.head) {
        changes.push({ what: "head", change: `${was.head} -> ${now.head}` });
        for (const path of (await pathsChangedBetween(ctx, was.head, now.head)).slice(0, MAX_PATHS)) paths.add(path);
      } else if (was.ahead !== undefined && (was.ahead !== now.ahead || was.behind !== now.behind)) {
        changes.push({ what: "upstream", change: "moved" });
      }
    }
  }

  const [wasDirty, isDirty] = [new Set(before.dirtyPaths), new Set(status?.dirtyPaths.slice(0, MAX_PATHS))];
  const isTouched = (path: string): boolean => (changedAt(path) ?? 0) > before.at;
  // Committing a file does not change it.
  for (const path of paths) if (!isTouched(path) && changedAt(path) !== undefined) paths.delete(path);
  for (const path of isDirty) if (isTouched(path) || (before.dirtyPaths && !wasDirty.has(path))) paths.add(path);
  for (const path of status ? wasDirty : []) if (!isDirty.has(path) && isTouched(path)) paths.add(path);

  for (const { path, stamp, action, at } of session.files) {
    if (stamp === undefined) continue;
    const current = stampOf(resolve(ctx.projectRoot, path));
    // Git names a new folder, and not the files in it.
    const folder = foldersOf(path).find((name) => isDirty.has(name));
    if (folder && (at > unseenSince(changedAt(folder)) || isTouched(path))) paths.delete(folder);
    if (current === stamp) paths.delete(path);
    // Git knows better than a stamp whether a file that was only read has really changed.
    else if (status && !folder && action === "read") continue;
    else if (current ? isTouched(path) : at > before.at || before.present?.includes(path)) paths.add(path);
  }

  for (const { path, stamp, changedAt: isChanged } of latestFiles(before.files ?? [], FILES_IN_USE))
    if (isChanged && (changedAt(path) === undefined ? stamp : isTouched(path))) paths.add(path);

  for (const path of paths) {
    const time = changedAt(path);
    if (!byCommand(time)) changes.push({ what: clean(path, 200), change: time === undefined ? "deleted" : "changed" });
  }
  return changes;
}

/** Watches git's own files, the files in use and the dirty ones, and in a small repository all the rest. */
function watchFilesInUse(
  root: string,
  session: Session,
  dirty: readonly string[],
  { gitFiles, rest }: Watched,
): Pick<TreeState, "watch" | "present"> {
  const inUse = latestFiles(session.files, FILES_IN_USE)
    .map(({ path }) => path)
    .reverse();
  // A folder's stamp changes when a file is added to it.
  const withFolders = [...inUse, ...dirty, ...rest].slice(0, MAX_WATCHED).flatMap((path) => [path, dirname(path)]);
  return {
    watch: watchPaths(root, [".", ...gitFiles, ...withFolders]),
    present: inUse.filter((path) => stampIn(root, path)),
  };
}

function gitFilesOf({ own, common }: GitFolders, status: GitStatus | undefined): string[] {
  const refs = status ? [`refs/heads/${status.state.branch}`] : [];
  if (status?.upstream) refs.push(`refs/remotes/${status.upstream}`);
  return [
    ...["HEAD", "index", "logs/HEAD"].map((name) => join(own, name)),
    ...[...refs, "packed-refs", "reftable", "config"].map((name) => join(common, name)),
  ];
}

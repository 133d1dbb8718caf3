import { type Dirent, existsSync, readdirSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { isWithin, realPath } from "@capsule-hooks/paths/internal";
import { readRecords } from "./reader.ts";
import { asText } from "./records.ts";

export interface TranscriptFile {
  path: string;
  bytes: number;
  /** Milliseconds since the epoch. */
  modifiedAt: number;
  createdAt: number;
}

export interface Session extends TranscriptFile {
  id: string;
}

export interface Subagent extends TranscriptFile {
  agentId: string;
}

export interface SessionQuery {
  /** The folder that Claude Code was started in. Without it, every project's sessions are found. */
  project?: string;
  /** The default is `claudeDirectory()`. */
  claudeDir?: string;
}

const EXTENSION = ".jsonl";
const AGENT_PREFIX = "agent-";
/** The client cuts a folder's name here, and appends a hash. */
export const MAX_FOLDER_NAME = 200;

/** The client's own folder: `CLAUDE_CONFIG_DIR`, or `~/.claude`. */
export const claudeDirectory = (env: Readonly<Record<string, string | undefined>> = process.env): string =>
  resolve(env.CLAUDE_CONFIG_DIR || join(env.HOME || process.getBuiltinModule("node:os").homedir(), ".claude"));

/** Sessions, the last written first. Empty files and subagents are left out. */
export function findSessions({ project, claudeDir = claudeDirectory() }: SessionQuery = {}): Session[] {
  return projectFolders(claudeDir, project)
    .flatMap((folder) => transcriptsIn(folder, (name) => !name.startsWith(AGENT_PREFIX)))
    .filter(({ path }) => project === undefined || !isNamesake(projectOf(path), project))
    .map((file) => ({ id: basename(file.path, EXTENSION), ...file }))
    .sort((a, b) => b.modifiedAt - a.modifiedAt);
}

/** The folders that hold one project's transcripts, or every project's. */
export function projectFolders(claudeDir: string, project: string | undefined): string[] {
  const root = join(claudeDir, "projects");
  const isOwn = project === undefined ? () => true : isFolderOfProject(project);
  return entriesOf(root)
    .filter((folder) => isOwn(folder.name))
    .map((folder) => join(root, folder.name));
}

/** The name under which the client files every project, if the user has chosen one. It ignores any other form. */
const chosenFolderName = (): string | undefined => /^[\w-]+$/.exec(process.env.CLAUDE_CODE_PROJECT_DIR_NAME ?? "")?.[0];

/** Gives a test of whether a folder under `projects/` is one of this project's. */
export function isFolderOfProject(project: string): (folder: string) => boolean {
  const names = [resolve(project), realPath(resolve(project))].map(folderNameOf);
  const chosen = chosenFolderName();
  return (folder) => folder === chosen || names.some((name) => isFolderOf(folder, name));
}

/** The sessions' files in a project's folder, and in each whose name starts like it, as a subfolder's does. */
export function sessionFilesNear(claudeDir: string, project: string): TranscriptFile[] {
  const root = join(claudeDir, "projects");
  const names = [project, realPath(project)].map((path) => folderNameOf(path).slice(0, MAX_FOLDER_NAME));
  return entriesOf(root)
    .filter(
      (folder) => folder.name === chosenFolderName() || names.some((name) => `${folder.name}-`.startsWith(`${name}-`)),
    )
    .flatMap((folder) => transcriptsIn(join(root, folder.name), (name) => !name.startsWith(AGENT_PREFIX)));
}

/**
 * Whether this is another project that the client files in the same folder, as `a/b` is to `a-b`. Under a chosen
 * folder name any project may be, and a path that is gone is taken for this project's former one.
 */
export function isNamesake(other: string | undefined, project: string): boolean {
  if (other === undefined) return false;
  const own = realPath(resolve(project));
  const sharesFolder =
    folderNameOf(other) === folderNameOf(own) || (chosenFolderName() !== undefined && existsSync(other));
  return sharesFolder && realPath(other).normalize() !== own.normalize();
}

/** The session that a file belongs to. An `agent-*.jsonl` beside the sessions says so only in its records. */
export function sessionIdOf(path: string, recorded: string | undefined): string {
  const name = basename(path, EXTENSION);
  if (!name.startsWith(AGENT_PREFIX)) return name;
  const inside = path.lastIndexOf(`${sep}subagents${sep}`);
  return inside < 0 ? (recorded ?? name) : basename(path.slice(0, inside));
}

/** The files of a session's subagents. Those of the earliest clients have none: they are in the session's own. */
export const findSubagents = (sessionPath: string): Subagent[] => subagentFinder()(sessionPath);

/** Gives a `findSubagents` for many sessions, which looks through each project's folder only once. */
export function subagentFinder(): (sessionPath: string) => Subagent[] {
  const folders = new Map<string, { file: TranscriptFile; owner: string | undefined }[]>();
  return (sessionPath) => {
    const [folder, id] = [dirname(sessionPath), basename(sessionPath, EXTENSION)];
    const beside =
      folders.get(folder) ??
      transcriptsIn(folder, (name) => name.startsWith(AGENT_PREFIX)).map((file) => ({
        file,
        owner: firstValue(file.path, "sessionId"),
      }));
    folders.set(folder, beside);
    return [
      ...transcriptsUnder(join(folder, id, "subagents")),
      ...beside.filter(({ owner }) => owner === id).map(({ file }) => file),
    ].map((file) => ({ agentId: basename(file.path, EXTENSION).replace(AGENT_PREFIX, ""), ...file }));
  };
}

/** The files of a project's subagents whose session's own file is gone or empty. */
export function findOrphans({ project, claudeDir = claudeDirectory() }: SessionQuery = {}): Session[] {
  return projectFolders(claudeDir, project).flatMap((folder) => {
    const files = transcriptsUnder(folder);
    const paths = new Set(files.map(({ path }) => path));
    return files
      .filter(({ path }) => basename(path).startsWith(AGENT_PREFIX))
      .map((file) => ({ id: sessionIdOf(file.path, firstValue(file.path, "sessionId")), ...file }))
      .filter(({ id }) => !paths.has(join(folder, id + EXTENSION)))
      .filter(({ path }) => project === undefined || !isNamesake(projectOf(path), project));
  });
}

/** Where the own file of an orphan's session would be. */
export function sessionPathOf({ id, path }: Session): string {
  const inside = path.lastIndexOf(`${sep}subagents${sep}`);
  return join(dirname(inside < 0 ? path : path.slice(0, inside)), id + EXTENSION);
}

/** Every transcript of every project, at any depth. */
export const findTranscripts = (claudeDir: string = claudeDirectory()): TranscriptFile[] =>
  transcriptsUnder(join(claudeDir, "projects"));

/** The folder that a session was started in. */
export const projectOf = (sessionPath: string): string | undefined => firstValue(sessionPath, "cwd");

function firstValue(path: string, field: string): string | undefined {
  for (const record of readRecords(path, { containing: [`"${field}"`] })) {
    const value = asText(record[field]);
    if (value) return value;
  }
  return undefined;
}

export const folderNameOf = (project: string): string => project.normalize("NFC").replace(/[^a-zA-Z0-9]/g, "-");

const isFolderOf = (folder: string, name: string): boolean =>
  folder === name || (name.length > MAX_FOLDER_NAME && folder.startsWith(`${name.slice(0, MAX_FOLDER_NAME)}-`));

export function transcriptsUnder(folder: string, followed = new Set<string>()): TranscriptFile[] {
  const entries = entriesOf(folder);
  const files = transcriptsIn(folder, () => true, entries);
  for (const entry of entries) {
    if (entry.isFile()) continue;
    const path = `${folder}${sep}${entry.name}`;
    if (entry.isSymbolicLink()) {
      // A link may lead back up the tree.
      const target = realPath(path);
      if (followed.has(target) || isWithin(target, realPath(folder))) continue;
      followed.add(target);
    }
    for (const file of transcriptsUnder(path, followed)) files.push(file);
  }
  return files;
}

export function transcriptsIn(
  folder: string,
  accept: (name: string) => boolean,
  entries: Dirent[] = entriesOf(folder),
): TranscriptFile[] {
  const files: TranscriptFile[] = [];
  for (const { name } of entries) {
    if (!name.endsWith(EXTENSION) || !accept(name)) continue;
    const path = `${folder}${sep}${name}`;
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size === 0) continue;
    files.push(transcriptFileOf(path, stats));
  }
  return files;
}

export const transcriptFileOf = (path: string, { size, mtimeMs, birthtimeMs }: Stats): TranscriptFile => ({
  path,
  bytes: size,
  modifiedAt: mtimeMs,
  createdAt: birthtimeMs || mtimeMs,
});

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP"].includes((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

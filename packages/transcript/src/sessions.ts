import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { readRecords } from "./reader.ts";
import { asText } from "./records.ts";

export interface TranscriptFile {
  path: string;
  bytes: number;
  /** Milliseconds since the epoch. */
  modifiedAt: number;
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
const MAX_FOLDER_NAME = 200;

/** The client's own folder: `CLAUDE_CONFIG_DIR`, or `~/.claude`. */
export const claudeDirectory = (env: Readonly<Record<string, string | undefined>> = process.env): string =>
  resolve(env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), ".claude"));

/** Sessions, the last written first. Empty files and subagents are left out. */
export function findSessions({ project, claudeDir = claudeDirectory() }: SessionQuery = {}): Session[] {
  const root = join(claudeDir, "projects");
  const names = project === undefined ? undefined : [resolve(project), realPath(project)].map(folderNameOf);
  return entriesOf(root)
    .filter((folder) => names?.some((name) => isFolderOf(folder.name, name)) ?? true)
    .flatMap((folder) => transcriptsIn(join(root, folder.name), (name) => !name.startsWith(AGENT_PREFIX)))
    .map((file) => ({ id: basename(file.path, EXTENSION), ...file }))
    .sort((a, b) => b.modifiedAt - a.modifiedAt);
}

/** The files of a session's subagents. Those of the earliest clients have none: they are in the session's own. */
export function findSubagents(sessionPath: string): Subagent[] {
  const [folder, id] = [dirname(sessionPath), basename(sessionPath, EXTENSION)];
  const beside = transcriptsIn(folder, (name) => name.startsWith(AGENT_PREFIX));
  return [
    ...transcriptsUnder(join(folder, id, "subagents")),
    ...beside.filter(({ path }) => firstValue(path, "sessionId") === id),
  ].map((file) => ({ agentId: basename(file.path, EXTENSION).replace(AGENT_PREFIX, ""), ...file }));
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

const folderNameOf = (project: string): string => project.normalize("NFC").replace(/[^a-zA-Z0-9]/g, "-");

const isFolderOf = (folder: string, name: string): boolean =>
  folder === name || (name.length > MAX_FOLDER_NAME && folder.startsWith(`${name.slice(0, MAX_FOLDER_NAME)}-`));

function transcriptsUnder(folder: string, visited = new Set<string>()): TranscriptFile[] {
  // Links are followed, and may form a loop.
  const real = realPath(folder);
  if (visited.has(real)) return [];
  visited.add(real);
  const entries = entriesOf(folder);
  const deeper = entries.filter((entry) => !entry.isFile());
  return [
    ...transcriptsIn(folder, () => true, entries),
    ...deeper.flatMap((entry) => transcriptsUnder(join(folder, entry.name), visited)),
  ];
}

const transcriptsIn = (
  folder: string,
  accept: (name: string) => boolean,
  entries = entriesOf(folder),
): TranscriptFile[] =>
  entries.flatMap(({ name }) => {
    const path = join(folder, name);
    const stats = name.endsWith(EXTENSION) && accept(name) ? statSync(path, { throwIfNoEntry: false }) : undefined;
    return stats?.isFile() && stats.size > 0 ? [{ path, bytes: stats.size, modifiedAt: stats.mtimeMs }] : [];
  });

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP"].includes((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

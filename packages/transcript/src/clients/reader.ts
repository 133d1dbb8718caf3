// The line between Capsule and a client's transcripts. Only a reader knows its client's folders and records.
import type { ToolCall } from "../activity.ts";
import type { ContextSize } from "../context.ts";
import type { FileEdit } from "../edit-record.ts";
import type { ExchangeSource } from "../exchanges.ts";
import type { Outline } from "../outline.ts";
import type { Prompt } from "../prompts.ts";
import type { Match } from "../search.ts";
import type { Session, Subagent, TranscriptFile } from "../sessions.ts";

export type Env = Readonly<Record<string, string | undefined>>;

/** What tells where the clients keep their files. */
export interface Homes {
  claudeDir: string;
  env: Env;
}

/** A command that a call asked for, or a file that it asked to be shown. Paths are absolute. */
export type Effect = { kind: "shell"; commandLine: string; cwd: string } | { kind: "read"; path: string };

/** A tool call, with what it did in terms that name no tool. */
export interface SessionCall extends ToolCall {
  effects: Effect[];
  /** The files that a file tool changed. What a command changed is in no transcript. */
  edits: FileEdit[];
}

export type SessionActivity = { kind: "prompt"; prompt: Prompt } | { kind: "call"; call: SessionCall };

/** A place that holds a text. A copy of the session repeats its `id`. */
export interface Mention extends Omit<Match, "record"> {
  id: string | undefined;
  timestamp: string | undefined;
}

/** A session's file, and the folder in which the session began. */
export interface PlacedFile extends TranscriptFile {
  startedIn: string | undefined;
  /** Set if the client files it under the very folder that was asked for, whatever its records say. */
  isFiledThere?: boolean;
}

/** A fork has the first response of its parent, or a later one. */
export interface FirstResponse {
  id: string;
  at: number;
}

export interface Reader {
  /** As a flag names it. */
  client: string;
  /** As a person calls it. */
  title: string;
  /** Whether its hooks are told the ids that calls have in the transcript. */
  sharesCallIds: boolean;

  /** Where the transcripts are. */
  folder(homes: Homes): string;
  /** Whether this may be the environment of that session's shell or hook. */
  isInSession(env: Env, sessionId: string): boolean;
  /** Those that were started in this very folder, or else all. The last written comes first. */
  sessions(homes: Homes, project?: string): Session[];
  /** Their files, and those of their subagents. */
  files(homes: Homes, project?: string): TranscriptFile[];
  /** The wanted sessions that may have been started in or below a folder. */
  sessionsNear(homes: Homes, folder: string, wanted: (file: TranscriptFile) => boolean): PlacedFile[];
  /** Gives a function from a session's path to its subagents. Make one for many sessions. */
  subagentFinder(): (sessionPath: string) => Subagent[];

  /** The session that a file belongs to. If the file may be gone, pass the id that its scan found. */
  sessionIdOf(path: string, scanned?: string): string;
  /** What places a session before its forks. */
  firstResponse(path: string): FirstResponse | undefined;
  startedIn(path: string): string | undefined;
  /** When the agent last answered, or 0. */
  lastActive(path: string): number;
  /** Gives a function from a session's path to its title, whole and not redacted. */
  titleFinder(): (sessionPath: string) => string | undefined;
  /** A good guess at the title, where there is no time to read other files. */
  quickTitle(file: Pick<TranscriptFile, "path" | "bytes">): string | undefined;
  /** The prompts and calls, each once, and then the subagents' calls. */
  activity(path: string, subagents: Subagent[]): Iterable<SessionActivity>;
  /** `root` is the project's root, as the session knew it. */
  exchanges(path: string, root: string): ExchangeSource;
  outline(path: string): Outline;
  contextSize(path: string): ContextSize | undefined;
  compactionCount(path: string): number;
  search(path: string, text: string): Iterable<Mention>;
}

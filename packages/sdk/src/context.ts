import type { Store } from "./store.ts";

/**
 * Small JSON values that outlast a call, private to one plugin and one agent. They cost a file access and no
 * database. They are best effort: on a disk that cannot be written, nothing is kept and nothing throws.
 */
export interface State {
  get<Value>(key: string): Value | undefined;
  set(key: string, value: unknown): void;
  delete(key: string): void;
  /** True for the first caller with this key, also among parallel calls. */
  once(key: string): boolean;
}

export interface Session {
  /** In a command run outside a session, this is `undefined`. */
  id: string | undefined;
  /** Set inside a subagent. */
  agentId: string | undefined;
  /** Lasts as long as the session. */
  state: State;
  /** Like `state`, but one for the main agent and all of its subagents. */
  sharedState: State;
  /** Emptied when Claude's context is compacted or cleared: the place to note what Claude has been told. */
  contextState: State;
}

export interface Logger {
  /** Adds a line to this call's entry in `ch why`. Secrets are redacted. */
  note(text: string): void;
  /** Tells the user of a fault that the plugin works around, once in a session. */
  warn(text: string): void;
  /** Books text that reached Claude by a way that the host cannot see, such as a command's output, for `ch stats`. */
  countSent(characters: number): void;
}

export interface ClientInfo {
  /** `claude`, `codex` or `gemini`. */
  name: string;
  /** As a person calls it. */
  title: string;
  /** False where the agent gets replaced output as an error. There, replace it only to hide something. */
  replacesOutputQuietly: boolean;
}

/** What a handler, tool or check is given. Nothing is opened until it is used. */
export interface Context {
  projectRoot: string;
  /** The coding agent. In a command that the user runs, it is Claude Code. */
  client: ClientInfo;
  /** Claude Code's own folder, in every client, since they share what is stored there: `CLAUDE_CONFIG_DIR`, or `~/.claude`. */
  claudeDir: string;
  /** Read this and not `process.env`, so that tests can set it. */
  env: Readonly<Record<string, string | undefined>>;
  session: Session;
  /** The plugin's own databases, blobs and folders. No other plugin's names can clash with them. */
  privateStore: Store;
  /** The same, for what is to be shared: plugins that use one name get what is behind it. */
  store: Store;
  log: Logger;
  /** In a handler, command or tool, the globs of the files that plugins marked as secret, beyond the usual `.env` and key files. */
  secretGlobs?: readonly string[];
  /** Aborted when the time limit is reached, or the user interrupts a command. */
  signal: AbortSignal;
  /** True under `ch replay`, where the event is from the past and the store is a throwaway. */
  replaying: boolean;
  /** The program and the first arguments that start this `ch`. */
  chCommand: readonly [string, ...string[]];
}

/** What a `ch` subcommand is given. */
export interface CommandContext extends Context {
  cwd: string;
  /** Writes to the command's output, adding nothing. */
  write(content: string | Uint8Array): void;
  /** Shows the progress of long work on a terminal. */
  progress(text: string): void;
  /** Asks on a terminal. Without one, the answer is no. */
  confirm(question: string): Promise<boolean>;
}

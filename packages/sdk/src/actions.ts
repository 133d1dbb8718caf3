// An agent reaches one effect by many tools: it writes a file with Write, Edit, a heredoc or `sed -i`. The host turns
// each tool call into actions, so that a plugin need not know which tool it was.
import type { HookRequest } from "@capsule-hooks/protocol";
import type { CallOutcome } from "@capsule-hooks/protocol/internal";

/** Before a call, its actions are foreseen and can be blocked. After it, they have happened. */
export type Moment = "before" | "after";

/**
 * What every action has. Where only running a command would tell some text, as in `$(date).log`, the text has `…` in
 * that place and the action's `unknown` names the part.
 */
type FromCall<When extends Moment> = {
  /** The request that the action was worked out from. A skill's inline command has these fields under its own event. */
  event: HookRequest<When extends "before" ? "PreToolUse" : "PostToolUse" | "PostToolUseFailure">;
  /** The shell command line that it comes from. It is `undefined` for a file tool. */
  commandLine: string | undefined;
  /**
   * All the actions of the call, this one included, in order: a program's reads and writes follow its `run`. A write
   * that the line does not name comes before every `run`, since nobody knows which of them made it.
   */
  sameCall: readonly Action<When>[];
} & (When extends "after" ? { /** Of the whole call. */ outcome: CallOutcome } : unknown);

/** One program that a command line starts. Wrappers, pipes, substitutions and `sh -c` are unwrapped. */
export type RunAction<When extends Moment = "before"> = FromCall<When> & {
  kind: "run";
  commandLine: string;
  /** Its name, with no folder. */
  program: string;
  /** Unquoted, with variables, braces, globs and `~` expanded. */
  args: string[];
  cwd: string;
  /** What starts it, outermost first, such as `sudo`, `npx` or `xargs`. */
  wrappers: string[];
  unknown: ("program" | "args" | "cwd")[];
};

export type ReadAction<When extends Moment = "before"> = FromCall<When> & {
  kind: "read";
  /** Absolute. A search or a copy may name a folder. */
  path: string;
  /**
   * `view` shows the agent the file or a part of it, and `search` the lines that match. With `use`, the content goes
   * elsewhere: into a copy, a variable or another program.
   */
  purpose: "view" | "search" | "use";
  /** Globs that narrow the search of a folder to some files. */
  filter: string[];
  unknown: "path"[];
};

/** Its texts have LF line ends and no byte order mark. They are read when you first look at them. */
export type WriteAction<When extends Moment = "before"> = FromCall<When> & {
  kind: "write";
  /** Absolute. A folder that is removed, moved or copied gives an action for itself and one for each file in it. */
  path: string;
  removed: boolean;
  /** True if a part of the file is changed and the rest is kept, as by an edit or an append. */
  partial: boolean;
  /** The whole text that the file is left with. Before the call, it is known where the call spells it out. */
  content: string | undefined;
  /** It is `undefined` for a new file, and where `unknown` names it. */
  previousContent: string | undefined;
  /** False where its path or its author is unknown. Unlike `unknown`, it is there without reading the file. */
  certain: boolean;
  /** `author` means that the file changed while the call ran, and that something else may have changed it. */
  unknown: ("path" | "content" | "previousContent" | "author")[];
} & (When extends "after"
    ? { /** True if the call spelled the content out, so that `before` handlers have judged it. */ foreseen: boolean }
    : unknown);

/** A whole command line, for what is done once for all its programs. Those are in `sameCall`. */
export type ShellAction<When extends Moment = "before"> = FromCall<When> & {
  kind: "shell";
  commandLine: string;
  /** The line in Bash's syntax, for parsing. It is `commandLine` itself, or what a PowerShell line comes to. */
  bashLine: string;
  /** Where the line starts. */
  cwd: string;
  /** True only where the line surely changes no file. */
  readOnly: boolean;
  /** True only where it is read-only and also shows no file's content and no variable, as `ls` or `git status`. */
  onlyLists: boolean;
  /** True if it, or a part of it, goes on after the call has ended. */
  background: boolean;
  /** `actions` means that the line is too large to work out, so that `sameCall` lists nothing of it. */
  unknown: ("cwd" | "actions")[];
};

export type Action<When extends Moment = "before"> =
  RunAction<When> | ReadAction<When> | WriteAction<When> | ShellAction<When>;

export type ActionKind = Action["kind"];

/** A change that a plugin saw a command make. The texts may be getters, which are then read only when needed. */
export interface DetectedWrite {
  /** Absolute. */
  path: string;
  change: "created" | "changed" | "removed";
  /** Leave a text out where it is binary, secret or too large. */
  content?: string;
  previousContent?: string;
  /** True if something other than the command may have made the change. */
  unattributed?: boolean;
}

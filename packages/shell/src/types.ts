/** Stands in for text that only running the line would tell, such as `$(date)`. No real argument can hold it. */
export const UNKNOWN = "\0";

export interface Redirect {
  mode: "read" | "write" | "append";
  /** The file descriptor: 0 for input, 1 for output (`&>` too), 2 for errors. */
  descriptor: number;
  path: string;
  /** What `path` is relative to. A block's redirection is opened before any `cd` inside it. */
  cwd: string;
  /** Set on a loop's or a branch's, where it is not known how often each command inside writes to it. */
  isOfBranches?: boolean;
}

/** One program that a command line runs. Any of its strings may hold `UNKNOWN`. */
export interface Command {
  /** The name without its folder, once wrappers are taken off. Empty for a bare redirection, as in `> file`. */
  program: string;
  /** The program as it was written, if that has a folder in it. */
  path?: string;
  /** Unquoted, with variables, braces and `~` expanded. */
  args: string[];
  /** What starts the program, outermost first, such as `sudo`, `npx`, `xargs` or `bash`. */
  wrappers: string[];
  /** Those of the wrappers that have a subcommand, with it, such as `pnpm dlx`. */
  wrapperCalls?: string[];
  /** Where it runs, after each `cd` before it. */
  cwd: string;
  /** Its own redirections to and from files, after those of the blocks around it. */
  redirects: Redirect[];
  /** The text of its heredoc or here-string, or of an `echo` piped into it. */
  input?: string;
  /** For git, the values that the line gives to `GIT_DIR` and `GIT_WORK_TREE`, where they are known. */
  gitVariables?: { gitDir?: string; workTree?: string };
  pipedFrom?: Command;
  pipedTo?: Command;
  /** True inside `$(...)` or `<(...)`, where the output goes to another command and is not shown. */
  captured: boolean;
}

/** A command line, taken apart. */
export interface ParsedLine {
  commands: Command[];
  /** Where it leaves the shell. */
  endCwd: string;
  /** With a syntax error, `commands` holds only what could be made out. */
  hasErrors: boolean;
  /** True if a part of it is put in the background. */
  detaches: boolean;
  /** True if it sets a variable, such as `PATH`, by which a known program may run other code. */
  altersPrograms: boolean;
}

/** What the caller knows about the files. Paths are absolute. */
export interface Disk {
  /** The names in a folder, for expanding globs. */
  list(directory: string): string[];
  /** True only for a file that is sure to be there when the line tests for it. Dead branches are left out. */
  surelyExists(path: string): boolean;
  /** What a command such as `find` or `ls` would print, if that can be told. */
  output(command: Command): string | undefined;
  /** The variables that a sourced file sets. From there on, their values are unknown. */
  variablesIn?(path: string): string[];
}

export interface ParseOptions {
  /** The default is `.`, which leaves each command's `cwd` relative. */
  cwd?: string;
  env?: Readonly<Record<string, string | undefined>>;
  /** Without it, globs stay as they are written and both sides of each test are listed. */
  disk?: Disk;
}

/** The script of a shell other than Bash. */
export interface Launched {
  bashLine: string;
  /** Where it runs, if that is not where it was started. */
  folder?: string;
}

export interface WalkOptions extends ParseOptions {
  /** Stands in for `env`. To copy the process's environment takes longer than to read most lines. */
  variable?(name: string): string | undefined;
  /** Without it, `pwsh` and `cmd` are programs like any other. */
  readPowerShell?: (program: string, args: readonly string[], input: () => string) => Launched | undefined;
  /** The position of a command that is taken to fail. What would then not run is left out. */
  failing?: number;
}

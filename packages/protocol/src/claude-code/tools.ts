// Claude Code's tools: what they take, and what each call of one comes to.
import { resolved } from "@capsule-hooks/paths/internal";
import { isObject } from "@capsule-hooks/text/internal";
import {
  type Call,
  type CallOutcome,
  type Client,
  homeOf,
  type ShellCall,
  type ToolUse,
  type WriteCall,
} from "../client.ts";
import type { HookRequest } from "../events.ts";
import { applyEdits, plainText, type Replacement } from "./edit.ts";

/** The inputs of the client's own tools, under the keys that the tools use. */
export interface ToolInputs {
  Bash: { command: string; description?: string; timeout?: number; run_in_background?: boolean };
  PowerShell: ToolInputs["Bash"];
  Read: { file_path: string; offset?: number; limit?: number };
  Write: { file_path: string; content: string };
  Edit: { file_path: string } & Replacement;
  MultiEdit: { file_path: string; edits: Replacement[] };
  NotebookEdit: { notebook_path: string; new_source: string; cell_id?: string; edit_mode?: string };
  Grep: { pattern: string; path?: string; glob?: string; type?: string; output_mode?: string };
  Glob: { pattern: string; path?: string };
  WebFetch: { url: string; prompt: string };
  Agent: { description: string; prompt: string; subagent_type?: string };
  TodoWrite: { todos: { content: string; status: string }[] };
  TaskCreate: { subject: string; description?: string };
  TaskUpdate: { taskId: string; subject?: string; status?: string };
}

/** The text that a call cannot be judged without. The client refuses such a call too. */
export const REQUIRED_TOOL_TEXT: Readonly<Record<string, readonly string[]>> = {
  Bash: ["command"],
  PowerShell: ["command"],
  Read: ["file_path"],
  Write: ["file_path"],
  Edit: ["file_path"],
  MultiEdit: ["file_path"],
  NotebookEdit: ["notebook_path"],
  Grep: [],
};

export const TOOLS: Client["tools"] = {
  // A matcher of `Bash` takes in Monitor too.
  shell: ["Bash", "PowerShell"],
  read: ["Read", "Grep"],
  write: ["Write", "Edit", "MultiEdit", "NotebookEdit"],
};

export const alsoMatches: NonNullable<Client["alsoMatches"]> = ({ toolName, toolInput, toolResponse }) =>
  toolName === "Monitor" && typeof toolInput.command === "string" && !toolResponse ? "Bash" : undefined;

const textIn = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

function shellCallOf({ toolName, toolInput: input, cwd }: ToolUse): ShellCall | undefined {
  const isShell = TOOLS.shell.includes(toolName) || toolName === "Monitor";
  if (!isShell || typeof input.command !== "string") return undefined;
  const background = toolName === "Monitor" || input.run_in_background === true;
  const call: ShellCall = { kind: "shell", commandLine: input.command, cwd, background };
  return toolName === "PowerShell" ? { ...call, syntax: "powershell" } : call;
}

export const callsOf: Client["callsOf"] = (use, env = process.env): Call[] => {
  const { toolName, toolInput: input, cwd } = use;
  const shellCall = shellCallOf(use);
  if (shellCall) return [shellCall];
  // The client trims a path, and expands `~`.
  const locate = (given: string): string => {
    const path = given.trim();
    return resolved(cwd, path[0] === "~" ? path.replace(/^~(?=$|[\\/])/, () => homeOf(env)) : path);
  };
  if (toolName === "Grep") {
    // Commas part globs, but not inside braces.
    const filter = textIn(input.glob)?.match(/(?:\{[^{}]*\}|[^\s,])+/g) ?? [];
    return [{ kind: "read", path: locate(textIn(input.path) ?? ""), search: { filter } }];
  }
  const path = textIn(toolName === "NotebookEdit" ? input.notebook_path : input.file_path);
  if (path === undefined) return [];
  if (toolName === "Read") return [{ kind: "read", path: locate(path) }];
  return TOOLS.write.includes(toolName) ? writesOf(use, path, locate) : [];
};

function writesOf(use: ToolUse, given: string, locate: (path: string) => string): WriteCall[] {
  const { toolName, toolInput: input } = use;
  const response = isObject(use.toolResponse) ? use.toolResponse : {};
  if (response.staged || response.error) return [];
  const apply: WriteCall["apply"] = (previous) => {
    if (toolName === "Write") return typeof input.content === "string" ? plainText(input.content) : undefined;
    const edits = toolName === "Edit" ? [input] : input.edits;
    const text = Array.isArray(edits) ? previous() : undefined;
    return text === undefined ? undefined : applyEdits(text, edits as Replacement[]);
  };
  // The client blanks the field for a large file.
  const original =
    textIn(response.originalFile ?? response.originalFileContents ?? response.original_file) || undefined;
  const previous = response.type === "create" ? null : original && plainText(original);
  return [{ kind: "write", path: locate(given), partial: toolName !== "Write", apply, previous }];
}

export function outcomeOf(request: HookRequest<"PostToolUse" | "PostToolUseFailure">): CallOutcome {
  if (request.hookEventName === "PostToolUseFailure") {
    const { error = "", isInterrupt } = request;
    const [line = "", code] = /^Exit code (\d+)\n?/.exec(error) ?? [];
    const exitCode = code === undefined ? undefined : Number(code);
    return { status: isInterrupt ? "interrupted" : "failed", exitCode, output: error.slice(line.length) };
  }
  const response = isObject(request.toolResponse) ? request.toolResponse : { stdout: request.toolResponse };
  const output = [textIn(response.stdout), textIn(response.stderr)].filter(Boolean).join("\n");
  if (response.interrupted) return { status: "interrupted", output };
  const call = shellCallOf(request);
  if (!call) return { status: "succeeded", output };
  if (call.background || response.backgroundTaskId) return { status: "running", output };
  // The client explains a code that it takes for no failure, such as that of a search with no match.
  return { status: "succeeded", exitCode: response.returnCodeInterpretation ? undefined : 0, output };
}

/** The keys that a replacement has to keep. */
const OUTPUT_KEYS: Readonly<Record<string, readonly string[]>> = {
  Bash: ["stdout", "stderr", "interrupted"],
  PowerShell: ["stdout", "stderr", "interrupted"],
  Read: ["type", "file"],
};

/** The client checks a replacement against its own tool's shape, and says nothing where it drops one. */
export const takesOutput: Client["takesOutput"] = ({ toolName, toolResponse: original }, output) => {
  if (toolName.startsWith("mcp__") || !isObject(original)) return true;
  const keys = Object.hasOwn(OUTPUT_KEYS, toolName) ? OUTPUT_KEYS[toolName] : [];
  return (
    isObject(output) && (keys ?? []).every((key) => !(key in original) || typeof output[key] === typeof original[key])
  );
};

/** No tool nests its text so deep, and to follow every level could overflow the stack. */
const MAX_SHOWN_DEPTH = 100;

export const mapShownText: Client["mapShownText"] = ({ toolName, toolResponse }, change) => {
  const walk = (value: unknown, depth: number): unknown => {
    if (typeof value === "string") return value && change(value);
    if (depth === MAX_SHOWN_DEPTH) return value;
    if (Array.isArray(value)) return value.map((inner) => walk(inner, depth + 1));
    if (!isObject(value) || value.isImage || /^(?:image|audio|pdf)$/.test(String(value.type))) return value;
    let copy = value;
    for (const key in value) {
      const isShown = key !== "type" && (key !== "filePath" || toolName !== "Read");
      const inner = isShown ? walk(value[key], depth + 1) : value[key];
      if (inner === value[key]) continue;
      if (copy === value) copy = { ...value };
      copy[key] = inner;
    }
    return copy;
  };
  // Claude is not shown an edit's response. It is the record from which the file is restored.
  return TOOLS.write.includes(toolName) ? toolResponse : walk(toolResponse, 0);
};

export const savedOutputOf: Client["savedOutputOf"] = ({ toolName, toolResponse }) =>
  isObject(toolResponse) && !toolName.startsWith("mcp__") ? textIn(toolResponse.persistedOutputPath) : undefined;

const SUBJECT_KEYS = ["command", "file_path", "notebook_path", "pattern", "url"];

export const subjectOf: Client["subjectOf"] = ({ toolInput }) =>
  SUBJECT_KEYS.map((key) => textIn(toolInput[key])).find((value) => value !== undefined);

/** Of an output that the client saved to a file, Claude sees only a preview. */
const PREVIEW_LENGTH = 2000;

export function shownLength(output: unknown): number {
  if (typeof output === "string") return output.length;
  if (typeof output !== "object" || output === null) return 0;
  const length = Object.values(output).reduce((sum: number, inner) => sum + shownLength(inner), 0);
  return "persistedOutputPath" in output && output.persistedOutputPath ? Math.min(length, PREVIEW_LENGTH) : length;
}

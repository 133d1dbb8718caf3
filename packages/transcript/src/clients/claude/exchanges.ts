// Claude Code's transcripts as exchanges.
import { basename } from "node:path";
import { isStub } from "@capsule-hooks/copies/internal";
import { modifiedAt } from "@capsule-hooks/files/internal";
import { claudeCode } from "@capsule-hooks/protocol/internal";
import { isObject } from "@capsule-hooks/text/internal";
import type { Exchange, ExchangeSource, Step } from "../../exchanges.ts";
import { transientLines } from "../../lines.ts";
import { promptOf } from "../../prompts.ts";
import { parseLine } from "../../reader.ts";
import { asText, blocksOf, type ContentBlock, isResponse, textOf, timeOf } from "../../records.ts";

const PART_BYTES = 2 * 1024 * 1024;
/** Enough to reach past the ids that the client writes before a message's content. */
const HEAD_BYTES = 900;
const WITHOUT_STEPS = ['"type":"progress"', '"type":"file-history-snapshot"', '"isSidechain":true'];
const IS_ERROR = Buffer.from('"is_error"');

/** What hooks and the client add to a message, each on lines of its own. */
const INJECTED = /^[ \t]*<(system-reminder|capsule|notes|[a-z-]+-hook|ide_[a-z_]+)>[\s\S]*?(?:<\/\1>|$(?![\s\S]))/gm;
/** The command was stopped by a hook, a rule or the user, and so says nothing about the project. */
const NOT_RUN =
  /^(?:<tool_use_error>|\w*ToolUse\b|The user doesn't want|\[Request interrupted|Permission |This (?:Bash )?command (?:requires|contains)|.{0,300} was blocked\. For security|Claude requested|Error: \w+ operation blocked)/;

const withoutInjected = (text: string): string => (text.includes("<") ? text.replace(INJECTED, "") : text);

const CLIENT_WORKTREE = /^.*[\\/]\.claude[\\/]worktrees[\\/][^\\/]+/;

/** The client's own worktrees lie inside the project, and a session may enter one at any time. */
export const rootAt = (cwd: string, root: string): string => {
  const worktree = (cwd.includes("worktrees") && CLIENT_WORKTREE.exec(cwd)?.[0]) || root;
  return worktree.length > root.length ? worktree : root;
};

export const claudeSource = (path: string, root: string): ExchangeSource => ({
  client: claudeCode.name,
  sessionId: basename(path, ".jsonl"),
  path,
  read: (offset) => readExchanges(path, root, offset),
});

function* readExchanges(path: string, root: string, offset: number): Generator<Exchange> {
  let steps: Step[] = [];
  let [start, end, at, cwd] = [offset, offset, modifiedAt(path), root];
  const stepByCall = new Map<unknown, Step>();
  for (const line of transientLines(path, offset)) {
    const record = mayHoldStep(line.bytes) ? parseLine(line) : "blank";
    if (typeof record !== "object" && !line.terminated) break;
    if (typeof record === "object" && !record.isSidechain) {
      at = timeOf(record.timestamp) || at;
      const prompt = withoutInjected(promptOf(record)?.text ?? "").trim();
      if (steps.length > 0 && (prompt || (end - start > PART_BYTES && record.type === "assistant"))) {
        yield { steps, root: rootAt(cwd, root), end };
        [steps, start] = [[], end];
      }
      cwd = asText(record.cwd) ?? cwd;
      if (prompt) steps.push({ kind: "prompt", text: prompt, at });
      for (const block of prompt ? [] : blocksOf(record.message?.content)) {
        const failed = block.is_error === true ? stepByCall.get(block.tool_use_id) : undefined;
        const step = isResponse(record) ? stepOf(block, cwd, at) : undefined;
        if (step) steps.push(step);
        if (step && block.id) stepByCall.set(block.id, step);
        if (failed) steps = afterFailure(steps, failed, textOf(block.content), at);
      }
    }
    end = line.end;
  }
  if (end > start) yield { steps, root: rootAt(cwd, root), end };
}

/** Most of a transcript is tool output, which need not be parsed unless it is an error. */
function mayHoldStep(line: Buffer): boolean {
  const head = line.toString("latin1", 0, HEAD_BYTES);
  if (WITHOUT_STEPS.some((mark) => head.includes(mark))) return false;
  if (!head.includes('"type":"tool_result"')) return true;
  const flag = line.indexOf(IS_ERROR);
  return flag >= 0 && (line.toString("latin1", flag, flag + 20).includes("true") || line.includes(IS_ERROR, flag + 1));
}

function stepOf(block: ContentBlock, cwd: string, at: number): Step | undefined {
  const toolInput = isObject(block.input) ? block.input : {};
  // A plan is an answer that is handed over through a tool.
  const said = asText(block.name === "ExitPlanMode" ? toolInput.plan : block.type === "text" && block.text);
  if (said) return isStub(said) ? undefined : { kind: "answer", text: withoutInjected(said), at };
  if (block.type !== "tool_use") return undefined;
  const [call] = claudeCode.callsOf({ toolName: asText(block.name) ?? "", toolInput, cwd });
  if (call?.kind === "shell")
    return isStub(call.commandLine) ? undefined : { kind: "command", text: call.commandLine, cwd: call.cwd, at };
  return call && !(call.kind === "read" && call.search) ? { kind: call.kind, path: call.path, at } : undefined;
}

/** A failed command is followed by its error, and any other call that failed is left out. */
function afterFailure(steps: Step[], failed: Step, output: string, at: number): Step[] {
  if (failed.kind === "answer") return steps;
  if (failed.kind !== "command" || NOT_RUN.test(output)) return steps.filter((step) => step !== failed);
  const error: Step = { kind: "error", text: isStub(output) ? "" : withoutInjected(output), at };
  return steps.toSpliced(steps.indexOf(failed) + 1, 0, error);
}

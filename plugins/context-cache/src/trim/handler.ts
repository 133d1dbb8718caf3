// These run after most tool calls, so they load nothing more and touch no file unless there may be something to trim.
import type { Action, Answer, Context, PluginApi, ReadAction, ShellAction } from "@capsule-hooks/sdk";
import { CACHE_FOLDER, DIGEST_PREFIX, FOLDED_PREFIX, namesTool, RETRIEVAL_TOOL } from "../names.ts";
import type { Options } from "../options.ts";
import { isLarge, outputOf, type ToolOutput } from "./tool-output.ts";
import type { Source } from "./trim.ts";

const MIN_FOLDABLE = 400;
/** Signs of colour, progress or passing tests. It errs towards yes. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it starts a terminal's code.
const MAY_FOLD = /[\u001b\r✓✔√]|\d ?%|\bok\b| OK \]|\(pass\)|PASS| Passed |Progress|Tests run/;
const RETRIEVAL_COMMAND = /\bccm get /;

export function addTrimming(api: PluginApi, options: Options): void {
  const limit = { timeoutMs: 20_000 };
  api.after("shell", limit, (shell, ctx) => afterShell(shell, ctx, options));
  // A file that Claude asked to see is never trimmed, but the matches of a search are.
  api.after("read", { ...limit, where: { purpose: "search" } }, (read, ctx) => afterSearch(read, ctx, options));
  api.after("read", { onlyRecords: true }, ({ event, commandLine, path }, ctx) => {
    const output = commandLine === undefined && path.includes(CACHE_FOLDER) && outputOf(event);
    if (output) countRetrieval(output, ctx);
  });
  // These tools take no action on files, and so can only be named.
  api.on("PostToolUse", { ...limit, tool: ["WebFetch", "mcp__*"] }, (event, ctx) => {
    const output = outputOf(event);
    const isRetrieval = event.toolName.endsWith(`__${RETRIEVAL_TOOL}`);
    if (!output || isRetrieval) return undefined;
    if (JSON.stringify(event.toolInput).includes(CACHE_FOLDER)) return countRetrieval(output, ctx);
    return trimIfDue({ toolName: event.toolName }, output, ctx, options);
  });
  api.filterOutput(
    async (_, ctx, commandLine = "") => {
      if (isExempt("Bash", options) || commandLine.includes(CACHE_FOLDER) || RETRIEVAL_COMMAND.test(commandLine))
        return undefined;
      return (await import("./trim.ts")).trimmer({ toolName: "Bash", commandLine, failed: true }, ctx, options);
    },
    { onlyFailing: true, timeoutMs: 10_000 },
  );
}

async function afterShell(shell: ShellAction<"after">, ctx: Context, options: Options): Promise<Answer | undefined> {
  const { event, commandLine, sameCall } = shell;
  const output = outputOf(event);
  if (!output) return undefined;
  if (commandLine.includes(CACHE_FOLDER)) return countRetrieval(output, ctx);
  // The client takes some exit codes for success, such as grep's 1. The filter has then had its turn.
  const isDone = output.text.startsWith(DIGEST_PREFIX) || output.text.startsWith(FOLDED_PREFIX);
  if (isDone || sameCall.some(runsRetrieval)) return undefined;
  return trimIfDue({ toolName: event.toolName, commandLine: shell.bashLine }, output, ctx, options);
}

async function afterSearch(read: ReadAction<"after">, ctx: Context, options: Options): Promise<Answer | undefined> {
  const { event, commandLine, path } = read;
  const output = commandLine === undefined && !path.includes(CACHE_FOLDER) && outputOf(event);
  return output ? trimIfDue({ toolName: event.toolName }, output, ctx, options) : undefined;
}

/** Reading from the cache counts against the saving. `ch ccm get` and the retrieval tool book their own text. */
const countRetrieval = ({ text }: ToolOutput, ctx: Context): undefined => void ctx.log.countSent(text.length);

const runsRetrieval = (action: Action<"after">): boolean =>
  action.kind === "run" && RETRIEVAL_COMMAND.test(action.args.join(" "));

const isExempt = (toolName: string, { neverTrim }: Options): boolean =>
  neverTrim.some((pattern) => namesTool(pattern, toolName));

async function trimIfDue(
  source: Source,
  output: ToolOutput,
  ctx: Context,
  options: Options,
): Promise<Answer | undefined> {
  const { text, saved, isList } = output;
  const mayFold = source.commandLine !== undefined && text.length >= MIN_FOLDABLE && MAY_FOLD.test(text);
  const isDue = saved !== undefined || isLarge(text, options) || mayFold;
  if (!isDue || isList || !ctx.client.replacesOutputQuietly || isExempt(source.toolName, options)) return undefined;
  return (await import("./trim.ts")).trim(source, output, ctx, options);
}

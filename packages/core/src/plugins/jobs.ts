import type { Answer, CallOutcome, Context, DetectedWrite, Finding, HookRequest } from "@capsule-hooks/sdk";
import { type ActionData, completeActions } from "../actions/data.ts";
import { type JobLog, openContext, type Setting } from "../context.ts";
import { toAnswers, toDetectedWrites } from "./answers.ts";
import { type Instance, schemaOf } from "./instantiate.ts";
import { type Manifest, takesAction } from "./manifest.ts";
import type { OptionInfo } from "./schemas.ts";

export interface HandlerJob {
  handler: number;
  request: HookRequest;
  /** All those of the call, for a handler of actions. */
  actions?: readonly ActionData[];
  outcome?: CallOutcome;
  secretGlobs?: readonly string[];
}

/** All that the host asks of a plugin. Jobs and results are plain data, so the plugin can be in another process. */
export type Job =
  | { kind: "manifest" }
  | { kind: "options" }
  | ({ kind: "event" } & HandlerJob)
  | ({ kind: "detect" } & HandlerJob)
  | { kind: "filter"; handler: number; texts: string[]; request?: HookRequest; commandLine?: string }
  | { kind: "tool"; name: string; input: unknown; secretGlobs?: readonly string[] }
  | { kind: "warm-up"; name: string; secretGlobs: readonly string[] }
  | { kind: "check"; name: string };

interface Results {
  manifest: Manifest;
  options: OptionInfo[];
  event: Answer[];
  detect: readonly DetectedWrite[] | undefined;
  filter: string[] | undefined;
  tool: string;
  "warm-up": undefined;
  check: Finding | undefined;
}

export interface Done<Kind extends Job["kind"] = Job["kind"]> {
  result: Results[Kind];
  log: JobLog;
  /** @deprecated Use `log`. */
  remarks: JobLog;
}

export async function perform(instance: Instance, job: Job, setting: Setting): Promise<Done> {
  const { ctx, log, close } = openContext(instance.plugin.name, setting);
  try {
    return { result: await resultOf(instance, job, ctx), log, remarks: log };
  } finally {
    close();
  }
}

async function resultOf(instance: Instance, job: Job, ctx: Context): Promise<Done["result"]> {
  switch (job.kind) {
    case "event":
      return answer(instance, job, ctx);
    case "detect":
      return toDetectedWrites(await callsOf(instance, job, ctx)[0]?.());
    case "filter":
      return filterTexts(instance, job, ctx);
    case "check":
      return instance.checks.get(job.name)?.(ctx);
    case "tool":
      ctx.secretGlobs = job.secretGlobs;
      return runTool(instance, job, ctx);
    case "warm-up":
      return warmUp(instance, job, ctx);
    case "manifest":
      return manifestOf(instance);
    case "options": {
      const { jsonSchemaOf, optionsOf } = await import("./schemas.ts");
      return instance.plugin.options ? optionsOf(jsonSchemaOf(await schemaOf(instance.plugin.options))) : [];
    }
  }
}

/** A call of the handler for the request, or one for each action that it subscribes to. */
function callsOf(instance: Instance, job: HandlerJob, ctx: Context): (() => unknown)[] {
  const { request: event, outcome, actions = [] } = job;
  const handler = instance.handlers[job.handler];
  if (!handler) return [];
  ctx.secretGlobs = job.secretGlobs;
  const { action, oncePerCall } = handler.subscription;
  const subjects = action
    ? completeActions(actions, event, outcome).filter((each) => takesAction(handler.subscription, each))
    : [event];
  return subjects.slice(0, oncePerCall ? 1 : undefined).map((subject) => () => handler.run(subject, ctx));
}

/** A removal of a folder may draw a block for each of its files. */
const MAX_BLOCKS = 10;

async function answer(instance: Instance, job: HandlerJob, ctx: Context): Promise<Answer[]> {
  const calls = callsOf(instance, job, ctx);
  if (calls.length === 1) return toAnswers(await calls[0]?.());
  const distinct = new Map<string, Answer>();
  let blocks = 0;
  for (const [index, call] of calls.entries()) {
    // The first look at the signal is slow, and a short list needs none.
    if (blocks >= MAX_BLOCKS || (index > 20 && ctx.signal.aborted)) break;
    for (const each of toAnswers(await call())) {
      distinct.set(JSON.stringify(each), each);
      if (each.kind === "block") blocks++;
    }
  }
  return [...distinct.values()];
}

async function filterTexts(
  instance: Instance,
  job: Job & { kind: "filter" },
  ctx: Context,
): Promise<string[] | undefined> {
  const filter = await instance.handlers[job.handler]?.run(job.request, ctx, job.commandLine);
  if (!filter) return undefined;
  const texts = typeof filter === "function" ? job.texts.map((text): unknown => filter(text)) : [undefined];
  if (texts.every((text) => typeof text === "string")) return texts;
  throw new Error("its filterOutput returned no function from text to text. Return one, or nothing");
}

async function runTool(instance: Instance, { name, input }: Job & { kind: "tool" }, ctx: Context): Promise<string> {
  const tool = instance.tools.find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`It has no tool "${name}"`);
  const schema = await schemaOf(tool.input);
  const parsed = await schema["~standard"].validate(input);
  if (parsed.issues) throw new Error((await import("./schemas.ts")).explainIssues(schema, input, parsed.issues));
  return String(await tool.run(parsed.value, ctx));
}

async function warmUp(instance: Instance, job: Job & { kind: "warm-up" }, ctx: Context): Promise<undefined> {
  const noTerminal = { cwd: ctx.projectRoot, write() {}, progress() {}, confirm: async () => false };
  const command = instance.commands.find(({ name }) => name === job.name);
  await command?.run({ args: [], flags: { resident: true } }, { ...ctx, ...noTerminal, secretGlobs: job.secretGlobs });
}

async function manifestOf(instance: Instance): Promise<Manifest> {
  const { name, description, replay, canBlock, guard = false } = instance.plugin;
  const tools = instance.tools.map(async (tool) => ({
    name: tool.name,
    description: tool.description,
    allow: tool.allow,
    inputSchema: (await import("./schemas.ts")).jsonSchemaOf(await schemaOf(tool.input)),
  }));
  return {
    name,
    description,
    replay,
    canBlock,
    guard,
    timeoutMs: instance.timeoutMs,
    subscriptions: instance.handlers.map((handler) => handler.subscription),
    commands: instance.commands.map(({ run, ...command }) => command),
    tools: await Promise.all(tools),
    slashCommands: instance.slashCommands.map(({ run, timeoutMs, ...command }) => command),
    checks: [...instance.checks.keys()],
    allowedCommands: instance.allowedCommands,
    ...(instance.secretGlobs.length > 0 && { secretGlobs: instance.secretGlobs }),
  };
}

import { isDeepStrictEqual } from "node:util";
import { EVENT_NAMES, isEventName } from "@capsule-hooks/protocol";
import type {
  ActionKind,
  Command,
  Context,
  EventName,
  HandlerOptions,
  HookRequest,
  LazySchema,
  Plugin,
  PluginApi,
  SlashCommand,
  Tool,
  ToolFilter,
} from "@capsule-hooks/sdk";
import { isObject } from "@capsule-hooks/text/internal";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import { didYouMean } from "../suggest.ts";
import type { Subscription } from "./manifest.ts";

const DEFAULT_TIMEOUT_MS = 5000;

/** A plugin with its options applied: all that its `setup` declared. */
export interface Instance {
  plugin: Plugin;
  /** As the schema gave them. */
  options: unknown;
  timeoutMs: number;
  handlers: { subscription: Subscription; run(subject: unknown, ctx: Context, commandLine?: string): unknown }[];
  commands: Command[];
  tools: Tool[];
  slashCommands: SlashCommand[];
  checks: Map<string, Parameters<PluginApi["check"]>[1]>;
  allowedCommands: string[];
  secretGlobs: string[];
}

/** A mistake in the config, and not in the plugin. */
export class OptionsError extends Error {}

export function asPlugin(value: unknown): Plugin {
  if (isObject(value) && typeof value.name === "string" && value.name && typeof value.setup === "function")
    return value as unknown as Plugin;
  throw new Error("it is not a plugin. Its default export must be definePlugin({ name, setup })");
}

export async function schemaOf(given: LazySchema<StandardSchemaV1>): Promise<StandardSchemaV1> {
  // A schema may itself be a function, as arktype's are.
  const schema = typeof given === "function" && !("~standard" in given) ? await given() : (given as StandardSchemaV1);
  if (typeof schema?.["~standard"]?.validate === "function") return schema;
  throw new Error(
    "its options or a tool's input is not a schema. Use zod, valibot, arktype or another Standard Schema",
  );
}

/** `defaults` is what the schema added to these same options before, which spares checking them again. */
export async function instantiate(
  plugin: Plugin,
  given: Record<string, unknown>,
  defaults?: object,
): Promise<Instance> {
  const instance: Instance = {
    plugin,
    options: defaults ? { ...defaults, ...given } : await parseOptions(plugin, given),
    timeoutMs: timeLimit(plugin.timeoutMs ?? DEFAULT_TIMEOUT_MS),
    handlers: [],
    commands: [],
    tools: [],
    slashCommands: [],
    checks: new Map(),
    allowedCommands: [],
    secretGlobs: [],
  };
  await plugin.setup(recordInto(instance), instance.options);
  return instance;
}

async function parseOptions(plugin: Plugin, given: Record<string, unknown>): Promise<unknown> {
  if (!plugin.options) return given;
  const schema = await schemaOf(plugin.options);
  const result = await schema["~standard"].validate(given);
  if (!result.issues) return result.value;
  const { explainIssues } = await import("./schemas.ts");
  throw new OptionsError(explainIssues(schema, given, result.issues));
}

/** What the schema added to the given options, if it changed nothing else and JSON can hold it. It has no secret of theirs. */
export function defaultsOf({ options }: Instance, given: Record<string, unknown>): object | undefined {
  if (!isObject(options)) return undefined;
  const added = Object.entries(options).filter(([key]) => !Object.hasOwn(given, key));
  const defaults = JSON.parse(JSON.stringify(Object.fromEntries(added)));
  return isDeepStrictEqual({ ...defaults, ...given }, options) ? defaults : undefined;
}

function timeLimit(ms: number): number {
  // A timer of more than 24 days fires at once.
  if (Number.isFinite(ms) && ms > 0 && ms < 2 ** 31) return ms;
  throw new Error(`its timeoutMs is ${ms}. Give it a positive number of milliseconds`);
}

const ACTION_KINDS: readonly ActionKind[] = ["run", "read", "write", "shell"];

const EVENTS_OF = {
  before: ["PreToolUse", "PreSkillShellCommand"],
  after: ["PostToolUse", "PostToolUseFailure"],
} as const;

type Subscribers = Pick<PluginApi, "on" | "before" | "after">;

/** `rest` is a handler, with or without options before it. */
const optionsIn = <Options>(rest: unknown[]): Partial<Options> => (rest.length > 1 ? (rest[0] ?? {}) : {});

/** Plugins in JavaScript have no type checker, so each argument is checked here. */
function subscribersOf(instance: Instance, marks: Partial<Subscription> = {}): Subscribers {
  function add(call: string, events: readonly EventName[], own: Partial<Subscription>, rest: unknown[]): void {
    const run = rest.at(-1) as Instance["handlers"][number]["run"];
    const options = optionsIn<HandlerOptions>(rest);
    const { timeoutMs, last, always, optional, first } = options;
    const queue = options.queue || undefined;
    if (typeof run !== "function") throw new Error(`${call} has no handler. Pass a function last`);
    if (first && last) throw new Error(`${call} is marked both first and last. Keep one`);
    const limit = timeLimit(timeoutMs ?? instance.timeoutMs);
    // A guard's block, or its failure, always counts.
    const onlyRecords = instance.plugin.guard ? undefined : options.onlyRecords;
    for (const event of events) {
      const subscription = { event, last, always, optional, first, queue, onlyRecords, timeoutMs: limit };
      instance.handlers.push({ subscription: Object.assign(subscription, own, marks), run });
    }
  }
  const onAction =
    (moment: keyof typeof EVENTS_OF) =>
    (action: ActionKind, ...rest: unknown[]): void => {
      if (!ACTION_KINDS.includes(action))
        throw new Error(`"${action}" is not a kind of action. ${didYouMean(String(action), ACTION_KINDS)}`);
      const { oncePerCall, where } = optionsIn<Subscription>(rest);
      add(`api.${moment}("${action}")`, EVENTS_OF[moment], { action, oncePerCall, where }, rest);
    };
  return {
    before: onAction("before"),
    after: onAction("after"),
    on(event: string, ...rest: unknown[]): void {
      if (!isEventName(event)) throw new Error(`"${event}" is not an event. ${didYouMean(String(event), EVENT_NAMES)}`);
      const { tool } = optionsIn<ToolFilter<string>>(rest);
      const tools = tool === undefined ? undefined : [tool].flat();
      if (tools?.some((name) => typeof name !== "string"))
        throw new Error(`api.on("${event}") has a tool that is not a name. Write { tool: ["Write", "mcp__*"] }`);
      add(`api.on("${event}")`, [event], { tools }, rest);
    },
  };
}

function recordInto(instance: Instance): PluginApi {
  const limit = (own: number | undefined): number => timeLimit(own ?? instance.timeoutMs);
  const sharedNames = new Set<string>();
  return {
    ...subscribersOf(instance),
    shared(name, setup) {
      if (!sharedNames.has(name)) setup(subscribersOf(instance, { shared: name }));
      sharedNames.add(name);
    },
    detectWrites: (detect, { timeoutMs } = {}) =>
      subscribersOf(instance, { detectsWrites: true }).after("shell", { timeoutMs }, detect as () => undefined),
    filterOutput(prepare, { timeoutMs, onlyFailing } = {}) {
      const marks = { filtersOutput: true, onlyFailing };
      subscribersOf(instance, marks).on("PostToolUse", { timeoutMs }, prepare as () => undefined);
    },
    markSecret: (globs) => void instance.secretGlobs.push(...globs),
    command: (command) => void instance.commands.push(command),
    tool: (tool) => void instance.tools.push(tool as Tool),
    check: (name, run) => void instance.checks.set(name, run),
    allowCommand: (name) => void instance.allowedCommands.push(name),
    slashCommand(command) {
      if (!/^[\w-]+$/.test(command.name))
        throw new Error(`"${command.name}" cannot name a slash command. Use one word`);
      instance.slashCommands.push(command);
      instance.handlers.push({
        subscription: { event: "UserPromptSubmit", slashCommand: command.name, timeoutMs: limit(command.timeoutMs) },
        async run(request, ctx) {
          const event = request as HookRequest<"UserPromptSubmit">;
          const args = event.prompt.replace(/^\s*\S+/, "").trim();
          try {
            return { kind: "block", reason: (await command.run(args, event, ctx)) || "Done." };
          } catch (error) {
            if (error instanceof Error && error.name === "UserError") return { kind: "block", reason: error.message };
            throw error;
          }
        },
      });
    },
  };
}

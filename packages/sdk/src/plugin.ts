import type { EventName, HookRequest, ToolEventName, ToolInputs } from "@capsule-hooks/protocol";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { core } from "zod/mini";
import type { Action, ActionKind, DetectedWrite, Moment, ShellAction } from "./actions.ts";
import type { Answer, AnswerAfter, AnswerBefore, AnswerOn } from "./answers.ts";
import type { CommandContext, Context } from "./context.ts";
import type { AnySchema, LazySchema, OutputOf } from "./schema.ts";

type Awaitable<Value> = Value | Promise<Value>;

// biome-ignore lint/suspicious/noConfusingVoidType: a handler without a return statement must fit.
type OneOrMore<Usable> = Usable | readonly (Usable | undefined)[] | undefined | void;

/** Nothing means no opinion. */
export type HandlerResult = OneOrMore<Answer>;

export type Handler<Event> = (event: Event, ctx: Context) => Awaitable<HandlerResult>;

/** A handler that may give only some answers. */
type HandlerWith<Event, Usable> = (event: Event, ctx: Context) => Awaitable<OneOrMore<Usable>>;

type ActionHandler<When extends Moment, Kind extends ActionKind> = HandlerWith<
  Extract<Action<When>, { kind: Kind }>,
  When extends "before" ? AnswerBefore : AnswerAfter
>;

/** A tool event, with `toolInput` typed by `toolName` for the client's own tools. */
export type ToolEvent<Name extends ToolEventName, Tool extends string> = Tool extends keyof ToolInputs
  ? Omit<HookRequest<Name>, "toolName" | "toolInput"> & { toolName: Tool; toolInput: ToolInputs[Tool] }
  : HookRequest<Name>;

export interface HandlerOptions {
  /** Overrides the plugin's time limit for this handler. */
  timeoutMs?: number;
  /**
   * Runs the handler after all the others, and only if what the event announces still stands: none of them blocked
   * it or continued the turn. It suits a notice, or a question for a person. It cannot replace input or output.
   */
  last?: boolean;
  /** With `last`, runs the handler even if another blocked. It suits one that records what the others did. */
  always?: boolean;
  /** The plugin works without it, so hooks that were installed with no entry for its event are not out of date. */
  optional?: boolean;
  /** Has the handler finish before the unmarked ones start. Guards still see a tool's output before it does. */
  first?: boolean;
  /** Handlers that name the same queue run one after another, in the config's order, whichever plugins they are in. */
  queue?: string;
  /** The handler keeps a record and answers nothing. After a call, the resident host may then answer before it runs. */
  onlyRecords?: boolean;
}

/** The parts of an action that are known without a look at any file. */
type Plain<Each> = Partial<Pick<Each, keyof Each & ("readOnly" | "onlyLists" | "purpose" | "foreseen" | "removed")>>;

interface ActionOptions<Each> extends HandlerOptions {
  /** Calls the handler only for a call's first action of the kind. It finds the others in `sameCall`. */
  oncePerCall?: boolean;
  /** Takes only the actions that have these values, such as `{ readOnly: false }`. No other even loads the plugin. */
  where?: Plain<Each>;
}

export interface ToolFilter<Tool extends string> extends HandlerOptions {
  /** Tool names. A `*` stands for any text, as in `mcp__*`. */
  tool: Tool | readonly Tool[];
}

export interface CommandInput {
  /** The positional arguments, in order. */
  args: string[];
  /** The flags that were given, in camelCase: `--dry-run` is `dryRun`. A `<value...>` flag gives a list. */
  flags: Record<string, string | string[] | boolean | undefined>;
}

export interface Command {
  /** The words after `ch`, such as `recall` or `log discovery`. Plugins may share a first word. */
  name: string;
  description: string;
  /** Such as `<category> <text...>` or `[sessionId]`. */
  args?: string;
  /** Descriptions by flag, such as `{ "--limit <n>": "How many to show" }`. */
  flags?: Record<string, string>;
  /** Left out of the help. */
  hidden?: boolean;
  /** The resident host also runs it when it starts, with the flag `resident` and no terminal. Calls do not wait for it. */
  warmsUp?: boolean;
  /** Returned text is printed as a line. Throw a `UserError` to fail with exit code 1. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a command without a return statement must fit.
  run(input: CommandInput, ctx: CommandContext): Awaitable<string | undefined | void>;
}

/** A tool that Claude can call when the resident host is on. Its description costs tokens in every session. */
export interface Tool<Input extends StandardSchemaV1 = AnySchema> {
  name: string;
  description: string;
  input: LazySchema<Input>;
  /** Has `ch init --fast` let Claude call it with no prompt, and say that it did. */
  allow?: boolean;
  run(input: OutputOf<Input>, ctx: Context): Awaitable<string>;
}

/** A `/name` that the user types in the client. It is answered with no model request. */
export interface SlashCommand extends Pick<HandlerOptions, "timeoutMs"> {
  name: string;
  description: string;
  /** Shown beside the name, such as `[-s | -p]`. */
  argumentHint?: string;
  run(args: string, event: HookRequest<"UserPromptSubmit">, ctx: Context): Awaitable<string>;
}

/** What a doctor check found wrong. */
export interface Finding {
  problem: string;
  fix: string;
}

export interface PluginApi {
  /** Calls the handler for each action of this kind that a tool call is about to take, whichever tool it is. */
  before<Kind extends ActionKind>(kind: Kind, handler: ActionHandler<"before", Kind>): void;
  before<Kind extends ActionKind>(
    kind: Kind,
    options: ActionOptions<Extract<Action<"before">, { kind: Kind }>>,
    handler: ActionHandler<"before", Kind>,
  ): void;
  /** Calls the handler for each action of this kind that a tool call took, also if the call then failed. */
  after<Kind extends ActionKind>(kind: Kind, handler: ActionHandler<"after", Kind>): void;
  after<Kind extends ActionKind>(
    kind: Kind,
    options: ActionOptions<Extract<Action<"after">, { kind: Kind }>>,
    handler: ActionHandler<"after", Kind>,
  ): void;
  on<Name extends ToolEventName, const ToolName extends string>(
    event: Name,
    filter: ToolFilter<ToolName>,
    handler: HandlerWith<ToolEvent<Name, ToolName>, NoInfer<AnswerOn<Name>>>,
  ): void;
  on<Name extends EventName>(
    event: Name,
    options: HandlerOptions,
    handler: HandlerWith<HookRequest<Name>, NoInfer<AnswerOn<Name>>>,
  ): void;
  on<Name extends EventName>(event: Name, handler: HandlerWith<HookRequest<Name>, NoInfer<AnswerOn<Name>>>): void;
  /**
   * Declares handlers that several plugins rely on, such as those that keep one log. However many plugins declare the
   * name, only the first one's run, and they run before all that are marked `first`.
   */
  shared(name: string, setup: (api: Pick<PluginApi, "on" | "before" | "after">) => void): void;
  /**
   * Tells the host which files a command really changed. It is asked before any other handler, and its list replaces
   * the foreseen writes in `after("write")`. Return nothing where you cannot tell.
   */
  detectWrites(
    detect: (shell: ShellAction<"after">, ctx: Context) => Awaitable<readonly DetectedWrite[] | undefined>,
    options?: Pick<HandlerOptions, "timeoutMs">,
  ): void;
  /**
   * Changes the text that Claude is shown of any tool's result, whatever its shape. `prepare` is called once for each
   * result, and returns the function for its texts. That also gets the file in which the client saved a long output,
   * and the output of a command that fails, for which there is a `commandLine` and no `event`. With `onlyFailing` it
   * gets nothing else, and runs after the other filters, so that it sees no secret which they mask.
   */
  filterOutput(
    prepare: (
      event: HookRequest<"PostToolUse"> | undefined,
      ctx: Context,
      commandLine?: string,
    ) => Awaitable<((text: string) => string) | undefined>,
    options?: Pick<HandlerOptions, "timeoutMs"> & { onlyFailing?: boolean },
  ): void;
  /** Names files that hold secrets, by globs from the project's root. Every plugin finds them in `ctx.secretGlobs`. */
  markSecret(globs: readonly string[]): void;
  command(command: Command): void;
  tool<Input extends StandardSchemaV1>(tool: Tool<Input>): void;
  slashCommand(command: SlashCommand): void;
  /** Adds a check to `ch doctor`. Return nothing when all is well. */
  check(name: string, run: (ctx: Context) => Awaitable<Finding | undefined>): void;
  /** Has `ch init` let Claude run one of this plugin's commands with no prompt, and say that it did. */
  allowCommand(name: string): void;
}

export interface Plugin<Options extends StandardSchemaV1 = AnySchema> {
  /** Lower case, with hyphens. */
  name: string;
  description?: string;
  /** A strict object schema, of any Standard Schema library. It must accept `{}` if the plugin is to work with no config. */
  options?: LazySchema<Options>;
  /**
   * A guard judges the input that will really run, and sees output before other plugins do. If it throws or runs
   * out of time, the tool call is blocked. Any other plugin is then skipped.
   */
  guard?: boolean;
  /**
   * Whether it may block what Claude does, for `ch init` to tell the user. Left out, it is taken to be true of a plugin
   * that sees tool calls before they run.
   */
  canBlock?: boolean;
  /** How long a handler may take. The default is 5 seconds. */
  timeoutMs?: number;
  /**
   * Set it only if the tool handlers send nothing, run no command of the user's, and write only through `ctx`:
   * `ch replay` then runs them on past sessions. It says what a judgement rests on: the event alone, or also the
   * files as they are today.
   */
  replay?: "event" | "files";
  /**
   * Declares what the plugin does. It runs before each call that the plugin takes part in, and the host caches what
   * it declares. So keep it quick, let it depend on the options alone, and import heavy code inside the handlers.
   */
  setup(api: PluginApi, options: OutputOf<Options>): void;
}

export function definePlugin<Options extends StandardSchemaV1 = core.$ZodType>(
  plugin: Plugin<Options>,
): Plugin<Options> {
  return plugin;
}

import type { Answer, HookRequest } from "@capsule-hooks/sdk";
import { AsyncParallelHook, AsyncSeriesWaterfallHook } from "tapable";
import type { Remarks } from "./context.ts";
import type { ActivePlugin } from "./plugins/catalog.ts";
import { type Subscription, subscribesTo } from "./plugins/manifest.ts";
import { causeOf } from "./text.ts";

/** What one handler said about a request. */
export interface Opinion {
  plugin: string;
  guard: boolean;
  /** Its place in the config. */
  rank: number;
  /** The request as this handler saw it. */
  request: HookRequest;
  answers: Answer[];
  /** Why it gave no answer, if it threw or ran out of time. */
  failure?: string;
  remarks?: Remarks;
  ms: number;
}

export interface Hearing {
  /** With every replacement applied. */
  request: HookRequest;
  /** In config order. */
  opinions: Opinion[];
  isSlashCommand: boolean;
}

interface Listener {
  plugin: ActivePlugin;
  handler: number;
  subscription: Subscription;
  rank: number;
}

/** Puts a request to every handler that subscribes to it. None can silence another, unless that one asked to go last. */
export async function dispatch(request: HookRequest, plugins: readonly ActivePlugin[]): Promise<Hearing> {
  const subscribed = plugins
    .flatMap((plugin) =>
      plugin.manifest.subscriptions.map((subscription, handler) => ({ plugin, handler, subscription })),
    )
    .filter(({ subscription }) => subscribesTo(request, subscription))
    .map((listener, rank) => ({ ...listener, rank }));
  const listeners = subscribed.filter(({ subscription }) => !subscription.last);
  const opinions = new Map<Listener, Opinion>();
  const hear = async (listener: Listener, seen: HookRequest): Promise<Opinion> => {
    const opinion = await ask(listener, seen);
    opinions.set(listener, opinion);
    return opinion;
  };

  // A slash command never reaches Claude, so no other plugin should take it for a prompt.
  const command = listeners.find(({ subscription }) => subscription.slashCommand);
  const guards = listeners.filter(({ plugin }) => plugin.manifest.guard);
  const others = listeners.filter(({ plugin }) => !plugin.manifest.guard);
  let final = request;
  if (command) await hear(command, request);
  else if (takesInput(request)) {
    final = await inSeries([...others, ...guards], request, hear);
    // A guard that judged before another guard replaced the input has not yet seen what will run.
    const outdated = guards.filter((guard) => hasMissed(opinions.get(guard), final));
    await inParallel(outdated, final, hear);
  } else if ("toolName" in request) final = await inSeries([...guards, ...others], request, hear);
  else await inParallel(listeners, request, hear);

  const last = subscribed.filter(({ subscription }) => subscription.last);
  if (!command && ![...opinions.values()].some(objects)) await inParallel(last, final, hear);

  const inOrder = [...opinions.values()].sort((a, b) => a.rank - b.rank);
  return { request: final, opinions: inOrder, isSlashCommand: command !== undefined };
}

function objects({ answers, failure, guard, request }: Opinion): boolean {
  if (failure !== undefined) return guard && "toolName" in request;
  const continuesTurn = request.hookEventName === "Stop" || request.hookEventName === "SubagentStop";
  return answers.some(({ kind }) => kind === "block" || (kind === "context" && continuesTurn));
}

type Hear = (listener: Listener, request: HookRequest) => Promise<Opinion>;

type Step = (index: number, seen: HookRequest) => Promise<HookRequest>;

/** By their number of steps. tapable compiles each hook, which a resident host should not pay for on every call. */
const waterfalls = new Map<number, AsyncSeriesWaterfallHook<[HookRequest, Step]>>();

function waterfallOf(length: number): AsyncSeriesWaterfallHook<[HookRequest, Step]> {
  const hook = waterfalls.get(length) ?? new AsyncSeriesWaterfallHook<[HookRequest, Step]>(["request", "step"]);
  for (let index = hook.taps.length; index < length; index++)
    hook.tapPromise("step", (seen, step) => step(index, seen));
  waterfalls.set(length, hook);
  return hook;
}

async function inSeries(listeners: Listener[], request: HookRequest, hear: Hear): Promise<HookRequest> {
  if (listeners.length === 0) return request;
  const step: Step = async (index, seen) =>
    (await hear(listeners[index] as Listener, seen)).answers.reduce(withAnswer, seen);
  return waterfallOf(listeners.length).promise(request, step);
}

async function inParallel(listeners: Listener[], request: HookRequest, hear: Hear): Promise<void> {
  if (listeners.length === 0) return;
  const hook = new AsyncParallelHook<[HookRequest]>(["request"]);
  for (const listener of listeners)
    hook.tapPromise(listener.plugin.key, async (seen) => void (await hear(listener, seen)));
  await hook.promise(request);
}

async function ask({ plugin, handler, subscription, rank }: Listener, request: HookRequest): Promise<Opinion> {
  const { name, guard } = plugin.manifest;
  const session = { sessionId: request.sessionId, agentId: request.agentId };
  const start = process.hrtime.bigint();
  const outcome = await plugin.runner.run({ kind: "event", handler, request }, session, subscription.timeoutMs).then(
    ({ result, remarks }) => ({ answers: result, remarks }),
    (error) => ({ answers: [], failure: causeOf(error) }),
  );
  return { plugin: name, guard, rank, request, ms: Number(process.hrtime.bigint() - start) / 1e6, ...outcome };
}

const takesInput = (request: HookRequest): request is HookRequest<"PreToolUse" | "PreSkillShellCommand"> =>
  request.hookEventName === "PreToolUse" || request.hookEventName === "PreSkillShellCommand";

function withAnswer(request: HookRequest, answer: Answer): HookRequest {
  if (answer.kind === "input" && takesInput(request)) return { ...request, toolInput: answer.input };
  if (answer.kind === "output" && request.hookEventName === "PostToolUse")
    return { ...request, toolResponse: answer.output };
  return request;
}

/** Whether the input that will run is neither the one that the handler saw nor its own replacement. */
export function hasMissed(opinion: Opinion | undefined, final: HookRequest): boolean {
  if (!opinion || !takesInput(final)) return false;
  const left = opinion.answers.reduce(withAnswer, opinion.request);
  return takesInput(left) && left !== final && JSON.stringify(left.toolInput) !== JSON.stringify(final.toolInput);
}

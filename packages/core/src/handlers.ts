// One handler's part in a request: whether it is concerned, what it is given, and which of its answers count.
import type { Client, LimitedAnswer } from "@capsule-hooks/protocol/internal";
import type { Answer, EventName, HookRequest } from "@capsule-hooks/sdk";
import type { Locations } from "@capsule-hooks/store";
import type { CallActions, ToolRequest } from "./actions/call-actions.ts";
import type { JobLog } from "./context.ts";
import { shownTexts } from "./output-filters.ts";
import type { ActivePlugin } from "./plugins/catalog.ts";
import type { HandlerJob } from "./plugins/jobs.ts";
import { type Subscription, subscribesTo, takesAction } from "./plugins/manifest.ts";
import type { SessionKey } from "./session.ts";
import type { Supervisor } from "./supervisor.ts";
import { causeOf } from "./text.ts";

/** All that takes part in answering one request. */
export interface Scene {
  client: Client;
  plugins: readonly ActivePlugin[];
  actions: CallActions;
  replaying: boolean;
  /** What only keeps a record may wait until the answer has gone out. */
  finishesLater?: boolean;
  secretGlobs: readonly string[];
  /** Where the stores are. It is looked up once for all the handlers. */
  locations: Locations;
  supervisor?: Supervisor;
  /** Turns the answers that the client could not carry out into others. */
  settle?(run: HandlerRun): HandlerRun;
}

export interface Listener {
  plugin: ActivePlugin;
  /** Its place among the plugin's handlers. */
  handler: number;
  subscription: Subscription;
  rank: number;
}

/** What came of running one handler. */
export interface HandlerRun {
  plugin: string;
  guard: boolean;
  /** Its place in the config. */
  rank: number;
  /** The request as this handler saw it. */
  request: HookRequest;
  answers: Answer[];
  /** Why it gave no answer, if it threw or ran out of time. */
  failure?: string;
  log?: JobLog;
  ms: number;
}

/** What a handler is given of a request: the request itself, or those of its standard calls that it subscribes to. */
export function requestsFor(subscription: Subscription, request: HookRequest, client: Client): HookRequest[] {
  const { action, filtersOutput, tools } = subscription;
  const isOfEvents = client.standardCalls && !action && !filtersOutput && "toolName" in request;
  const standard = isOfEvents ? client.standardCalls?.(request, tools) : undefined;
  return (standard ?? [request]).filter((each) => subscribesTo(each, subscription, client));
}

/** Whether the call's actions are known by now, and none is for this handler. That is so for most handlers of a call. */
export function isUnconcerned({ subscription }: Listener, request: HookRequest, scene: Scene): boolean {
  const known = subscription.action && scene.actions.knownOf(request as ToolRequest);
  return known ? !known.refusal && !known.actions.some((each) => takesAction(subscription, each)) : false;
}

/** Returns nothing where the call has no action for the handler: its plugin is then not even loaded. */
export async function runHandler(
  listener: Listener,
  request: HookRequest,
  scene: Scene,
): Promise<HandlerRun | undefined> {
  const { subscription } = listener;
  const run = await timed(listener, request, scene, () => {
    if (subscription.filtersOutput) return filterOutput(listener, request as HookRequest<"PostToolUse">, scene);
    return subscription.action ? askHandler(listener, request, scene) : askOfEachPart(listener, request, scene);
  });
  return run && (scene.settle?.(run) ?? run);
}

async function askOfEachPart(listener: Listener, request: HookRequest, scene: Scene): Promise<Said | undefined> {
  let all: Said | undefined;
  for (const part of requestsFor(listener.subscription, request, scene.client))
    all = together(all, await askHandler(listener, part, scene, part !== request));
  return all;
}

type Said = Pick<HandlerRun, "answers" | "log">;

function together(first: Said | undefined, second: Said | undefined): Said | undefined {
  if (!first?.log || !second?.log) return second ?? first;
  const distinct = new Map([...first.answers, ...second.answers].map((each) => [JSON.stringify(each), each]));
  const log = {
    notes: [...first.log.notes, ...second.log.notes],
    warnings: [...first.log.warnings, ...second.log.warnings],
    sentCharacters: first.log.sentCharacters + second.log.sentCharacters,
  };
  return { answers: [...distinct.values()], log };
}

async function askHandler(
  listener: Listener,
  request: HookRequest,
  scene: Scene,
  isPart = false,
): Promise<Said | undefined> {
  const { plugin, subscription } = listener;
  const job = jobFor("event", listener, request, scene);
  if (subscription.action) {
    const { actions, refusal } = await scene.actions.of(request as ToolRequest);
    const mustSeeAll = plugin.manifest.guard && subscription.action !== "shell" && !job.outcome;
    if (refusal && mustSeeAll) return { answers: [{ kind: "block", reason: `${refusal} ${TOO_MUCH}` }] };
    if (!actions.some((each) => takesAction(subscription, each))) return undefined;
    job.actions = actions;
  }
  const { result, log } = await plugin.runner.run(job, sessionOf(request), subscription.timeoutMs, scene.locations);
  const answers = result.filter((answer) => {
    // A handler of actions does not choose its event, so a context that the event cannot carry is no fault of its.
    const takesContext = eventsTaking("context", scene.client).includes(subscription.event);
    if (subscription.action && answer.kind === "context" && !takesContext) return false;
    const why = whyUnusable(answer, listener, request, scene.client, isPart);
    if (why) log.warnings.push(why);
    // A message that the client drops does no harm, and whoever runs `ch` by hand sees it.
    return !why || (answer.kind === "notice" && !subscription.onlyRecords);
  });
  return { answers, log };
}

async function filterOutput(
  { plugin, handler, subscription }: Listener,
  request: HookRequest<"PostToolUse">,
  { client, replaying, locations }: Scene,
): Promise<Said | undefined> {
  const { texts, replace } = shownTexts(request, client, !replaying);
  if (texts.length === 0) return undefined;
  const job = { kind: "filter", handler, request, texts } as const;
  const { result, log } = await plugin.runner.run(job, sessionOf(request), subscription.timeoutMs, locations);
  return { answers: result ? replace(result) : [], log };
}

const TOO_MUCH = "That is too much to check. Split it into smaller commands.";

/** Has a plugin say what a command really changed, unless it surely changed nothing. */
export function detectWrites(listener: Listener, request: HookRequest, scene: Scene): Promise<HandlerRun | undefined> {
  return timed(listener, request, scene, async () => {
    const { actions } = await scene.actions.of(request as ToolRequest);
    if (!actions.some((action) => action.kind === "shell" && !action.readOnly)) return undefined;
    const job = { ...jobFor("detect", listener, request, scene), actions };
    const { result, log } = await listener.plugin.runner.run(
      job,
      sessionOf(request),
      listener.subscription.timeoutMs,
      scene.locations,
    );
    if (result) await scene.actions.replaceWrites(request as ToolRequest, result);
    return { answers: [], log };
  });
}

const sessionOf = ({ sessionId, agentId }: HookRequest): SessionKey => ({ sessionId, agentId });

const jobFor = <Kind extends "event" | "detect">(
  kind: Kind,
  { handler, subscription }: Listener,
  request: HookRequest,
  scene: Scene,
): HandlerJob & { kind: Kind } => ({
  kind,
  handler,
  request,
  outcome: subscription.action && scene.actions.outcomeOf(request as ToolRequest),
  secretGlobs: scene.secretGlobs,
});

async function timed(
  { plugin, rank }: Listener,
  request: HookRequest,
  { supervisor }: Scene,
  work: () => Promise<Said | undefined>,
): Promise<HandlerRun | undefined> {
  const { name, guard } = plugin.manifest;
  const start = process.hrtime.bigint();
  const done = await (supervisor?.run(work, name) ?? work()).catch((error) => ({
    answers: [],
    failure: causeOf(error),
  }));
  return done && { plugin: name, guard, rank, request, ms: Number(process.hrtime.bigint() - start) / 1e6, ...done };
}

const VERBS: Readonly<Record<LimitedAnswer, string>> = {
  ask: "askUser",
  grant: "grantPermission",
  context: "addContext",
  notice: "tellUser",
  input: "replaceInput",
  output: "replaceOutput",
};

/** Before a call, the host stands in for a client that cannot ask or take a context. */
const eventsTaking = (kind: LimitedAnswer, client: Client): readonly EventName[] => [
  ...new Set([
    ...(kind === "ask" || kind === "context" ? (["PreToolUse"] as const) : []),
    ...client.eventsTaking[kind],
  ]),
];

function whyUnusable(
  answer: Answer,
  { plugin, subscription }: Listener,
  request: HookRequest,
  client: Client,
  isPart: boolean,
): string | undefined {
  const { kind } = answer;
  const { event, action, last, onlyRecords } = subscription;
  if (onlyRecords)
    return `An answer from ${plugin.manifest.name} is ignored, since its handler is marked "onlyRecords". Have the plugin drop that mark.`;
  if (!Object.hasOwn(VERBS, kind)) return undefined;
  const events = eventsTaking(kind as LimitedAnswer, client);
  const ignored = `${VERBS[kind as LimitedAnswer]}() from ${plugin.manifest.name} is ignored`;
  if (events.length === 0) return `${ignored}, since ${client.title} has no such answer.`;
  if (!events.includes(event)) {
    const where = kind === "notice" || kind === "context" ? "an event such as UserPromptSubmit" : events.join(", ");
    return `${ignored} on ${event}, where ${client.title} has no such answer. Have the plugin return it on ${where}.`;
  }
  if (action && (kind === "grant" || kind === "input"))
    return `${ignored}, since an action is only a part of its call. Have the plugin return it from api.on("${event}").`;
  if (isPart && (kind === "grant" || kind === "input" || kind === "output"))
    return `${ignored}, since it was given only a part of ${client.title}'s call. Have the plugin block such a call instead.`;
  if (last && (kind === "input" || kind === "output"))
    return `${ignored}, since the guards have judged by then. Have the plugin drop the handler's "last".`;
  if (answer.kind === "output" && "toolName" in request && !client.takesOutput(request, answer.output))
    return `${ignored}, since it lacks the shape of ${request.toolName}'s own response. Have the plugin return { ...event.toolResponse } with its changes.`;
  return undefined;
}

// Runs the handlers of one request.
import type { Answer, HookRequest } from "@capsule-hooks/sdk";
import { detectWrites, type HandlerRun, isUnconcerned, type Listener, runHandler, type Scene } from "./handlers.ts";
import { lineupOf, STAGES, stageOf } from "./lineup.ts";
import { blocksByFailing, hasSameInput, takesInput, withAnswer } from "./merge.ts";

export interface Dispatched {
  /** With every replacement applied. */
  request: HookRequest;
  /** In config order. */
  runs: HandlerRun[];
  isSlashCommand: boolean;
  /** Runs the handlers that were left until after the answer. */
  runRest(): Promise<HandlerRun[]>;
}

/** How often the guards may answer each other's rewrites of one call. */
const MAX_ROUNDS = 3;

/** Runs a listener, and returns the request with its replacements. */
type Run = (listener: Listener, request: HookRequest) => Promise<HookRequest>;

/** Puts a request to every handler that subscribes to it. None can silence another, unless that one asked to go last. */
export async function dispatch(request: HookRequest, scene: Scene): Promise<Dispatched> {
  const { slashCommand, detectors, main, last, mayRunLate } = lineupOf(request, scene.plugins, scene.client);
  const runs = new Map<Listener, HandlerRun>();
  const leftBy = new Map<Listener, HookRequest>();
  const keep = (listener: Listener, done: HandlerRun | undefined): void =>
    void (done ? runs.set(listener, done) : runs.delete(listener));
  const putOff: [Listener, HookRequest][] = [];
  const run: Run = async (listener, seen) => {
    if (scene.finishesLater && mayRunLate.has(listener)) {
      putOff.push([listener, seen]);
      return seen;
    }
    const done = isUnconcerned(listener, seen, scene) ? undefined : await runHandler(listener, seen, scene);
    const left = done?.answers.reduce(withAnswer, seen) ?? seen;
    keep(listener, done);
    leftBy.set(listener, left);
    return left;
  };
  const finish = (final: HookRequest): Dispatched => ({
    request: final,
    runs: [...runs.values()].sort((a, b) => a.rank - b.rank),
    isSlashCommand: slashCommand !== undefined,
    async runRest() {
      const rest: (HandlerRun | undefined)[] = [];
      for (const [listener, seen] of putOff) rest.push(await runHandler(listener, seen, scene));
      return rest.filter((done) => done !== undefined);
    },
  });

  // A slash command never reaches Claude, so no other plugin should take it for a prompt.
  if (slashCommand) return finish(await run(slashCommand, request));

  for (const detector of detectors) keep(detector, await detectWrites(detector, request, scene));

  let final = request;
  if (takesInput(request) || "toolName" in request) final = await inSeries(main, request, run);
  else
    for (const stage of STAGES)
      await inParallel(
        main.filter((each) => stageOf(each) === stage),
        request,
        run,
      );

  // A guard that judged before the input was replaced has not yet seen what will run.
  for (let round = 0; final !== request; round++) {
    const outdated = main.filter((each) => each.plugin.manifest.guard && !hasSameInput(leftBy.get(each), final));
    if (outdated.length === 0) break;
    if (round === MAX_ROUNDS) {
      blockUnsettled([...runs.values()]);
      break;
    }
    final = await inSeries(outdated, final, run);
  }

  const concerned = last.filter((each) => !isUnconcerned(each, final, scene));
  if (concerned.length > 0) {
    const stands = ![...runs.values()].some(objects);
    await inParallel(stands ? concerned : concerned.filter(({ subscription }) => subscription.always), final, run);
  }
  return finish(final);
}

function objects(run: HandlerRun): boolean {
  const continuesTurn = run.request.hookEventName === "Stop" || run.request.hookEventName === "SubagentStop";
  return (
    blocksByFailing(run) || run.answers.some(({ kind }) => kind === "block" || (kind === "context" && continuesTurn))
  );
}

function blockUnsettled(runs: HandlerRun[]): void {
  const rewriters = runs.filter(({ guard, answers }) => guard && answers.some(({ kind }) => kind === "input"));
  const names = [...new Set(rewriters.map(({ plugin }) => plugin))].join(" and ");
  const reason = `The guards ${names} keep rewriting this call, so it is not run. Write it in a form that neither changes, or ask the user to turn one off.`;
  rewriters[0]?.answers.push({ kind: "block", reason } satisfies Answer);
}

async function inSeries(listeners: readonly Listener[], request: HookRequest, run: Run): Promise<HookRequest> {
  let seen = request;
  for (const listener of listeners) seen = await run(listener, seen);
  return seen;
}

/** Those that share a queue wait for each other, and so do one plugin's handlers of actions. */
async function inParallel(listeners: Listener[], request: HookRequest, run: Run): Promise<void> {
  const queues = new Map<unknown, Listener[]>();
  for (const listener of listeners) {
    const key = listener.subscription.queue ?? (listener.subscription.action ? listener.plugin : listener);
    queues.set(key, [...(queues.get(key) ?? []), listener]);
  }
  const runQueue = async (queue: Listener[]): Promise<void> => {
    for (const listener of queue) await run(listener, request);
  };
  // Most handlers wait for nothing, and loading tapable is a tenth of what a hook costs.
  for (const [key, queue] of queues) {
    queues.delete(key);
    const running = runQueue(queue);
    if (queues.size === 0) return running;
    if (await endsWithoutWaiting(running)) continue;
    const { AsyncParallelHook } = await import("tapable");
    const hook = new AsyncParallelHook<[]>([]);
    hook.tapPromise("queue", () => running);
    for (const other of queues.values()) hook.tapPromise("queue", () => runQueue(other));
    return hook.promise();
  }
}

const endsWithoutWaiting = (work: Promise<void>): Promise<boolean> =>
  Promise.race([work.then(() => true), new Promise<boolean>((resolve) => process.nextTick(resolve, false))]);

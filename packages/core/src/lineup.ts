// Who hears a request, and in which order.
import type { Client } from "@capsule-hooks/protocol/internal";
import type { HookRequest } from "@capsule-hooks/sdk";
import { type Listener, requestsFor } from "./handlers.ts";
import { takesInput } from "./merge.ts";
import type { ActivePlugin } from "./plugins/catalog.ts";
import { type Subscription, toolsOf } from "./plugins/manifest.ts";

/** The handlers that subscribe to a request. Each list is in the order in which they run. */
export interface Lineup {
  slashCommand: Listener | undefined;
  detectors: readonly Listener[];
  main: readonly Listener[];
  last: readonly Listener[];
  /** Those of `main` that the answer need not wait for. Before a call there are none, since it would change what they look at. */
  mayRunLate: ReadonlySet<Listener>;
}

export const STAGES = [0, 1, 2] as const;

export const stageOf = ({ subscription }: Listener): (typeof STAGES)[number] =>
  subscription.shared ? 0 : subscription.first ? 1 : 2;

/** By the plugins, and then by the event and the tool. */
const known = new WeakMap<readonly ActivePlugin[], Map<string, Lineup>>();

export function lineupOf(request: HookRequest, plugins: readonly ActivePlugin[], client: Client): Lineup {
  // In these cases it depends on what the request holds.
  if (!("toolName" in request) || client.standardCalls || client.alsoMatches?.(request))
    return lineUp(request, plugins, client);
  if (!known.has(plugins)) known.set(plugins, new Map());
  const key = `${request.hookEventName} ${request.toolName}`;
  const lineup = known.get(plugins)?.get(key) ?? lineUp(request, plugins, client);
  known.get(plugins)?.set(key, lineup);
  return lineup;
}

function lineUp(request: HookRequest, plugins: readonly ActivePlugin[], client: Client): Lineup {
  const listeners = listenersOf(request, plugins, client);
  const main = listeners.filter(({ subscription }) => !subscription.last && !subscription.detectsWrites);
  if (takesInput(request)) main.sort((a, b) => stageOf(a) - stageOf(b) || isGuard(a) - isGuard(b));
  // A handler may store the output, so it gets it masked.
  else if ("toolName" in request)
    main.sort((a, b) => isGuard(b) - isGuard(a) || isOtherFilter(b) - isOtherFilter(a) || stageOf(a) - stageOf(b));
  return {
    slashCommand: listeners.find(({ subscription }) => subscription.slashCommand),
    // The first to know has the last word.
    detectors: listeners.filter(({ subscription }) => subscription.detectsWrites).reverse(),
    main,
    last: listeners.filter(({ subscription }) => subscription.last),
    mayRunLate: new Set(takesInput(request) ? [] : main.filter((each) => mayRunLate(each, listeners))),
  };
}

/**
 * A client ends the host without waiting, and a cold hook can overtake it. Only our handlers are known to be quick
 * enough for that, and only our plugins not to mind if a shared handler does not go first.
 */
function mayRunLate({ plugin, subscription }: Listener, all: readonly Listener[]): boolean {
  if (!subscription.onlyRecords || !plugin.isBuiltIn || subscription.first || subscription.queue) return false;
  return !subscription.shared || all.every((each) => each.plugin.isBuiltIn);
}

const isGuard = ({ plugin }: Listener): number => Number(plugin.manifest.guard);
const isOtherFilter = (each: Listener): number => (each.subscription.filtersOutput && !isGuard(each) ? 1 : 0);

/** A tool that reads or writes files takes no action of another kind. */
function isForOtherTools(subscription: Subscription, request: HookRequest, client: Client): boolean {
  if (!subscription.action || !("toolName" in request)) return false;
  const { toolName } = request;
  const isFileTool = client.tools.read.includes(toolName) || client.tools.write.includes(toolName);
  return isFileTool && !toolsOf(subscription, client)?.includes(toolName);
}

/** In config order. */
function listenersOf(request: HookRequest, plugins: readonly ActivePlugin[], client: Client): Listener[] {
  const owners = new Map<string, ActivePlugin>();
  const listeners: Listener[] = [];
  for (const plugin of plugins)
    plugin.manifest.subscriptions.forEach((subscription, handler) => {
      const { shared } = subscription;
      if (shared && !owners.has(shared)) owners.set(shared, plugin);
      // A standard call may belong to another event than its request does.
      if (subscription.event !== request.hookEventName && !client.standardCalls) return;
      if (isForOtherTools(subscription, request, client)) return;
      if ((!shared || owners.get(shared) === plugin) && requestsFor(subscription, request, client).length > 0)
        listeners.push({ plugin, handler, subscription, rank: listeners.length });
    });
  return listeners;
}

import { setFlagsFromString } from "node:v8";
import { startWatchdog } from "@capsule-hooks/core/watchdog";
import { SERVER_NAME } from "@capsule-hooks/protocol/internal";
import type { Tool } from "@modelcontextprotocol/server";
import rootPackage from "../../../../package.json" with { type: "json" };
import { client } from "../distribution.ts";
import { residentLinkOf } from "../install/needs.ts";
import { shieldProcess } from "../stdio.ts";
import { currentProject } from "../with-host.ts";
import { announce } from "./presence.ts";
import { Resident, type ToolAnswer } from "./resident.ts";
import { Succession } from "./succession.ts";
import { HookTransport } from "./transport.ts";

/** A server that is stuck for this long ends itself, and the client starts a new one for the next call. */
const STUCK_LIMIT_MS = 15_000;

/** Serves hooks and the plugins' tools over stdio, until the client closes it. */
export async function serve(flags: { plugins?: string[] }): Promise<void> {
  // Left alone, V8 lets a long-running heap grow to four times what is in use.
  const holdYoungHeap = (): void => setFlagsFromString("--semi-space-growth-factor=1");
  holdYoungHeap();
  // V8 takes that one back whenever it sets up a thread.
  process.on("worker", (worker) => worker.once("online", holdYoungHeap));
  setFlagsFromString("--heap-growing-percent=30");
  // A session makes too few calls for V8 to compile their code of its own accord.
  setFlagsFromString("--always-sparkplug");
  // Only now, since loading it would have made the heap grow.
  const { Server } = await import("@modelcontextprotocol/server");
  const installer = await client.installer();
  const link = residentLinkOf(client, installer);
  const exit = shieldProcess();
  const projectRoot = currentProject();
  const only = flags.plugins ?? installer.installed({ projectRoot, env: process.env })?.plugins;
  const resident = new Resident(projectRoot, only, link);
  const withdraw = announce(resident.stateDir);
  const stop = (): void => {
    resident.close();
    withdraw();
    exit(0);
  };
  process.on("SIGINT", stop).on("SIGTERM", stop).on("SIGHUP", stop);
  process.removeAllListeners("uncaughtException").on("uncaughtException", stop);
  startWatchdog(process.pid, STUCK_LIMIT_MS);

  const server = new Server({ name: SERVER_NAME, version: rootPackage.version }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", async () => ({
    tools: (await resident.tools()).map(
      ({ name, description, inputSchema }) => ({ name, description, inputSchema }) as Tool,
    ),
  }));
  const inFlight = new Set<Promise<unknown>>();
  const tracked = (call: Promise<ToolAnswer>): Promise<ToolAnswer> => {
    inFlight.add(call);
    return call.finally(() => inFlight.delete(call));
  };
  server.setRequestHandler("tools/call", async ({ params }) => {
    const { text, isError } = await tracked(resident.callTool(params.name, params.arguments ?? {}, params._meta));
    return { content: [{ type: "text", text }], isError };
  });
  // If a successor dies, so does this process, and the client starts the next.
  const succession = new Succession(projectRoot, stop);
  server.onclose = async () => {
    await succession.close();
    await Promise.allSettled(inFlight);
    await resident.idle();
    setImmediate(stop);
  };
  // The user has yet to type, or the model to think.
  server.oninitialized = () => void resident.warmUp();
  await server.connect(new HookTransport(async (args) => (await tracked(resident.hook(args))).text, succession));
}

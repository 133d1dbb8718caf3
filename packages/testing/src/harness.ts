import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type ActivePlugin, Host, NO_SESSION, runCommand, runTool } from "@capsule-hooks/core";
import { secretGlobsOf } from "@capsule-hooks/core/internal";
import { toRequest } from "@capsule-hooks/protocol";
import type { CommandInput, Finding, Plugin } from "@capsule-hooks/sdk";
import { completeEvent, type EventInput, TEST_SESSION } from "./events.ts";
import { PROVIDED } from "./provided.ts";
import { type Reply, replyTo } from "./reply.ts";
import { Scratch, type ScratchOptions } from "./scratch.ts";

export interface HarnessOptions extends ScratchOptions {
  options?: Record<string, unknown>;
  /** Further plugins, with their options, that run after the one under test. */
  beside?: [plugin: PluginUnderTest, options?: Record<string, unknown>][];
}

/**
 * A plugin's file, or the plugin itself. A file runs as it will for users: compiled by the host, in a child process,
 * and anew for each event. A plugin object runs in the test's own process, as the built-in plugins do in the hook's.
 */
export type PluginUnderTest = Plugin | URL | string;

const PLUGIN_PROCESS = fileURLToPath(new URL("../dist/plugin-process.js", import.meta.url));

const isFile = (plugin: PluginUnderTest): plugin is URL | string => typeof plugin === "string" || plugin instanceof URL;

/** Its key in a config. */
export function keyOf(plugin: PluginUnderTest): string {
  if (!isFile(plugin)) return plugin.name;
  return String(plugin).startsWith("file:") ? fileURLToPath(plugin) : resolve(String(plugin));
}

/** Runs a plugin through the real host, in a scratch project. */
export class Harness extends Scratch {
  readonly #host: Host;
  readonly #hasFiles: boolean;
  #users = 0;

  constructor(plugin: PluginUnderTest, { options = {}, beside = [], ...scratch }: HarnessOptions = {}) {
    super(scratch);
    const plugins = [[plugin, options] as const, ...beside];
    const objects = plugins.flatMap(([each]) => (isFile(each) ? [] : each));
    const builtins = Object.fromEntries(objects.map((each) => [each.name, async () => ({ default: each })]));
    this.#hasFiles = objects.length < plugins.length;
    this.#host = new Host({
      projectRoot: this.root,
      env: this.env,
      chCommand: this.#hasFiles ? [process.execPath, PLUGIN_PROCESS] : ["ch"],
      distribution: { builtins, defaults: [], provided: PROVIDED, buildId: "test" },
      config: { plugins: Object.fromEntries(plugins.map(([each, given]) => [keyOf(each), given ?? {}])) },
    });
  }

  /** Rejects if a handler throws or runs out of time, so that a failing guard cannot pass for a block. */
  async send(event: EventInput): Promise<Reply> {
    const request = toRequest(completeEvent(event, this.root), this.root);
    if (!request) throw new Error("The host does not know this event. Check the spelling of hookEventName.");
    const result = await this.#withHost((host) => host.handle(request));
    const { runs, problems } = result;
    const [fault] = [
      ...problems,
      ...runs.flatMap(({ plugin, failure }) => (failure ? [`${plugin} failed: ${failure}`] : [])),
    ];
    if (fault) throw new Error(fault);
    return replyTo(request.hookEventName, result);
  }

  /** Runs one of the plugin's `ch` commands, and returns what it wrote. Each question gets the answer `confirm`. */
  command(
    name: string,
    { args = [], flags = {}, confirm = false }: Partial<CommandInput> & { confirm?: boolean } = {},
  ): Promise<string> {
    return this.#withOwner(
      name,
      ({ commands }) => commands.map((command) => command.name),
      async (plugin, secretGlobs) => {
        const written: Uint8Array[] = [];
        const write = (content: string | Uint8Array): void => void written.push(Buffer.from(content));
        const io = {
          cwd: this.root,
          write,
          warn: write,
          progress: () => {},
          confirm: async () => confirm,
          signal: new AbortController().signal,
        };
        await runCommand(this.#host.place, plugin, { name, input: { args, flags }, secretGlobs }, io);
        return Buffer.concat(written).toString();
      },
    );
  }

  /** Calls one of the tools that the plugin offers Claude. */
  tool(name: string, input: object): Promise<string> {
    const session = { sessionId: TEST_SESSION, agentId: undefined };
    return this.#withOwner(
      name,
      ({ tools }) => tools.map((tool) => tool.name),
      (plugin, secretGlobs) => runTool(this.#host.place, plugin, { name, input, secretGlobs }, session),
    );
  }

  /** Runs one of the plugin's doctor checks. */
  check(name: string): Promise<Finding | undefined> {
    return this.#withOwner(
      name,
      ({ checks }) => checks,
      async ({ runner, manifest }) =>
        (await runner.run({ kind: "check", name }, NO_SESSION, manifest.timeoutMs)).result,
    );
  }

  #withOwner<Result>(
    name: string,
    namesIn: (manifest: ActivePlugin["manifest"]) => string[],
    work: (plugin: ActivePlugin, secretGlobs: string[]) => Promise<Result>,
  ): Promise<Result> {
    return this.#withHost((host) =>
      host.withPlan(({ plugins, problems }) => {
        const owner = plugins.find(({ manifest }) => namesIn(manifest).includes(name));
        if (!owner || problems.length > 0) throw new Error(problems[0] ?? `No plugin declares "${name}".`);
        return work(owner, secretGlobsOf(plugins));
      }),
    );
  }

  /** A hook's process ends with its call, and so does all that a plugin kept in memory. */
  async #withHost<Result>(work: (host: Host) => Promise<Result>): Promise<Result> {
    this.#users++;
    try {
      return await work(this.#host);
    } finally {
      if (--this.#users === 0 && this.#hasFiles) this.#host.close();
    }
  }
}

/** Call `dispose()` when done. */
export const createHarness = (plugin: PluginUnderTest, options?: HarnessOptions): Harness =>
  new Harness(plugin, options);

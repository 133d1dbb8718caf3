import { causeOf, type Host, type Manifest, runTool } from "@capsule-hooks/core";
import { secretGlobsOf, sessionRoot, warmUp } from "@capsule-hooks/core/internal";
import type { HookRequest } from "@capsule-hooks/protocol";
import { type ResidentLink, splitPlugins } from "@capsule-hooks/protocol/internal";
import { client } from "../distribution.ts";
import { answer, createHookHost, failureLine, oversizedRequest } from "../hook/answer.ts";
import { OVERSIZED } from "./transport.ts";

export interface ToolAnswer {
  text: string;
  isError?: boolean;
}

interface Caller {
  sessionId: string;
  agentId: string | undefined;
}

/** A call that is blocked or refused never arrives, so its caller is dropped once this many later ones wait. */
const MAX_CALLERS = 1000;

/** The same host as a cold hook's, kept loaded, and called with the arguments of MCP tools. */
export class Resident {
  readonly #projectRoot: string;
  /** By the working tree, and by the plugins that a hook names, which `ch init` may change while a session runs. */
  readonly #hosts = new Map<string, Host>();
  #latest: Host;
  #sessionId = client.sessionId(process.env);
  readonly #link: ResidentLink;
  /** Who is about to call a plugin's tool, by the id of that use. The call itself tells only the id. */
  readonly #callers = new Map<string | undefined, Caller>();

  constructor(projectRoot: string, only: readonly string[] | undefined, link: ResidentLink) {
    this.#link = link;
    this.#projectRoot = projectRoot;
    this.#latest = this.#hostFor(projectRoot, only?.join());
  }

  get stateDir(): string {
    return this.#latest.place.stateDir;
  }

  /** The first call reports a config that is broken. */
  warmUp(): Promise<void> {
    const session = { sessionId: this.#sessionId, agentId: undefined };
    return this.#latest.withPlan((plan) => warmUp(plan, session)).catch(() => {});
  }

  /** There is no exit code here, so a block is in the JSON alone. */
  async hook(args: Record<string, unknown>): Promise<ToolAnswer> {
    const { plugins } = args;
    try {
      if (args[OVERSIZED]) throw oversizedRequest();
      const request = this.#link.requestOf(args, this.#projectRoot);
      if (!request) return { text: "" };
      const projectRoot = sessionRoot(this.#projectRoot, request, process.env);
      const host = this.#hostFor(
        projectRoot,
        typeof plugins === "string" ? plugins : this.#latest.options.only?.join(),
      );
      this.#latest = host;
      this.#sessionId = request.sessionId;
      this.#noteCaller(request);
      // The call may remove a worktree whose records are still to be written.
      for (const other of this.#hosts.values()) if (other !== host) await other.idle();
      return { text: (await answer(host, request)).stdout };
    } catch (error) {
      const reason = failureLine(error).trim();
      const { stdout } = client.announcesToolCall(String(args[OVERSIZED] ?? JSON.stringify(args)))
        ? client.render("PreToolUse", { decision: { kind: "block", reason } })
        : client.render("PostToolUse", { notice: reason });
      return { text: stdout };
    }
  }

  /** Where two plugins offer one name, the first has it. */
  tools(): Promise<Manifest["tools"]> {
    return this.#latest.withPlan(({ plugins }) =>
      plugins
        .flatMap(({ manifest }) => manifest.tools)
        .filter((tool, index, all) => all.findIndex(({ name }) => name === tool.name) === index),
    );
  }

  callTool(name: string, input: unknown, meta: Record<string, unknown> | undefined): Promise<ToolAnswer> {
    const host = this.#latest;
    const toolUseId = this.#link.toolUseIdOf(meta);
    const session = this.#callers.get(toolUseId) ?? { sessionId: this.#sessionId, agentId: undefined };
    this.#callers.delete(toolUseId);
    return host
      .withPlan(async ({ plugins }) => {
        const owner = plugins.find(({ manifest }) => manifest.tools.some((tool) => tool.name === name));
        if (!owner) throw new Error(`No plugin that is on offers the tool "${name}". Go on without it.`);
        return {
          text: await runTool(host.place, owner, { name, input, secretGlobs: secretGlobsOf(plugins) }, session),
        };
      })
      .catch((error) => ({ text: causeOf(error), isError: true }));
  }

  async idle(): Promise<void> {
    for (const host of this.#hosts.values()) await host.idle();
  }

  close(): void {
    for (const host of this.#hosts.values()) host.close();
  }

  #noteCaller(request: HookRequest): void {
    if (request.hookEventName !== "PreToolUse" || !request.toolUseId) return;
    if (!request.toolName.startsWith(this.#link.toolName(""))) return;
    this.#callers.set(request.toolUseId, { sessionId: request.sessionId, agentId: request.agentId });
    if (this.#callers.size > MAX_CALLERS) this.#callers.delete(this.#callers.keys().next().value);
  }

  #hostFor(projectRoot: string, plugins: string | undefined): Host {
    const key = `${projectRoot}\0${plugins}`;
    const known = this.#hosts.get(key);
    if (known) return known;
    const only = plugins === undefined ? undefined : splitPlugins(plugins);
    const host = createHookHost({ projectRoot, configRoot: this.#projectRoot, only, isResident: true });
    this.#hosts.set(key, host);
    return host;
  }
}

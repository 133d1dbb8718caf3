import type { Answer, Context, Finding, HookRequest } from "@capsule-hooks/sdk";
import { openContext, type Place, type Remarks } from "../context.ts";
import type { SessionKey } from "../session.ts";
import { toAnswers } from "./answers.ts";
import { type Instance, schemaOf } from "./instantiate.ts";
import type { Manifest } from "./manifest.ts";
import type { OptionInfo } from "./schemas.ts";

/** All that the host asks of a plugin. Jobs and results are plain data, so the plugin can be in another process. */
export type Job =
  | { kind: "manifest" }
  | { kind: "options" }
  | { kind: "event"; handler: number; request: HookRequest }
  | { kind: "tool"; name: string; input: unknown }
  | { kind: "check"; name: string };

interface Results {
  manifest: Manifest;
  options: OptionInfo[];
  event: Answer[];
  tool: string;
  check: Finding | undefined;
}

export interface Done<Kind extends Job["kind"] = Job["kind"]> {
  result: Results[Kind];
  remarks: Remarks;
}

export async function perform(
  instance: Instance,
  job: Job,
  where: { place: Place; session: SessionKey; signal: () => AbortSignal },
): Promise<Done> {
  const { ctx, remarks, close } = openContext(where.place, where.session, instance.plugin.name, where.signal);
  try {
    return { result: await resultOf(instance, job, ctx), remarks };
  } finally {
    close();
  }
}

async function resultOf(instance: Instance, job: Job, ctx: Context): Promise<Done["result"]> {
  switch (job.kind) {
    case "event":
      return toAnswers(await instance.handlers[job.handler]?.run(job.request, ctx));
    case "check":
      return instance.checks.get(job.name)?.(ctx);
    case "tool":
      return runTool(instance, job, ctx);
    case "manifest":
      return manifestOf(instance);
    case "options": {
      const { jsonSchemaOf, optionsOf } = await import("./schemas.ts");
      return instance.plugin.options ? optionsOf(jsonSchemaOf(await schemaOf(instance.plugin.options))) : [];
    }
  }
}

async function runTool(instance: Instance, { name, input }: Job & { kind: "tool" }, ctx: Context): Promise<string> {
  const tool = instance.tools.find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`It has no tool "${name}"`);
  const schema = await schemaOf(tool.input);
  const parsed = await schema["~standard"].validate(input);
  if (parsed.issues) throw new Error((await import("./schemas.ts")).explainIssues(schema, input, parsed.issues));
  return String(await tool.run(parsed.value, ctx));
}

async function manifestOf(instance: Instance): Promise<Manifest> {
  const { name, description, replay, guard = false } = instance.plugin;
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
    guard,
    timeoutMs: instance.timeoutMs,
    subscriptions: instance.handlers.map((handler) => handler.subscription),
    commands: instance.commands.map(({ run, ...command }) => command),
    tools: await Promise.all(tools),
    slashCommands: instance.slashCommands.map(({ run, timeoutMs, ...command }) => command),
    checks: [...instance.checks.keys()],
    allowedCommands: instance.allowedCommands,
  };
}

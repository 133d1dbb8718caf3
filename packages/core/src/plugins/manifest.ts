import type { Client } from "@capsule-hooks/protocol/internal";
import type { ActionKind, Command, EventName, HookRequest, Plugin, SlashCommand } from "@capsule-hooks/sdk";

export interface Subscription {
  event: EventName;
  /** Tool names, where `*` stands for any text. Absent for all tools. */
  tools?: string[];
  /** Set where the handler answers this slash command, and no other prompt. */
  slashCommand?: string;
  /** Set where the handler runs after the others, and only if none of them objects. */
  last?: boolean;
  always?: boolean;
  optional?: boolean;
  first?: boolean;
  queue?: string;
  onlyRecords?: boolean;
  /** The name of the shared handlers that it is one of. */
  shared?: string;
  /** Set where the handler takes actions of this kind, and not the request. The client knows their tools. */
  action?: ActionKind;
  oncePerCall?: boolean;
  where?: Record<string, unknown>;
  detectsWrites?: boolean;
  filtersOutput?: boolean;
  /** Set where a filter is for failing commands alone, and so hears no request. */
  onlyFailing?: boolean;
  timeoutMs: number;
}

/** What a plugin is, as plain data, so that it can be cached and the plugin left unloaded. */
export interface Manifest extends Pick<Plugin, "name" | "description" | "replay" | "canBlock"> {
  guard: boolean;
  timeoutMs: number;
  subscriptions: Subscription[];
  commands: Omit<Command, "run">[];
  tools: { name: string; description: string; allow?: boolean; inputSchema: Record<string, unknown> }[];
  slashCommands: Pick<SlashCommand, "name" | "description" | "argumentHint">[];
  checks: string[];
  allowedCommands: string[];
  secretGlobs?: string[];
}

export function secretGlobsOf(plugins: readonly { manifest: Manifest }[]): string[] {
  const globs: string[] = [];
  for (const { manifest } of plugins) if (manifest.secretGlobs) globs.push(...manifest.secretGlobs);
  return globs;
}

/** A tool pattern as the source of a regular expression. */
export const toolPattern = (tool: string): string => tool.replace(/[^\w*-]/g, "\\$&").replaceAll("*", ".*");

/** The tools whose calls a handler needs. Nothing stands for all. */
export function toolsOf({ event, action, tools }: Subscription, client: Client): readonly string[] | undefined {
  if (!action) return tools;
  if (event === "PreSkillShellCommand") return client.tools.shell;
  return [...client.tools.shell, ...(action === "read" || action === "write" ? client.tools[action] : [])];
}

export function subscribesTo(request: HookRequest, subscription: Subscription, client: Client): boolean {
  const { event, tools, slashCommand, onlyFailing } = subscription;
  if (event !== request.hookEventName || onlyFailing) return false;
  if (slashCommand) return "prompt" in request && client.slashCommandIn(request.prompt) === slashCommand;
  if (!tools || !("toolName" in request)) return true;
  const { toolName } = request;
  if (tools.includes(client.alsoMatches?.(request) ?? toolName)) return true;
  return tools.some((tool) =>
    tool.includes("*") ? new RegExp(`^${toolPattern(tool)}$`).test(toolName) : tool === toolName,
  );
}

export function takesAction({ action, where }: Subscription, each: { kind: string }): boolean {
  if (each.kind !== action) return false;
  for (const key in where) if (Reflect.get(each, key) !== where[key]) return false;
  return true;
}

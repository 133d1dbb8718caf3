import type { Command, EventName, HookRequest, Plugin, SlashCommand } from "@capsule-hooks/sdk";

export interface Subscription {
  event: EventName;
  /** Tool names, where `*` stands for any text. Absent for all tools. */
  tools?: string[];
  /** Set where the handler answers this slash command, and no other prompt. */
  slashCommand?: string;
  /** Set where the handler runs after the others, and only if none of them objects. */
  last?: boolean;
  timeoutMs: number;
}

/** What a plugin is, as plain data, so that it can be cached and the plugin left unloaded. */
export interface Manifest extends Pick<Plugin, "name" | "description" | "replay"> {
  guard: boolean;
  timeoutMs: number;
  subscriptions: Subscription[];
  commands: Omit<Command, "run">[];
  tools: { name: string; description: string; allow?: boolean; inputSchema: Record<string, unknown> }[];
  slashCommands: Pick<SlashCommand, "name" | "description" | "argumentHint">[];
  checks: string[];
  allowedCommands: string[];
}

/** A tool pattern as the source of a regular expression. */
export const toolPattern = (tool: string): string => tool.replace(/[^\w*-]/g, "\\$&").replaceAll("*", ".*");

/** The client puts `capsule:` before the commands of Capsule's Claude Code plugin. */
const slashCommandIn = (request: HookRequest): string | undefined =>
  request.hookEventName === "UserPromptSubmit" ? /^\s*\/(?:capsule:)?(\S+)/.exec(request.prompt)?.[1] : undefined;

export function subscribesTo(request: HookRequest, { event, tools, slashCommand }: Subscription): boolean {
  if (event !== request.hookEventName) return false;
  if (slashCommand) return slashCommandIn(request) === slashCommand;
  if (!tools || !("toolName" in request)) return true;
  const { toolName } = request;
  return tools.some((tool) =>
    tool.includes("*") ? new RegExp(`^${toolPattern(tool)}$`).test(toolName) : tool === toolName,
  );
}

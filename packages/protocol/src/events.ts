import { always, anything, count, flag, list, object, type Parsed, text } from "./fields.ts";

// A field is required only where no plugin could work without it: older clients send fewer.
export const commonFields = {
  sessionId: always(text, () => "unknown"),
  transcriptPath: text,
  cwd: text,
  promptId: text,
  permissionMode: text,
  agentId: text,
  agentType: text,
  model: text,
  effort: object<{ level?: string }>(),
  contextWindow: object<{ contextWindowSize?: number }>(),
};

const toolCall = { toolName: always(text), toolInput: always(object(), () => ({})), toolUseId: text };
const finishedToolCall = { ...toolCall, toolResponse: anything };
const prompt = always(text, () => "");

const turnEnd = {
  stopHookActive: flag,
  lastAssistantMessage: text,
  backgroundTasks: list(
    object<{ id?: string; type?: string; status?: string; description?: string; command?: string }>(),
  ),
  sessionCrons: list(object<{ id?: string; schedule?: string; recurring?: boolean; prompt?: string }>()),
};

const modelSwitch = {
  fromModel: text,
  toModel: text,
  requestedModel: text,
  source: text,
  contextTokens: count,
  promptCacheWarm: flag,
  cacheTtl: text,
  estimatedCacheWriteUsd: count,
  pricing: text,
};

const teammate = { teammateName: text, teamName: text };
const task = { taskId: text, taskSubject: text, taskDescription: text, ...teammate };
const elicitation = { mcpServerName: text, elicitationId: text, mode: text };

/** Each event's own fields. They are put together on demand, since a hook needs only one event's. */
export const eventFields = {
  PreToolUse: () => toolCall,
  PostToolUse: () => ({ ...finishedToolCall, durationMs: count }),
  PostToolUseFailure: () => ({ ...toolCall, error: text, isInterrupt: flag, durationMs: count }),
  PostToolBatch: () => ({
    toolCalls: always(list(object<Parsed<typeof finishedToolCall>>()), () => []),
  }),
  PermissionRequest: () => ({ ...toolCall, permissionSuggestions: list(anything) }),
  PermissionDenied: () => ({ ...toolCall, reason: text }),
  PreSkillShellCommand: () => ({ ...toolCall, commandName: text, commandSource: text, invokedBy: text }),
  UserPromptSubmit: () => ({
    prompt,
    source: text,
    sessionTitle: text,
    attachments: list(object<{ type?: string; mediaType?: string; filePath?: string }>()),
  }),
  UserPromptExpansion: () => ({
    prompt,
    expansionType: text,
    commandName: text,
    commandArgs: text,
    commandSource: text,
  }),
  SessionStart: () => ({
    source: text,
    sessionTitle: text,
    secondsSinceLastResponse: count,
    contextTokens: count,
    promptCacheLikelyExpired: flag,
    estimatedCacheWriteUsd: count,
  }),
  SessionEnd: () => ({ reason: text }),
  Setup: () => ({ trigger: text }),
  Stop: () => turnEnd,
  StopFailure: () => ({ error: text, errorDetails: text, lastAssistantMessage: text }),
  Interrupt: () => ({ source: text, reason: text, via: text }),
  SubagentStart: () => ({ agentType: text }),
  SubagentStop: () => ({ ...turnEnd, agentTranscriptPath: text }),
  PreCompact: () => ({ trigger: text, customInstructions: text }),
  PostCompact: () => ({ trigger: text, compactSummary: text }),
  PreModelSwitch: () => modelSwitch,
  PostModelSwitch: () => modelSwitch,
  Notification: () => ({ message: text, title: text, notificationType: text }),
  MessageDisplay: () => ({ turnId: text, messageId: text, index: count, final: flag, delta: text }),
  TeammateIdle: () => teammate,
  TaskCreated: () => task,
  TaskCompleted: () => task,
  Elicitation: () => ({ ...elicitation, message: text, url: text, requestedSchema: object() }),
  ElicitationResult: () => ({ ...elicitation, action: text, content: object() }),
  ConfigChange: () => ({ source: text, filePath: text }),
  InstructionsLoaded: () => ({
    filePath: text,
    memoryType: text,
    loadReason: text,
    globs: list(text),
    triggerFilePath: text,
    parentFilePath: text,
  }),
  WorktreeCreate: () => ({ name: text }),
  WorktreeRemove: () => ({ worktreePath: text }),
  CwdChanged: () => ({ oldCwd: text, newCwd: text }),
  DirectoryAdded: () => ({ directory: text, source: text }),
  FileChanged: () => ({ filePath: text, event: text }),
};

export type EventName = keyof typeof eventFields;

export const EVENT_NAMES = Object.keys(eventFields) as readonly EventName[];

export const isEventName = (name: string): name is EventName => Object.hasOwn(eventFields, name);

/**
 * One request from the client, in camelCase. `toolInput` and `toolResponse` keep the tool's own keys.
 * Fields that Capsule does not know are kept under the name that they came with.
 */
export type HookRequest<Name extends EventName = EventName> = Name extends EventName
  ? { hookEventName: Name; cwd: string } & Parsed<typeof commonFields> & Parsed<ReturnType<(typeof eventFields)[Name]>>
  : never;

/** The events that are about one tool call. */
export type ToolEventName = Extract<HookRequest, { toolName: string }>["hookEventName"];

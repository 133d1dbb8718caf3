import * as z from "zod/mini";

// A field is required only where no plugin could work without it: older clients send fewer.
const text = (): z.ZodMiniOptional<z.ZodMiniString<string>> => z.optional(z.string());
const flag = (): z.ZodMiniOptional<z.ZodMiniBoolean<boolean>> => z.optional(z.boolean());
const count = (): z.ZodMiniOptional<z.ZodMiniNumber<number>> => z.optional(z.number());
const fields = () => z.record(z.string(), z.unknown());

export const commonFields = () => ({
  sessionId: z._default(z.string(), "unknown"),
  transcriptPath: text(),
  cwd: text(),
  promptId: text(),
  permissionMode: text(),
  agentId: text(),
  agentType: text(),
  model: text(),
  effort: z.optional(z.looseObject({ level: text() })),
  contextWindow: z.optional(z.looseObject({ contextWindowSize: count() })),
});

const toolCall = () => ({ toolName: z.string(), toolInput: z._default(fields(), {}), toolUseId: text() });

const turnEnd = () => ({
  stopHookActive: flag(),
  lastAssistantMessage: text(),
  backgroundTasks: z.optional(
    z.array(z.looseObject({ id: text(), type: text(), status: text(), description: text(), command: text() })),
  ),
  sessionCrons: z.optional(z.array(z.looseObject({ id: text(), schedule: text(), recurring: flag(), prompt: text() }))),
});

const modelSwitch = () => ({
  fromModel: text(),
  toModel: text(),
  requestedModel: text(),
  source: text(),
  contextTokens: count(),
  promptCacheWarm: flag(),
  cacheTtl: text(),
  estimatedCacheWriteUsd: count(),
  pricing: text(),
});

const teammate = () => ({ teammateName: text(), teamName: text() });
const task = () => ({ taskId: text(), taskSubject: text(), taskDescription: text(), ...teammate() });
const elicitation = () => ({ mcpServerName: text(), elicitationId: text(), mode: text() });

/** Each event's own fields. They are functions, so that a request builds one schema and not all. */
export const eventFields = {
  PreToolUse: toolCall,
  PostToolUse: () => ({ ...toolCall(), toolResponse: z.optional(z.unknown()), durationMs: count() }),
  PostToolUseFailure: () => ({ ...toolCall(), error: text(), isInterrupt: flag(), durationMs: count() }),
  PostToolBatch: () => ({
    toolCalls: z._default(z.array(z.looseObject({ ...toolCall(), toolResponse: z.optional(z.unknown()) })), []),
  }),
  PermissionRequest: () => ({ ...toolCall(), permissionSuggestions: z.optional(z.array(z.unknown())) }),
  PermissionDenied: () => ({ ...toolCall(), reason: text() }),
  PreSkillShellCommand: () => ({ ...toolCall(), commandName: text(), commandSource: text(), invokedBy: text() }),
  UserPromptSubmit: () => ({
    prompt: z._default(z.string(), ""),
    source: text(),
    sessionTitle: text(),
    attachments: z.optional(z.array(z.looseObject({ type: text(), mediaType: text(), filePath: text() }))),
  }),
  UserPromptExpansion: () => ({
    prompt: z._default(z.string(), ""),
    expansionType: text(),
    commandName: text(),
    commandArgs: text(),
    commandSource: text(),
  }),
  SessionStart: () => ({
    source: text(),
    sessionTitle: text(),
    secondsSinceLastResponse: count(),
    contextTokens: count(),
    promptCacheLikelyExpired: flag(),
    estimatedCacheWriteUsd: count(),
  }),
  SessionEnd: () => ({ reason: text() }),
  Setup: () => ({ trigger: text() }),
  Stop: turnEnd,
  StopFailure: () => ({ error: text(), errorDetails: text(), lastAssistantMessage: text() }),
  Interrupt: () => ({ source: text(), reason: text(), via: text() }),
  SubagentStart: () => ({ agentType: text() }),
  SubagentStop: () => ({ ...turnEnd(), agentTranscriptPath: text() }),
  PreCompact: () => ({ trigger: text(), customInstructions: text() }),
  PostCompact: () => ({ trigger: text(), compactSummary: text() }),
  PreModelSwitch: modelSwitch,
  PostModelSwitch: modelSwitch,
  Notification: () => ({ message: text(), title: text(), notificationType: text() }),
  MessageDisplay: () => ({ turnId: text(), messageId: text(), index: count(), final: flag(), delta: text() }),
  TeammateIdle: teammate,
  TaskCreated: task,
  TaskCompleted: task,
  Elicitation: () => ({ ...elicitation(), message: text(), url: text(), requestedSchema: z.optional(fields()) }),
  ElicitationResult: () => ({ ...elicitation(), action: text(), content: z.optional(fields()) }),
  ConfigChange: () => ({ source: text(), filePath: text() }),
  InstructionsLoaded: () => ({
    filePath: text(),
    memoryType: text(),
    loadReason: text(),
    globs: z.optional(z.array(z.string())),
    triggerFilePath: text(),
    parentFilePath: text(),
  }),
  WorktreeCreate: () => ({ name: text() }),
  WorktreeRemove: () => ({ worktreePath: text() }),
  CwdChanged: () => ({ oldCwd: text(), newCwd: text() }),
  DirectoryAdded: () => ({ directory: text(), source: text() }),
  FileChanged: () => ({ filePath: text(), event: text() }),
};

export type EventName = keyof typeof eventFields;

export const EVENT_NAMES = Object.keys(eventFields) as readonly EventName[];

export const isEventName = (name: string): name is EventName => Object.hasOwn(eventFields, name);

type Parsed<Shape extends z.core.$ZodShape> = z.output<z.ZodMiniObject<Shape>>;

/**
 * One request from the client, in camelCase. `toolInput` and `toolResponse` keep the tool's own keys.
 * Fields that Capsule does not know are kept under the name that they came with.
 */
export type HookRequest<Name extends EventName = EventName> = Name extends EventName
  ? { hookEventName: Name; cwd: string } & Parsed<ReturnType<typeof commonFields>> &
      Parsed<ReturnType<(typeof eventFields)[Name]>>
  : never;

/** The events that are about one tool call. */
export type ToolEventName = Extract<HookRequest, { toolName: string }>["hookEventName"];

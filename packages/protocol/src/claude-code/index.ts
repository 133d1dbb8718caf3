import type { Client } from "../client.ts";
import { configDir, isSessionAt, projectDir, SETTINGS_FILE, trustedFolders } from "./folders.ts";
import { filesAttachedBy } from "./mentions.ts";
import { toRequest } from "./parse.ts";
import { canBlock, EVENTS_TAKING, render } from "./render.ts";
import { commandLineIn, isShellOutputFile } from "./shell.ts";
import {
  alsoMatches,
  callsOf,
  mapShownText,
  outcomeOf,
  savedOutputOf,
  shownLength,
  subjectOf,
  TOOLS,
  takesOutput,
} from "./tools.ts";

export const claudeCode: Client = {
  name: "claude",
  title: "Claude Code",

  parse: toRequest,
  ownEvent: (event) => event,
  announcesToolCall: (text) => /"hook_?event_?name"\s*:\s*"Pre(?:ToolUse|SkillShellCommand)"/i.test(text),
  render,
  eventsTaking: EVENTS_TAKING,
  canBlock,
  takesOutput,
  // The client swaps a text of over 10,000 characters for a short preview.
  textLimit: 9500,
  lacks: [],

  tools: TOOLS,
  alsoMatches,
  callsOf,
  outcomeOf,
  subjectOf,
  mapShownText,
  savedOutputOf,
  isShellOutputFile,
  commandLineIn,
  failingOutputLimit: 10_000,
  shownLength,
  // The client puts `capsule:` before the commands of Capsule's Claude Code plugin.
  slashCommandIn: (prompt) =>
    prompt.trimStart().startsWith("/") ? /^\s*\/(?:capsule:)?(\S+)/.exec(prompt)?.[1] : undefined,
  filesAttachedBy,

  configDir,
  projectDir,
  sessionId: (env) => env.CLAUDE_CODE_SESSION_ID || undefined,
  isSessionAt,
  trustedFolders,
  projectMarks: [SETTINGS_FILE],

  installer: async () => (await import("./install/index.ts")).installer,
};

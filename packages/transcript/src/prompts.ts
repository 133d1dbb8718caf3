import { isStub } from "@capsule-hooks/copies/internal";
import { isObject } from "@capsule-hooks/text/internal";
import { asText, blocksOf, type TranscriptRecord } from "./records.ts";

/** Something that a person asked of Claude. */
export interface Prompt {
  /** The `uuid` of its record. */
  id: string;
  /** What was typed. A slash command reads `/name arguments`, and a lone image `[image]`. */
  text: string;
  timestamp: string | undefined;
}

const CLIENT_TAGS = [
  "command-name",
  "local-command-[a-z]+",
  "bash-(?:input|stdout|stderr|notification)",
  "(?:task|agent)-notification",
  "(?:teammate|cross-session)-message",
  "user-memory-input",
  "[a-z-]+-hook",
  "tick",
].join("|");
const CLIENT_TAG = new RegExp(`^<(?:${CLIENT_TAGS})[\\s>]`);
const CLIENT_SENTENCES = [
  "[Request interrupted by user",
  "[SYSTEM NOTIFICATION",
  "Caveat: The messages below were generated",
  "This session is being continued from a previous conversation",
];
const ABOUT_A_HOOK =
  /^(?:(?:Stop|SubagentStop|TeammateIdle|TaskCompleted) hook feedback:|(?:UserPromptSubmit )?[Oo]peration (?:stopped|blocked) by hook)/;
const LEADING_CONTEXT = /^(?:\s*<(system-reminder|ide_[a-z_]+)>[\s\S]*?<\/\1>)+/;

/** False for text that arrives as a prompt though nobody typed it, such as the notice that a subagent has ended. */
export const isUserPromptText = (text: string): boolean => typedPart(text) !== "";

/** The prompt in a record. Tool results, hook and command output, interrupts and summaries hold none. */
export function promptOf(record: TranscriptRecord): Prompt | undefined {
  if (record.isSidechain || record.isCompactSummary) return undefined;
  const { attachment } = record;
  const queued = isObject(attachment) && attachment.type === "queued_command" ? attachment : undefined;
  if (!(queued || record.type === "user") || !isFromPerson(queued ?? record)) return undefined;

  const blocks = blocksOf(queued ? queued.prompt : record.message?.content);
  if (blocks.some((block) => block.type === "tool_result")) return undefined;
  const typed = blocks.map((block) => typedPart(asText(block.text) ?? "")).filter(Boolean);
  const text = typed.join("\n") || (blocks.some((block) => block.type === "image") ? "[image]" : "");
  return text ? { id: asText(record.uuid) ?? "", text, timestamp: asText(record.timestamp) } : undefined;
}

function isFromPerson({ isMeta, origin, promptSource, commandMode }: Record<string, unknown>): boolean {
  if (isMeta || promptSource === "system" || (commandMode ?? "prompt") !== "prompt") return false;
  return !isObject(origin) || origin.kind === "human" || origin.kind === "channel";
}

function typedPart(text: string): string {
  const rest = (text.includes("</") ? text.replace(LEADING_CONTEXT, "") : text).trim();
  // A command that goes to the model opens with its message. One that the client answers opens with its name.
  if (rest.startsWith("<command-message>")) {
    const name = tagged(rest, "command-name").replace(/^\/?/, "/");
    return `${name} ${tagged(rest, "command-args")}`.trim();
  }
  return isWrittenByClient(rest) || isStub(rest) ? "" : rest;
}

/** Stop reads each turn's prompt, and is spared compiling the patterns for most. */
const isWrittenByClient = (text: string): boolean =>
  (text.startsWith("<") && CLIENT_TAG.test(text)) ||
  (text.includes(" hook") && ABOUT_A_HOOK.test(text)) ||
  CLIENT_SENTENCES.some((sentence) => text.startsWith(sentence));

const tagged = (text: string, tag: string): string => text.split(`<${tag}>`)[1]?.split(`</${tag}>`)[0]?.trim() ?? "";

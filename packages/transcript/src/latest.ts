import { linesBackwardExcept } from "./lines.ts";
import { type Prompt, promptOf } from "./prompts.ts";
import { parseLine, readRecords } from "./reader.ts";
import { asText, isResponse, textOf } from "./records.ts";

export interface AssistantMessage {
  text: string;
  model: string | undefined;
  timestamp: string | undefined;
}

/** What most lines of a long turn say near their start. Inside a text the quotes are escaped, so no prompt matches. */
const NO_PROMPT =
  /"(?:tool_use_id":|role":"assistant"|isSidechain":true|type":"(?:assistant"|progress"|api-request)|attachment":\{"type":"(?!queued_command)[a-z_]+")/;

/** The last thing that a person asked. It reads back from the end, so only the length of the turn matters. */
export function latestPrompt(path: string): Prompt | undefined {
  for (const line of linesBackwardExcept(path, NO_PROMPT)) {
    const { bytes } = line;
    if (bytes.includes('"tool_use_id"') || !(bytes.includes('"user"') || bytes.includes('"queued_command"'))) continue;
    const record = parseLine(line);
    const prompt = typeof record === "object" && promptOf(record);
    if (prompt) return prompt;
  }
  return undefined;
}

/** Claude's last words outside any subagent, joined from all the lines of that response. */
export function latestAssistantMessage(path: string): AssistantMessage | undefined {
  let found: AssistantMessage | undefined;
  let responseId: string | undefined;
  for (const record of readRecords(path, { fromEnd: true, containing: ['"assistant"'] })) {
    if (!isResponse(record) || record.isSidechain) continue;
    const { id, model, content } = record.message;
    if (found && (id === undefined || id !== responseId)) break;
    const text = textOf(content).trim();
    if (text === "") continue;
    responseId = id;
    if (found) found.text = `${text}\n${found.text}`;
    else found = { text, model: asText(model), timestamp: asText(record.timestamp) };
  }
  return found;
}

// Claude Code's transcripts, through the functions that this package also exports.

import { dirname, join } from "node:path";
import { claudeCode } from "@capsule-hooks/protocol/internal";
import { readActivity, type ToolCall } from "../../activity.ts";
import { compactions, contextSize } from "../../context.ts";
import { fileOperationOf } from "../../operations.ts";
import { outlineOf } from "../../outline.ts";
import { readRecords } from "../../reader.ts";
import { asText, type TranscriptRecord, timeOf } from "../../records.ts";
import { search } from "../../search.ts";
import {
  findSessions,
  findTranscripts,
  isNamesake,
  projectFolders,
  projectOf,
  sessionFilesNear,
  sessionIdOf,
  subagentFinder,
  transcriptsUnder,
} from "../../sessions.ts";
import { quickTitleOf, titleFinder } from "../../titles.ts";
import type { Effect, Reader } from "../reader.ts";
import { recordOf } from "./edits.ts";
import { claudeSource } from "./exchanges.ts";
import { trackMentions } from "./mentions.ts";

export const claudeReader: Reader = {
  client: claudeCode.name,
  title: claudeCode.title,
  sharesCallIds: true,

  folder: ({ claudeDir }) => join(claudeDir, "projects"),
  isInSession: (env, id) => claudeCode.sessionId(env) === id,
  sessions: ({ claudeDir }, project) => findSessions({ project, claudeDir }),
  files: ({ claudeDir }, project) =>
    project === undefined
      ? findTranscripts(claudeDir)
      : projectFolders(claudeDir, project).flatMap((folder) => transcriptsUnder(folder)),
  sessionsNear({ claudeDir }, folder, wanted) {
    const ownFolders = projectFolders(claudeDir, folder);
    return sessionFilesNear(claudeDir, folder)
      .filter(wanted)
      .map((file) => {
        const startedIn = projectOf(file.path);
        const isFiledThere = ownFolders.includes(dirname(file.path)) && !isNamesake(startedIn, folder);
        return { ...file, startedIn, isFiledThere };
      });
  },
  subagentFinder,

  startedIn: projectOf,
  sessionIdOf,
  firstResponse(path) {
    const response = responseIn(path);
    return response && { id: asText(response.message?.id) ?? "", at: timeOf(response.timestamp) };
  },
  lastActive(path) {
    const response = responseIn(path, true);
    return response ? timeOf(response.timestamp) || 1 : 0;
  },
  quickTitle: quickTitleOf,
  titleFinder,
  *activity(path, subagents) {
    const mentions = trackMentions();
    for (const activity of readActivity(path, subagents)) {
      if (activity.kind === "prompt") {
        mentions.addPrompt(activity.prompt);
        yield activity;
        continue;
      }
      const { call } = activity;
      const effects = effectsOf(call);
      mentions.addCall(effects, call.result);
      const operation = fileOperationOf(call);
      const edit = operation && { path: operation.path, record: recordOf(operation) };
      if (edit?.record.original === "" && edit.record.replacements && operation)
        edit.record.existed = mentions.existedBefore(operation);
      yield { kind: "call", call: Object.assign(call, { effects, edits: edit ? [edit] : [] }) };
    }
  },
  exchanges: claudeSource,
  outline: outlineOf,
  contextSize,
  compactionCount: (path) => compactions(path).length,
  *search(path, text) {
    for (const { record, ...match } of search(path, text))
      yield { ...match, id: record.uuid, timestamp: record.timestamp };
  },
};

const effectsOf = ({ name, input, cwd = "" }: ToolCall): Effect[] =>
  claudeCode
    .callsOf({ toolName: name, toolInput: input, cwd })
    .flatMap((part) => (part.kind === "shell" || (part.kind === "read" && !part.search) ? part : []));

/** The first response, or the last. */
export function responseIn(path: string, fromEnd = false): TranscriptRecord | undefined {
  for (const record of readRecords(path, { fromEnd, containing: ['"assistant"'] }))
    if (record.type === "assistant") return record;
  return undefined;
}

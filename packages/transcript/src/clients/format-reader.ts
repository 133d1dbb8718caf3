// Makes a whole reader from a format: all that is asked of a session is worked out from its entries.
import { basename } from "node:path";
import type { Exchange, Step } from "../exchanges.ts";
import type { Outline } from "../outline.ts";
import type { Prompt } from "../prompts.ts";
import { readRecords } from "../reader.ts";
import { timeOf } from "../records.ts";
import { excerptFinder, stringsIn } from "../search.ts";
import type { Subagent } from "../sessions.ts";
import type { CallEntry, Entry, Format } from "./format.ts";
import { entriesOf, findingFor, headerOf } from "./format-files.ts";
import type { Mention, Reader, SessionActivity, SessionCall } from "./reader.ts";

const PART_BYTES = 2 * 1024 * 1024;

export const readerFor = (format: Format): Reader => ({
  client: format.client,
  title: format.title,
  sharesCallIds: format.sharesCallIds,

  folder: ({ env }) => format.folder(env),
  isInSession: format.isInSession,
  ...findingFor(format),

  sessionIdOf: (path, scanned) => scanned ?? headerOf(format, path)?.sessionId ?? basename(path),
  // A fork has a header of its own, which is enough to put it after its parent.
  firstResponse: (path) => ({ id: "", at: headerOf(format, path)?.openedAt ?? 0 }),
  startedIn: (path) => headerOf(format, path)?.folder,
  lastActive(path) {
    for (const { timestamp } of readRecords(path, { fromEnd: true, containing: format.marks.usage }))
      if (timestamp) return timeOf(timestamp);
    return 0;
  },
  titleFinder: () => (path) => titleOf(entriesOf(format, path)),
  quickTitle({ path }) {
    for (const entry of entriesOf(format, path)) if (entry.kind === "prompt") return entry.text;
    return undefined;
  },
  activity: (path, subagents) => activityOf(format, path, subagents),
  exchanges: (path, root) => ({
    client: format.client,
    sessionId: headerOf(format, path)?.sessionId ?? basename(path),
    path,
    read: (offset) => exchangesOf(format, path, root, offset),
  }),
  outline: (path) => outlineOf(format, path),
  contextSize(path) {
    const last = [...entriesOf(format, path, "usage")].findLast((entry) => entry.kind === "request");
    if (!last) return undefined;
    const [tokens, { window, model }] = [tokensSent(last), last];
    return { tokens, window, share: tokens / window, model };
  },
  compactionCount: (path) => outlineOf(format, path).compactions.length,
  search: (path, text) => mentionsOf(entriesOf(format, path), text),
});

const isoTime = (at: number): string | undefined => (at > 0 ? new Date(at).toISOString() : undefined);

const promptIn = ({ id, text, at }: Entry & { kind: "prompt" | "answer" }): Prompt => ({
  id,
  text,
  timestamp: isoTime(at),
});

const tokensSent = ({ tokens }: Entry & { kind: "request" }): number =>
  tokens.input + tokens.cacheRead + tokens.cacheWrite;

function titleOf(entries: Iterable<Entry>): string | undefined {
  let title: string | undefined;
  for (const entry of entries) {
    if (entry.kind === "title") title = entry.text;
    else if (entry.kind === "prompt") title ??= entry.text;
  }
  return title;
}

function* activityOf(format: Format, path: string, subagents: Subagent[]): Generator<SessionActivity> {
  const prompts: { at: number; prompt: Prompt }[] = [];
  for (const entry of entriesOf(format, path)) {
    if (entry.kind === "call") yield { kind: "call", call: callIn(entry, prompts.at(-1)?.prompt) };
    if (entry.kind !== "prompt") continue;
    const prompt = promptIn(entry);
    prompts.push({ at: entry.at, prompt });
    yield { kind: "prompt", prompt };
  }
  for (const agent of subagents) {
    const openedAt = headerOf(format, agent.path)?.openedAt ?? 0;
    const prompt = prompts.findLast(({ at }) => at <= openedAt)?.prompt;
    for (const entry of entriesOf(format, agent.path))
      if (entry.kind === "call") yield { kind: "call", call: callIn(entry, prompt, agent.agentId) };
  }
}

function callIn({ kind: _, at, end, ...call }: CallEntry, prompt: Prompt | undefined, agentId?: string): SessionCall {
  const result = end && {
    text: end.text,
    isError: end.status !== "succeeded",
    output: undefined,
    timestamp: isoTime(end.at),
  };
  const inSubagent = agentId !== undefined;
  return { ...call, result, prompt, timestamp: isoTime(at), clientVersion: undefined, inSubagent, agentId };
}

function* exchangesOf(format: Format, path: string, root: string, offset: number): Generator<Exchange> {
  const header = headerOf(format, path);
  if (!header || header.agentId) return;
  const records = readRecords(path, { offset, containing: format.marks.all });
  let [steps, start, end]: [Step[], number, number] = [[], offset, offset];
  for (const entry of format.entries(records, header)) {
    const startsPart = entry.kind === "prompt" || (entry.kind === "answer" && end - start > PART_BYTES);
    // One line may give several entries, and a reading can only go on from between lines.
    if (startsPart && steps.length > 0 && records.offset > end) {
      yield { steps, root, end };
      [steps, start] = [[], end];
    }
    steps.push(...stepsOf(entry));
    end = records.offset;
  }
  if (records.offset > start) yield { steps, root, end: records.offset };
}

/** A failed command is followed by its error, and any other call that failed is left out. */
function stepsOf(entry: Entry): Step[] {
  if (entry.kind === "prompt" || entry.kind === "answer") return [{ kind: entry.kind, text: entry.text, at: entry.at }];
  if (entry.kind !== "call" || !entry.end || entry.end.status === "refused") return [];
  const { at, status, text } = entry.end;
  const effects = entry.effects.flatMap((effect): Step[] => {
    if (effect.kind === "read") return status === "succeeded" ? [{ kind: "read", path: effect.path, at }] : [];
    const command: Step = { kind: "command", text: effect.commandLine, cwd: effect.cwd, at };
    return status === "succeeded" ? [command] : [command, { kind: "error", text, at }];
  });
  return [...effects, ...entry.edits.map(({ path }): Step => ({ kind: "write", path, at }))];
}

function outlineOf(format: Format, path: string): Outline {
  const { folder, openedAt = 0, forkedFrom } = headerOf(format, path) ?? {};
  const outline: Outline = { folder, openedAt, forkedFrom, responses: [], compactions: [] };
  for (const entry of entriesOf(format, path)) {
    if (entry.kind === "branch") outline.branch ??= entry.text;
    if (entry.kind === "compaction") outline.compactions.push({ id: entry.id, at: entry.at });
    if (entry.kind === "request")
      outline.responses.push({ id: entry.id, at: entry.at, tokens: tokensSent(entry), window: entry.window });
  }
  return outline;
}

function* mentionsOf(entries: Iterable<Entry>, text: string): Generator<Mention> {
  const excerptIn = excerptFinder(text);
  let prompt: Prompt | undefined;
  for (const entry of entries) {
    if (entry.kind === "prompt") prompt = promptIn(entry);
    if (!("id" in entry)) continue;
    for (const [where, passage] of passagesOf(entry)) {
      const excerpt = excerptIn(passage);
      if (excerpt !== undefined)
        yield { id: `${entry.id} ${where}`, timestamp: isoTime(entry.at), where, excerpt, prompt };
    }
  }
}

function* passagesOf(entry: Entry): Generator<[Mention["where"], string]> {
  if (entry.kind === "prompt") yield ["prompt", entry.text];
  if (entry.kind === "answer") yield ["reply", entry.text];
  if (entry.kind !== "call") return;
  yield ["tool input", stringsIn(entry.input).join("\n")];
  yield ["tool result", entry.end?.text ?? ""];
}

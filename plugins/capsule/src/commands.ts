import { resolve } from "node:path";
import {
  clean,
  currentSessionId,
  hasWork,
  lastSession,
  MAX_SUMMARY_LENGTH,
  MAX_TASK_LENGTH,
  openNotebook,
  readSession,
  record,
} from "@capsule-hooks/memory";
import { wholeSessionId } from "@capsule-hooks/memory/internal";
import { projectPath } from "@capsule-hooks/paths/internal";
import { type CommandContext, type CommandInput, type Context, UserError } from "@capsule-hooks/sdk";
import { notesIfReadable, wholeContents } from "./contents.ts";
import { baselineOf, restorableSince } from "./hooks.ts";
import type { Options } from "./options.ts";
import { fit } from "./render.ts";
import { inspectTree } from "./working-tree.ts";

const STATUSES = ["pending", "in_progress", "completed"];

const sessionIdOf = (ctx: Context, options: Options): string =>
  currentSessionId(ctx, restorableSince(options)) ?? `by-hand-${new Date().toISOString().slice(0, 10)}`;

export async function printCapsule({ flags }: CommandInput, ctx: Context, options: Options): Promise<string> {
  const id = typeof flags.session === "string" ? wholeSessionId(ctx, flags.session) : sessionIdOf(ctx, options);
  const session = readSession(ctx, id);
  if (flags.session && session.startedAt === 0) {
    throw new UserError(`There is no session "${flags.session}" in this project. Leave out --session for the latest.`);
  }
  const last = hasWork(session) ? undefined : lastSession(ctx, session.id, restorableSince(options));
  const { tree } = await inspectTree(ctx, session, session.startedAt > 0 ? baselineOf(session) : undefined);
  const contents = wholeContents(ctx, { session, last, tree }, await notesIfReadable(ctx), options);
  const { text, sections } = fit(contents, options.maxTokens);
  return flags.json ? JSON.stringify(sections, null, 2) : text;
}

export function logFile([given = "", verb = "read"]: string[], ctx: CommandContext, options: Options): string {
  const path = clean(projectPath(ctx.projectRoot, resolve(ctx.cwd, given)), 1000);
  const action = clean(verb, 20).toLowerCase();
  record(ctx, sessionIdOf(ctx, options), [{ is: "file", path, action, unseen: true, at: Date.now() }]);
  return `Logged: ${action} ${path}`;
}

export function logTask([given = "", ...words]: string[], ctx: Context, options: Options): string {
  const status = given.toLowerCase().replace(/[- ]/, "_");
  if (!STATUSES.includes(status)) throw new UserError(`"${given}" is not a status. Use ${STATUSES.join(", ")}.`);
  const text = required(words, MAX_TASK_LENGTH);
  const sessionId = sessionIdOf(ctx, options);
  const id = readSession(ctx, sessionId).tasks.find((task) => task.text === text)?.id ?? text;
  record(ctx, sessionId, [{ is: "task", id, status, text, unseen: true, at: Date.now() }]);
  return `Logged: ${status} ${text}`;
}

export async function logSubagent([given = "", ...words]: string[], ctx: Context, options: Options): Promise<string> {
  const [type, summary] = [clean(given, 60), required(words, MAX_SUMMARY_LENGTH)];
  const sessionId = sessionIdOf(ctx, options);
  record(ctx, sessionId, [{ is: "subagent", id: `${type} ${summary}`, type, summary, unseen: true, at: Date.now() }]);
  (await openNotebook(ctx)).add({ category: "subagent", text: `${type}: ${summary}`, sessionId });
  return `Logged the result of ${type}.`;
}

function required(words: string[], maxLength: number): string {
  const text = clean(words.join(" "), maxLength);
  if (!text) throw new UserError("The text is empty. Give it after the first argument, in quotes.");
  return text;
}

// Actions as the host works them out: plain enough to reach a plugin's process as JSON.
import { readFileSync } from "node:fs";
import { orNothing, statsOf } from "@capsule-hooks/files/internal";
import { plainText } from "@capsule-hooks/protocol/internal";
import type { Action, ActionKind, CallOutcome, HookRequest } from "@capsule-hooks/sdk";

/** An action without what it shares with the rest of its call. */
export type ActionData<Kind extends ActionKind = ActionKind> = Kind extends ActionKind
  ? Omit<Extract<Action, { kind: Kind }>, "event" | "sameCall"> & { foreseen?: boolean }
  : never;

/** A file's text: `null` if there is no file, and `undefined` if it cannot be known. */
export type FileText = string | null | undefined;

const MAX_FILE_BYTES = 64 * 1024 * 1024;

export function textOnDisk(path: string): FileText {
  const stats = statsOf(path);
  if (!stats) return null;
  const text = stats.isFile() && stats.size <= MAX_FILE_BYTES ? orNothing(() => readFileSync(path, "utf8")) : undefined;
  return text === undefined || text.includes("\0") ? undefined : plainText(text);
}

export function once<Value>(work: () => Value): () => Value {
  let result: [Value] | undefined;
  return () => {
    result ??= [work()];
    return result[0];
  };
}

export interface WriteSource extends Pick<ActionData<"write">, "path" | "commandLine" | "foreseen"> {
  removed?: boolean;
  partial?: boolean;
  content(): FileText;
  /** Left out, it is what the disk holds. */
  previous?(): FileText;
  unknown?: ("path" | "author")[];
}

/** Most handlers look only at the path, so the texts are worked out when one is first asked for. */
export function writeAction(source: WriteSource): ActionData<"write"> {
  const { path, commandLine, foreseen, removed = false, partial = false, unknown = [] } = source;
  const content = once(() => (removed ? null : (source.content() ?? undefined)));
  const previous = once(source.previous ?? (() => textOnDisk(path)));
  const action: ActionData<"write"> = {
    kind: "write",
    path,
    commandLine,
    removed,
    partial,
    certain: unknown.length === 0,
    ...(foreseen !== undefined && { foreseen }),
    get content() {
      return content() ?? undefined;
    },
    get previousContent() {
      return previous() ?? undefined;
    },
    get unknown() {
      return [
        ...unknown,
        ...(content() === undefined ? (["content"] as const) : []),
        ...(previous() === undefined ? (["previousContent"] as const) : []),
      ];
    },
  };
  if (source.previous) return action;
  // A removal may name thousands of files. A plugin's own process reads those that it asks for by itself.
  const toJSON = (): Sent => ({ kind: "sent", path, commandLine, removed, partial, unknown, text: content() });
  return Object.defineProperty(action, "toJSON", { value: toJSON });
}

type Sent = Omit<WriteSource, "content" | "previous"> & { kind: "sent"; text: FileText };

const received = (data: ActionData | Sent): ActionData =>
  data.kind === "sent" ? writeAction({ ...data, content: () => data.text }) : data;

/** The handlers of a call share these, until one replaces its output. */
const completed = new WeakMap<readonly ActionData[], Action[]>();

/** A call's actions as a handler is given them. */
export function completeActions(given: readonly ActionData[], event: HookRequest, outcome?: CallOutcome): Action[] {
  const known = completed.get(given);
  if (known?.[0]?.event === event) return known;
  const all = given.map((data) => copyInto(outcome ? { event, outcome } : { event }, received(data)));
  // It holds the action itself, so it is kept out of the way of `JSON.stringify`.
  for (const action of all) Object.defineProperty(action, "sameCall", { value: all });
  completed.set(given, all);
  return all;
}

function copyInto(action: object, data: ActionData): Action {
  if (data.kind !== "write") return Object.assign(action, data) as Action;
  // Its texts are getters, which must stay unread.
  const { toJSON: _, ...own }: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(data);
  return Object.defineProperties(action, own) as Action;
}

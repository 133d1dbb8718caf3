import { isObject } from "@capsule-hooks/text/internal";
import { type Fields, NESTED_FIELDS, renameKeys, toCamelCase, toSnakeCase } from "../casing.ts";
import { commonFields, type EventName, eventFields, type HookRequest, isEventName } from "../events.ts";
import { type Field, text } from "../fields.ts";
import { REQUIRED_TOOL_TEXT } from "./tools.ts";

export const MAX_REQUEST_BYTES = 64 * 1024 * 1024;

/** A request that cannot be read. The message is one line, with the cause and the fix. */
export class RequestError extends Error {
  override readonly name = "RequestError";
}

const EXAMPLE = 'Send one JSON object, such as {"hook_event_name":"Stop"}.';

/** Reads a request from its JSON text. Returns nothing for an event that this version does not know. */
export function parseRequest(json: string, defaultCwd: string): HookRequest | undefined {
  return toRequest(parsePayload(json), defaultCwd);
}

export function parsePayload(json: string): unknown {
  if (!json.trim()) throw new RequestError(`The hook request is empty. ${EXAMPLE}`);
  try {
    return JSON.parse(json);
  } catch {
    // The parser's own message quotes the input, which may hold a secret.
    throw new RequestError(`The hook request is not valid JSON. ${EXAMPLE}`);
  }
}

/** Checks a payload in snake_case or camelCase. Returns nothing for an event that this version does not know. */
export function toRequest(payload: unknown, defaultCwd: string): HookRequest | undefined {
  return decodeRequest(payload, defaultCwd);
}

/** Gives the value that a key stands for, or nothing to leave the key out. */
type Decode = (sent: unknown, key: string) => unknown;

/** The same, for a transport that cannot send each value as it is. */
export function decodeRequest(payload: unknown, defaultCwd: string, decode?: Decode): HookRequest | undefined {
  if (!isObject(payload)) throw new RequestError(`The hook request is not a JSON object. ${EXAMPLE}`);
  const name = payload.hook_event_name ?? payload.hookEventName;
  if (typeof name !== "string") throw new RequestError(`The hook request has no hook_event_name. ${EXAMPLE}`);
  if (!isEventName(name)) return undefined;

  const fields = readFields(payload, name, decode);
  fields.cwd ||= defaultCwd;
  const request = fields as HookRequest;
  if ("toolName" in request && Object.hasOwn(REQUIRED_TOOL_TEXT, request.toolName))
    request.toolInput = ownInputOf(request);
  return request;
}

/** The request as the client sends it, in snake_case, for programs that speak the client's protocol. */
export function toPayload(request: HookRequest): Record<string, unknown> {
  const { fields } = layoutOf(request.hookEventName);
  return Object.fromEntries(
    Object.entries(request).map(([key, value]) => [
      fields.has(key) ? toSnakeCase(key) : key,
      NESTED_FIELDS.has(key) ? renameKeys(value, toSnakeCase) : value,
    ]),
  );
}

interface NamedField {
  name: string;
  field: Field<unknown>;
}

/** An event's own fields, and those that all events have. It is kept for a resident host's next request. */
interface Layout {
  fields: Map<string, Field<unknown>>;
  alwaysSet: NamedField[];
  /** By the keys that have been sent for them so far. */
  byKey: Map<string, NamedField>;
}

const layouts = new Map<EventName, Layout>();

function layoutOf(event: EventName): Layout {
  const known = layouts.get(event);
  if (known) return known;
  const fields = new Map<string, Field<unknown>>(
    Object.entries({ hookEventName: text, ...commonFields, ...eventFields[event]() }),
  );
  const layout: Layout = { fields, alwaysSet: [], byKey: new Map() };
  for (const [name, field] of fields) if (field.isAlwaysSet) layout.alwaysSet.push({ name, field });
  layouts.set(event, layout);
  return layout;
}

function fieldFor(key: string, { fields, byKey }: Layout): NamedField | undefined {
  if (byKey.has(key)) return byKey.get(key);
  const name = key === key.toLowerCase() ? toCamelCase(key) : key;
  const field = fields.get(name);
  return field && byKey.set(key, { name, field }).get(key);
}

function readFields(payload: Fields, event: EventName, decode?: Decode): Fields {
  const layout = layoutOf(event);
  const fields: Fields = {};
  for (const key in payload) {
    const value = decode ? decode(payload[key], key) : payload[key];
    if (value === undefined || key === "__proto__") continue;
    const known = fieldFor(key, layout);
    if (!known) fields[key] = value;
    if (!known || value === null) continue;
    const { name, field } = known;
    if (field.accepts(value)) fields[name] = NESTED_FIELDS.has(name) ? renameKeys(value, toCamelCase) : value;
    // A later client may change an optional field's type, and that must not block every call.
    else if (field.isAlwaysSet) throw misshapen(event, name, field.type);
  }
  for (const { name, field } of layout.alwaysSet) {
    if (name in fields) continue;
    if (!field.fallback) throw misshapen(event, name, field.type);
    fields[name] = field.fallback();
  }
  return fields;
}

/** A camelCase sender may write `filePath`. Guards look at `file_path`, so that is what they get. */
function ownInputOf({ hookEventName, toolName, toolInput: given }: Extract<HookRequest, { toolName: string }>): Fields {
  const needsRenaming = Object.keys(given).some((key) => key === "edits" || CAMEL_CASE_KEYS.has(key));
  const input = needsRenaming
    ? (renameKeys(given, (key) => (CAMEL_CASE_KEYS.has(key) ? toSnakeCase(key) : key)) as Fields)
    : given;
  if (Array.isArray(input.edits)) input.edits = renameKeys(input.edits, toSnakeCase);
  const missing = REQUIRED_TOOL_TEXT[toolName]?.find((key) => typeof input[key] !== "string");
  if (missing && hookEventName === "PreToolUse")
    throw new RequestError(`The ${toolName} call has no text in tool_input.${missing}. Send it with one.`);
  return input;
}

const CAMEL_CASE_KEYS = new Set(
  "filePath notebookPath oldString newString replaceAll newSource outputMode runInBackground".split(" "),
);

const misshapen = (event: EventName, key: string, type: string): RequestError =>
  new RequestError(`The ${event} request's ${toSnakeCase(key)} is missing or has the wrong type. Send a JSON ${type}.`);

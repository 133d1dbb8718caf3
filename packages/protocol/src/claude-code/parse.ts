import { isObject } from "@capsule-hooks/text/internal";
import { type Fields, NESTED_FIELDS, renameKeys, toCamelCase, toSnakeCase } from "../casing.ts";
import { commonFields, type EventName, eventFields, type HookRequest, isEventName } from "../events.ts";
import { type Field, type Shape, text } from "../fields.ts";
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
  if (!isObject(payload)) throw new RequestError(`The hook request is not a JSON object. ${EXAMPLE}`);
  const name = payload.hook_event_name ?? payload.hookEventName;
  if (typeof name !== "string") throw new RequestError(`The hook request has no hook_event_name. ${EXAMPLE}`);
  if (!isEventName(name)) return undefined;

  const fields = readFields(payload, name);
  fields.cwd ||= defaultCwd;
  const request = fields as HookRequest;
  if ("toolName" in request && Object.hasOwn(REQUIRED_TOOL_TEXT, request.toolName))
    request.toolInput = ownInputOf(request);
  return request;
}

/** The request as the client sends it, in snake_case, for programs that speak the client's protocol. */
export function toPayload(request: HookRequest): Record<string, unknown> {
  const own = eventFields[request.hookEventName]();
  return Object.fromEntries(
    Object.entries(request).map(([key, value]) => [
      fieldOf(own, key) ? toSnakeCase(key) : key,
      NESTED_FIELDS.has(key) ? renameKeys(value, toSnakeCase) : value,
    ]),
  );
}

const COMMON: Shape = { hookEventName: text, ...commonFields };

const fieldIn = (shape: Shape, key: string): Field<unknown> | undefined =>
  Object.hasOwn(shape, key) ? shape[key] : undefined;

/** One of the event's `own` fields, or of those that all events have. */
const fieldOf = (own: Shape, key: string): Field<unknown> | undefined => fieldIn(own, key) ?? fieldIn(COMMON, key);

function readFields(payload: Fields, event: EventName): Fields {
  const own: Shape = eventFields[event]();
  const fields: Fields = {};
  for (const key in payload) {
    const value = payload[key];
    const camel = key === key.toLowerCase() ? toCamelCase(key) : key;
    const field = fieldOf(own, camel);
    if (key === "__proto__" || (field && (value === null || value === undefined))) continue;
    if (!field) fields[key] = value;
    else if (field.accepts(value)) fields[camel] = NESTED_FIELDS.has(camel) ? renameKeys(value, toCamelCase) : value;
    // A later client may change an optional field's type, and that must not block every call.
    else if (field.isAlwaysSet) throw misshapen(event, camel, field.type);
  }
  for (const shape of [COMMON, own])
    for (const key in shape) {
      const field = shape[key];
      if (!field?.isAlwaysSet || key in fields) continue;
      if (!field.fallback) throw misshapen(event, key, field.type);
      fields[key] = field.fallback();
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

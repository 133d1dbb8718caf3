import * as z from "zod/mini";
import { type Fields, isFields, NESTED_FIELDS, renameKeys, toCamelCase, toSnakeCase } from "./casing.ts";
import { commonFields, type EventName, eventFields, type HookRequest, isEventName } from "./events.ts";
import { REQUIRED_TOOL_TEXT } from "./tools.ts";

export const MAX_REQUEST_BYTES = 64 * 1024 * 1024;

/** A request that cannot be read. The message is one line, with the cause and the fix. */
export class RequestError extends Error {
  override readonly name = "RequestError";
}

const EXAMPLE = 'Send one JSON object, such as {"hook_event_name":"Stop"}.';

/** Reads a request from its JSON text. Returns nothing for an event that this version does not know. */
export function parseRequest(json: string, defaultCwd: string): HookRequest | undefined {
  if (!/\S/.test(json)) throw new RequestError(`The hook request is empty. ${EXAMPLE}`);
  let payload: unknown;
  try {
    payload = JSON.parse(json);
  } catch {
    // The parser's own message quotes the input, which may hold a secret.
    throw new RequestError(`The hook request is not valid JSON. ${EXAMPLE}`);
  }
  return toRequest(payload, defaultCwd);
}

/** Checks a payload in snake_case or camelCase. Returns nothing for an event that this version does not know. */
export function toRequest(payload: unknown, defaultCwd: string): HookRequest | undefined {
  if (!isFields(payload)) throw new RequestError(`The hook request is not a JSON object. ${EXAMPLE}`);
  const name = payload.hook_event_name ?? payload.hookEventName;
  if (typeof name !== "string") throw new RequestError(`The hook request has no hook_event_name. ${EXAMPLE}`);
  if (!isEventName(name)) return undefined;

  const schema = schemaOf(name);
  const fields = withKnownKeysInCamelCase(payload, schema.shape);
  let parsed = schema.safeParse(fields);
  if (!parsed.success) {
    // A later client may change an optional field's type, and that must not block every call.
    for (const { path } of parsed.error.issues) if (path[0] !== "toolInput") delete fields[String(path[0])];
    parsed = schema.safeParse(fields);
  }
  if (!parsed.success) throw misshapen(name, parsed.error.issues[0]);
  const request = { ...parsed.data, cwd: parsed.data.cwd || defaultCwd } as HookRequest;
  return "toolName" in request ? withToolsOwnKeys(request) : request;
}

/** The request as the client sends it, in snake_case, for programs that speak the client's protocol. */
export function toPayload(request: HookRequest): Record<string, unknown> {
  const { shape } = schemaOf(request.hookEventName);
  return Object.fromEntries(
    Object.entries(request).map(([key, value]) => [
      Object.hasOwn(shape, key) ? toSnakeCase(key) : key,
      NESTED_FIELDS.has(key) ? renameKeys(value, toSnakeCase) : value,
    ]),
  );
}

type EventSchema = z.ZodMiniObject<z.core.$ZodShape, z.core.$loose>;

const schemas = new Map<EventName, EventSchema>();

function schemaOf(name: EventName): EventSchema {
  const schema =
    schemas.get(name) ?? z.looseObject({ hookEventName: z.string(), ...commonFields(), ...eventFields[name]() });
  schemas.set(name, schema);
  return schema;
}

function withKnownKeysInCamelCase(payload: Fields, shape: object): Fields {
  return Object.fromEntries(
    Object.entries(payload).flatMap(([key, value]): [string, unknown][] => {
      const camel = toCamelCase(key);
      if (!Object.hasOwn(shape, camel)) return [[key, value]];
      if (value === null) return [];
      return [[camel, NESTED_FIELDS.has(camel) ? renameKeys(value, toCamelCase) : value]];
    }),
  );
}

/** A camelCase sender may write `filePath`. Guards look at `file_path`, so that is what they get. */
function withToolsOwnKeys<Request extends Extract<HookRequest, { toolName: string }>>(request: Request): Request {
  if (!Object.hasOwn(REQUIRED_TOOL_TEXT, request.toolName)) return request;
  const toolInput = renameKeys(request.toolInput, (key) => (TOOL_KEY.test(key) ? toSnakeCase(key) : key)) as Fields;
  if (Array.isArray(toolInput.edits)) toolInput.edits = renameKeys(toolInput.edits, toSnakeCase);
  const missing = REQUIRED_TOOL_TEXT[request.toolName]?.find((key) => typeof toolInput[key] !== "string");
  if (missing && request.hookEventName === "PreToolUse")
    throw new RequestError(`The ${request.toolName} call has no text in tool_input.${missing}. Send it with one.`);
  return { ...request, toolInput };
}

const TOOL_KEY = /^(filePath|notebookPath|oldString|newString|replaceAll|newSource|outputMode|runInBackground)$/;

function misshapen(event: EventName, issue: z.core.$ZodIssue | undefined): RequestError {
  const field = issue?.path.map((key) => toSnakeCase(String(key))).join(".");
  const expected = issue?.code === "invalid_type" ? issue.expected.replace("record", "object") : "other";
  return new RequestError(`The ${event} request's ${field} is missing or has the wrong type. Send a JSON ${expected}.`);
}

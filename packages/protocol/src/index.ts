export { EVENT_NAMES, type EventName, type HookRequest, isEventName, type ToolEventName } from "./events.ts";
export { MAX_REQUEST_BYTES, parseRequest, RequestError, toPayload, toRequest } from "./parse.ts";
export { type HookResponse, render, type Verdict } from "./render.ts";
export type { ToolInputs } from "./tools.ts";

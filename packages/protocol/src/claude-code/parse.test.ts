import { describe, expect, it } from "vitest";
import { EVENT_NAMES } from "../events.ts";
import { parseRequest, toPayload, toRequest } from "./parse.ts";

const edit = {
  hook_event_name: "PreToolUse",
  session_id: "s",
  cwd: "/p",
  tool_name: "Edit",
  tool_input: { file_path: "a.ts", old_string: "a", new_string: "b" },
  context_window: { context_window_size: 200_000 },
};

describe("toRequest", () => {
  it.each(EVENT_NAMES)("reads %s", (name) => {
    expect(toRequest({ hook_event_name: name, tool_name: "T" }, "/p")).toMatchObject({
      hookEventName: name,
      cwd: "/p",
    });
  });

  it("reads camelCase and snake_case alike, down to a tool's own keys", () => {
    const camel = {
      hookEventName: "PreToolUse",
      sessionId: "s",
      cwd: "/p",
      toolName: "Edit",
      toolInput: { filePath: "a.ts", oldString: "a", newString: "b" },
      contextWindow: { contextWindowSize: 200_000 },
    };
    expect(toRequest(camel, "/")).toEqual({ ...camel, toolInput: edit.tool_input });
    expect(toRequest(edit, "/")).toEqual(toRequest(camel, "/"));
  });

  it("keeps unknown fields, and the keys of other tools, as they came", () => {
    const payload = {
      ...edit,
      tool_name: "mcp__x__y",
      tool_input: { filePath: 1, a_b: 2 },
      new_field: { a_b: 1 },
      hookEvent_name: "Stop",
    };
    const request = toRequest(payload, "/");
    expect(request).toMatchObject({ new_field: { a_b: 1 }, toolInput: { filePath: 1, a_b: 2 } });
    expect(toPayload(request)).toEqual(payload);
  });

  it("takes null for a missing field", () => {
    expect(toRequest({ hook_event_name: "PreCompact", custom_instructions: null }, "/")).not.toHaveProperty(
      "customInstructions",
    );
  });

  it("drops an optional field that has changed its type, and still reads the request", () => {
    expect(toRequest({ ...edit, effort: "high", model: { id: "m" } }, "/")).toEqual(toRequest(edit, "/"));
  });

  it.each(["FutureEvent", "constructor"])("returns nothing for the unknown event %s", (name) => {
    expect(toRequest({ hook_event_name: name }, "/")).toBeUndefined();
  });
});

it.each([
  [" \n", /is empty/],
  ['{"token": "hunter2', /^The hook request is not valid JSON\. Send/],
  ["[]", /not a JSON object/],
  ["{}", /no hook_event_name/],
  ['{"hook_event_name":"PreToolUse"}', /tool_name is missing/],
  ['{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":"ls"}', /tool_input .* JSON object/],
  ['{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{}}', /tool_input\.command/],
])("refuses %j with its cause", (json, cause) => {
  expect(() => parseRequest(json, "/")).toThrow(cause);
});

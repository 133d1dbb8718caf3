import { postToolUse, preToolUse } from "@capsule-hooks/testing";
import { useHarness } from "@capsule-hooks/testing/vitest";
import { describe, expect, test } from "vitest";
import plugin from "./index.ts";

const bash = (command = "ls") => preToolUse("Bash", { command });
const prints = (json: object) => `echo '${JSON.stringify(json)}'`;
const specific = (hookEventName: string, fields: object) =>
  prints({ hookSpecificOutput: { hookEventName, ...fields } });

function withHooks(event: string, hooks: (string | object)[], matcher?: string) {
  const entries = hooks.map((hook) => ({ type: "command", ...(typeof hook === "string" ? { command: hook } : hook) }));
  return useHarness(plugin, { name: "my projéct", options: { hooks: { [event]: [{ matcher, hooks: entries }] } } });
}

test("a script gets the client's payload, folder and environment", async () => {
  const harness = withHooks("PreToolUse", ['cat > in; echo "$CLAUDE_PROJECT_DIR|$CLAUDE_CODE_SESSION_ID|$HOME" > env']);
  harness.write("sub/file", "");
  const payload = {
    hook_event_name: "PreToolUse",
    session_id: "s1",
    cwd: harness.path("sub"),
    tool_name: "mcp__a__b",
    tool_input: { camelKey: "ü" },
    new_field: 1,
  };
  expect(await harness.send(payload)).toEqual({ decision: "pass" });
  expect(JSON.parse(harness.read("sub/in"))).toEqual(payload);
  expect(harness.read("sub/env")).toBe(`${harness.root}|s1|${harness.home}\n`);
});

describe("on PreToolUse", () => {
  const decides = (permissionDecision: string) =>
    specific("PreToolUse", { permissionDecision, permissionDecisionReason: "why" });
  const told = (text: string) => ({ decision: "pass", notice: expect.stringContaining(text) });
  test.each([
    ["echo plain", { decision: "pass" }],
    ["echo why >&2; exit 2", { decision: "block", reason: "[command] why" }],
    ["exit 2", { decision: "block", reason: expect.stringContaining("printed no reason") }],
    ["echo oops >&2; exit 1", told("exited with 1: oops")],
    ["./absent.sh", told("exited with 127")],
    [decides("deny"), { decision: "block", reason: "[command] why" }],
    [decides("ask"), { decision: "ask", reason: "[command] why" }],
    [decides("allow"), { decision: "grant", reason: "[command] why" }],
    [`${decides("allow")}; echo no >&2; exit 2`, { decision: "block", reason: "[command] no" }],
    [`${decides("deny")}; exit 1`, { decision: "block", reason: "[command] why" }],
    [prints({ decision: "approve", reason: "why" }), { decision: "grant", reason: "[command] why" }],
    [prints({ decision: "deny" }), told('"decision" is missing or not valid')],
    [specific("Stop", { permissionDecision: "allow" }), told("JSON for Stop")],
    ["echo {broken}", told("does not parse")],
    [specific("PreToolUse", { updatedInput: { command: "pwd" } }), { decision: "pass", input: { command: "pwd" } }],
    [prints({ continue: false, stopReason: "enough" }), { decision: "pass", halt: "[command] enough" }],
    [prints({ systemMessage: "hello" }), told("hello")],
    [
      { command: "exit 1", onFailure: "block" },
      { decision: "block", reason: expect.stringContaining("exited with 1") },
    ],
    [{ command: "absent-program", args: [] }, told("was not found")],
  ])("%j", async (hook, reply) => expect(await withHooks("PreToolUse", [hook]).send(bash())).toEqual(reply));
});

test.each([
  ["SessionStart", "plain"],
  ["UserPromptSubmit", "plain"],
  ["Stop", undefined],
])("plain output on %s gives the context %s", async (event, context) => {
  expect((await withHooks(event, ["echo plain"]).send({ hook_event_name: event })).context).toBe(context);
});

test("a script replaces a tool's output", async () => {
  const harness = withHooks("PostToolUse", [specific("PostToolUse", { updatedToolOutput: { stdout: "new" } })]);
  expect((await harness.send(postToolUse("Bash", { command: "ls" }, { stdout: "old" }))).output).toEqual({
    stdout: "new",
  });
});

test.each([
  [{ behavior: "allow" }, "grant"],
  [{ behavior: "deny", message: "no" }, "block"],
  [{ behavior: "allow", updatedInput: { command: "safer" } }, "ask"],
])("on PermissionRequest, %j is a %s", async (decision, expected) => {
  const harness = withHooks("PermissionRequest", [specific("PermissionRequest", { decision })]);
  expect((await harness.send({ ...bash(), hookEventName: "PermissionRequest" })).decision).toBe(expected);
});

test("a failing Stop script never keeps Claude working", async () => {
  const harness = withHooks("Stop", [{ command: "exit 1", onFailure: "block" }]);
  expect((await harness.send({ hookEventName: "Stop" })).decision).toBe("pass");
});

test("scripts run side by side, a repeated one once, and all are heard", async () => {
  const waiting = "until [ -e go ]; do sleep 0.02; done; echo first >&2; exit 2";
  const second = "touch go; echo second >&2; exit 2";
  const reply = await withHooks("PreToolUse", [waiting, second, second]).send(bash());
  expect(reply.reason).toBe("[command] first\n[command] second");
});

test("a script need not read a large payload", async () => {
  const reply = await withHooks("PreToolUse", ["exit 0"]).send(bash("x".repeat(5e6)));
  expect(reply).toEqual({ decision: "pass" });
});

test.each([
  ["Edit|Write", "Write", true],
  ["Edit, Write", "Write", true],
  ["Edit", "NotebookEdit", false],
  ["write", "Write", false],
  ["Edit$", "NotebookEdit", true],
  ["mcp__db__.*", "mcp__db__query", true],
  ["mcp__db", "mcp__db__query", false],
  ["Task", "Agent", true],
  ["*", "Write", true],
  ["", "Write", true],
])("the matcher %j on %s: %s", async (matcher, tool, runs) => {
  const reply = await withHooks("PreToolUse", ["exit 2"], matcher).send(
    preToolUse(tool, { file_path: "a", notebook_path: "a" }),
  );
  expect(reply.decision).toBe(runs ? "block" : "pass");
});

test("a matcher is compared with the event's own field, or ignored", async () => {
  const start = withHooks("SessionStart", ["echo ran"], "compact");
  expect((await start.send({ hookEventName: "SessionStart", source: "startup" })).context).toBeUndefined();
  expect((await start.send({ hookEventName: "SessionStart", source: "compact" })).context).toBe("ran");
  expect((await withHooks("Stop", ["exit 2"], "other").send({ hookEventName: "Stop" })).decision).toBe("block");
});

test.each([
  ["Bash(git push *)", bash("A=1 git push"), true],
  ["Bash(git push:*)", bash("true && git push origin"), true],
  ["Bash(git push *)", bash("echo git push x"), false],
  ["Bash(git push *)", bash("git pushy"), false],
  ["Bash(npx eslint *)", bash("cd a && npx eslint ."), true],
  ["Bash(./deploy.sh *)", bash("./deploy.sh now"), true],
  ["Write(*.ts)", preToolUse("Write", { file_path: "src/a.ts" }), true],
  ["Write(/src/**)", preToolUse("Write", { file_path: "lib/src/a.ts" }), false],
  ["Edit(*.ts)", preToolUse("Write", { file_path: "a.ts" }), false],
])("if: %s on %j: %s", async (rule, event, runs) => {
  const reply = await withHooks("PreToolUse", [{ command: "exit 2", if: rule }]).send(event);
  expect(reply.decision).toBe(runs ? "block" : "pass");
});

test("args reach the program with no shell", async () => {
  const harness = withHooks("SessionStart", [{ command: "echo", args: ["${CLAUDE_PROJECT_DIR}", "$HOME;"] }]);
  expect((await harness.send({ hookEventName: "SessionStart" })).context).toBe(`${harness.root} $HOME;`);
});

test("a pasted block may hold Capsule's own hook, and kinds that only the client can run", async () => {
  const own = "command -v ch >/dev/null || exit 2; exec ch --plugins=command";
  const harness = withHooks("Stop", [
    own,
    { type: "mcp_tool", server: "capsule", tool: "hook" },
    { type: "prompt", prompt: "Done?" },
    { command: "true", statusMessage: "…" },
  ]);
  expect(await harness.send({ hookEventName: "Stop" })).toEqual({ decision: "pass" });
  expect((await harness.send({ hookEventName: "SessionStart" })).notice).toContain("can run the prompt hook on Stop.");
});

test("doctor finds a script that is still in the settings", async () => {
  const harness = withHooks("Stop", ["./done.sh"]);
  expect(await harness.check("no script runs twice")).toBeUndefined();
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "./done.sh" }] }] };
  harness.write(".claude/settings.json", JSON.stringify({ hooks }));
  expect((await harness.check("no script runs twice"))?.problem).toContain('"./done.sh" runs twice');
});

test.each([
  [{ hooks: { PreTooluse: [] } }, "PreToolUse"],
  [{ hooks: { Stop: [{ hooks: [{ comand: "x" }] }] } }, 'Add "command"'],
  [{ hooks: { Stop: [{ matcher: "(", hooks: [] }] } }, "regular expression"],
  [{ onEdit: [{ run: "eslint | head" }] }, "No shell reads this"],
])("the options %j are refused with the fix", async (options, fix) => {
  await expect(useHarness(plugin, { options }).send(bash())).rejects.toThrow(fix);
});

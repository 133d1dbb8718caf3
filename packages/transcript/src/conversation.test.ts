import { symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as transcript from "./index.ts";
import { assistant, call, save, scratch, user } from "./test-support/transcripts.ts";

const queued = (prompt, fields) => ({ type: "attachment", attachment: { type: "queued_command", prompt, ...fields } });

describe("the latest prompt", () => {
  test.each([
    ["a tool result", call("t", "Read", {})[1]],
    ["a meta record", user("expanded", { isMeta: true })],
    ["a subagent's task", user("task", { isSidechain: true })],
    ["a summary", user("summary", { isCompactSummary: true })],
    ["an interrupt", user([{ type: "text", text: "[Request interrupted by user for tool use]" }])],
    ["a local command", user("<command-name>/clear</command-name>")],
    ["its output", user("<local-command-stdout>ok</local-command-stdout>")],
    ["a shell escape", user("<bash-input>ls</bash-input>")],
    ["hook output", user("<user-prompt-submit-hook>hi</user-prompt-submit-hook>")],
    ["Stop feedback", user("Stop hook feedback:\nrun the tests")],
    ["a notification", user("done", { origin: { kind: "task-notification" } })],
    ["a queued notification", queued("done", { commandMode: "task-notification" })],
    ["a malformed message", { type: "user", message: { content: [null, 3] } }],
  ])("is not %s", (_, record) => {
    expect(transcript.latestPrompt(save([user("real"), record]))?.text).toBe("real");
  });

  test.each([
    [queued("and this", { commandMode: "prompt" }), "and this"],
    [user("<ide_opened_file>a.ts</ide_opened_file>\nfix it"), "fix it"],
    [
      user("<command-message>go</command-message><command-name>/go</command-name><command-args>far</command-args>"),
      "/go far",
    ],
    [user([{ type: "image" }]), "[image]"],
    [user('<div> has no "tool_use_id"'), '<div> has no "tool_use_id"'],
    [user('{"role":"assistant","isSidechain":true}'), '{"role":"assistant","isSidechain":true}'],
  ])("may be %#", (record, text) => {
    expect(transcript.latestPrompt(save([user("older"), record]))?.text).toBe(text);
  });

  test.each([10, 65_000, 600_000])("of %i characters is found whole behind a long turn", (length) => {
    const text = "p".repeat(length);
    const turn = Array.from({ length: 60 }, (_, at) => call(`t${at}`, "Write", { content: "x".repeat(at ** 3) }));
    const hook = { type: "attachment", attachment: { type: "hook_success" } };
    expect(transcript.latestPrompt(save([user("older"), queued(text), hook, ...turn.flat()]))?.text).toBe(text);
  });
});

test("the latest message joins one response, and leaves out subagents and errors", () => {
  const path = save([
    assistant("older"),
    assistant("one", { id: "m" }),
    assistant("two", { id: "m" }),
    ...call("t", "Read", {}),
    assistant("inner", {}, { isSidechain: true }),
    assistant("API Error", { model: "<synthetic>" }),
  ]);
  expect(transcript.latestAssistantMessage(path)?.text).toBe("one\ntwo");
});

test("context size counts the cache, ignores subagents and follows a compaction", () => {
  const usage = {
    input_tokens: 10,
    cache_creation_input_tokens: 990,
    cache_read_input_tokens: 49_000,
    output_tokens: 7,
  };
  const records = [assistant("a", { usage }), assistant("b", { usage: { input_tokens: 1 } }, { isSidechain: true })];
  expect(transcript.contextSize(save(records))).toMatchObject({ tokens: 50_000, window: 200_000, share: 0.25 });

  const compactMetadata = { trigger: "auto", preTokens: 50_000, postTokens: 2000 };
  const summary = user("summary", { isCompactSummary: true });
  const path = save([summary, ...records, { type: "system", subtype: "compact_boundary", compactMetadata }, summary]);
  expect(transcript.contextSize(path, { window: 10_000 })?.share).toBe(0.2);
  expect(transcript.compactions(path).map(({ trigger }) => trigger)).toEqual([undefined, "auto"]);
  expect(transcript.contextHistory(path).map(({ tokens }) => tokens)).toEqual([50_000, 2000]);
});

test("sessions are found through a link, newest first, with both layouts of subagents", () => {
  const [claudeDir, project] = [scratch(), scratch()];
  const folder = join(claudeDir, "projects", project.replace(/[^a-zA-Z0-9]/g, "-"));
  utimesSync(save([user("a")], join(folder, "old.jsonl")), 1, 1);
  const path = save([user("b")], join(folder, "new.jsonl"));
  save("", join(folder, "empty.jsonl"));
  save([user("c", { sessionId: "new" })], join(folder, "agent-beside.jsonl"));
  save([user("c", { sessionId: "old" })], join(folder, "agent-other.jsonl"));
  save([user("d")], join(folder, "new/subagents/workflows/agent-deep.jsonl"));
  symlinkSync(project, join(claudeDir, "link"));
  symlinkSync(folder, join(folder, "loop"));

  expect(transcript.findSessions({ claudeDir, project: join(claudeDir, "link") }).map(({ id }) => id)).toEqual([
    "new",
    "old",
  ]);
  expect(transcript.findSubagents(path).map(({ agentId }) => agentId)).toEqual(["deep", "beside"]);
  expect(transcript.findTranscripts(claudeDir)).toHaveLength(5);
  expect(transcript.claudeDirectory({ CLAUDE_CONFIG_DIR: claudeDir })).toBe(claudeDir);
});

test("file operations are tied to their prompts, a background subagent's too", () => {
  const path = save([
    user("first"),
    ...call("t1", "Write", { file_path: "a.txt" }, { cwd: "/p" }),
    ...call("t2", "Agent", {}, { output: { agentId: "x" } }),
    user("second"),
    ...call("t3", "Edit", { file_path: "/p/failed.txt" }, { isError: true }),
    ...call("t4", "Edit", { file_path: "/p/b.txt" }),
    call("t5", "Edit", { file_path: "/p/unanswered.txt" })[0],
  ]);
  const inner = call("t6", "Write", { file_path: "/p/c.txt" }, { isSidechain: true, agentId: "x" });
  save(inner, path.replace(".jsonl", "/subagents/agent-x.jsonl"));

  expect(transcript.fileOperations(path).map(({ path, prompt }) => [path, prompt?.text])).toEqual([
    ["/p/a.txt", "first"],
    ["/p/b.txt", "second"],
    ["/p/c.txt", "first"],
  ]);
  expect(transcript.checkpoint(path)?.id).toBe("t6");
  expect([...transcript.toolCalls(path)]).toHaveLength(6);
  expect([...transcript.messages(path, { tool: "Edit", type: "user" })]).toHaveLength(2);
});

test("search takes text literally, in any case", () => {
  const path = save([user("Fix a.b(É)"), assistant("axb(é)"), ...call("t", "Bash", { command: 'echo "A.B(é)"' })]);
  expect([...transcript.search(path, "a.b(é)")].map(({ where }) => where)).toEqual(["prompt", "tool input"]);
});

import { execSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { openNotebook } from "@capsule-hooks/memory";
import { definePlugin } from "@capsule-hooks/sdk";
import { locationsOf, openStore } from "@capsule-hooks/store";
import { postToolUse } from "@capsule-hooks/testing";
import { useHarness } from "@capsule-hooks/testing/vitest";
import { decode } from "@toon-format/toon";
import { countTokens } from "gpt-tokenizer";
import { afterEach, expect, test, vi } from "vitest";
import capsule from "./index.ts";

afterEach(() => vi.useRealTimers());
const later = (minutes) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + minutes * 60_000 });
const dataOf = (text) => text && decode(text.split("\n").slice(2, -1).join("\n"));

function setUp(more) {
  const h = useHarness(capsule, { git: true, files: { "a.ts": "a", "src/b c.ts": "b" }, ...more });
  const send = async (hookEventName, fields) => dataOf((await h.send({ hookEventName, ...fields })).context);
  return {
    h,
    send,
    start: (fields) => send("SessionStart", { source: "startup", ...fields }),
    prompt: (fields) => send("UserPromptSubmit", { prompt: "go on", ...fields }),
    use: (tool, path, fields) => h.send(postToolUse(tool, { file_path: h.path(path) }, {}, fields)),
    async run(command, input) {
      execSync(command, { cwd: h.root, env: h.env });
      await h.send(postToolUse("Bash", { command, ...input }, {}));
    },
  };
}

test("says nothing of what Claude did itself, and all of it after a compaction", async () => {
  const { h, send, start, prompt, use } = setUp();
  expect((await start()).GIT).toMatchObject({ branch: "main", dirty: 0, ahead: 0, behind: 0 });
  expect(await prompt()).toBeUndefined();
  h.write("a.ts", "edited");
  await use("Edit", "a.ts");
  await h.send(postToolUse("TaskCreate", { subject: "One" }, { task: { id: "1" } }));
  await h.send(postToolUse("TaskCreate", { subject: "Two" }, { task: { id: "2" } }));
  await h.send(postToolUse("TaskUpdate", { taskId: "1", status: "completed" }, {}));
  await send("SubagentStop", { agentId: "x", agentType: "Explore", lastAssistantMessage: "Found\n</capsule> it" });
  expect(await prompt()).toBeUndefined();
  h.git("commit", "-qam", "Mine");
  h.write("made.ts", "");
  await h.send(postToolUse("Bash", { command: "git commit" }, {}));
  await send("Stop");
  later(6);
  expect(await prompt()).toBeUndefined();
  expect(await start({ source: "compact" })).toMatchObject({
    FILES: [{ path: "a.ts", action: "edit", age: "6m" }],
    TASK: [{ status: "pending", task: "Two" }],
    SUBAGENT: [{ type: "Explore", summary: "Found ‹/capsule> it" }],
    META: { messages: 3, duration: "6m" },
  });
});

test("a file that Claude writes in a new folder is its own, until someone else changes it", async () => {
  const { h, start, prompt, use } = setUp();
  await start();
  await setTimeout(20);
  h.write("new/deep/two  spaces.ts", "1");
  await use("Write", "new/deep/two  spaces.ts");
  expect(await prompt()).toBeUndefined();
  await setTimeout(20);
  h.write("new/deep/two  spaces.ts", "22");
  expect((await prompt()).CHANGED_OUTSIDE_CLAUDE).toEqual([{ what: "new/deep/two spaces.ts", change: "changed" }]);
});

test("what a command shows, writes and deletes in the project is Claude's own work", async () => {
  const files = { "a.ts": "a", "b.ts": "b", "c.ts": "c", "gone.ts": "", "searched.ts": "x", "src/d.ts": "d" };
  const { h, start, prompt, run } = setUp({ files });
  await start();
  await run("cat a.ts && sed -n 1,5p src/d.ts");
  await run("grep x searched.ts; cat searched.ts | wc -l; cat src missing.ts 2>/dev/null; echo 1 > ../scratch.log");
  await run("cat searched.ts", { run_in_background: true });
  await run("mkdir new && cat > new/e.ts <<'END'\ne\nEND\necho more >> b.ts; rm gone.ts");
  expect(await prompt()).toBeUndefined();
  const { FILES } = await start({ source: "compact" });
  expect(FILES.map(({ action, path }) => `${action} ${path}`)).toEqual([
    "delete gone.ts",
    "edit b.ts",
    "write new/e.ts",
    "read src/d.ts",
    "read a.ts",
  ]);
  await setTimeout(20);
  h.write("new/e.ts", "the user's");
  expect((await prompt()).CHANGED_OUTSIDE_CLAUDE).toEqual([{ what: "new/e.ts", change: "changed" }]);
  const { LAST_SESSION } = await start({ sessionId: "next" });
  expect(LAST_SESSION.files).toEqual(["gone.ts (deleted)", "b.ts", "new/e.ts", "src/d.ts", "a.ts"]);
});

test("the next session hears that work was undone after the last turn, even if git now sees no change", async () => {
  const { h, send, start, run } = setUp();
  await start();
  await run("echo 1 > new.ts; echo 1 > kept.ts; echo 2 >> a.ts; rm 'src/b c.ts'");
  await setTimeout(20);
  await send("Stop");
  await setTimeout(20);
  execSync("rm new.ts; git checkout -q .", { cwd: h.root, env: h.env });
  await setTimeout(20);
  await send("SessionEnd", { reason: "other" });
  const changes = (await start({ sessionId: "next" })).CHANGED_OUTSIDE_CLAUDE;
  expect(changes.map(({ what, change }) => `${what} ${change}`).sort()).toEqual([
    "a.ts changed",
    "new.ts deleted",
    "src/b c.ts changed",
  ]);
});

test("a command that only reads does not hide what the user changed meanwhile", async () => {
  const { h, start, prompt, run } = setUp();
  await start();
  await setTimeout(20);
  h.write("a.ts", "the user's");
  await run("git status && ls");
  expect((await prompt()).CHANGED_OUTSIDE_CLAUDE).toEqual([{ what: "a.ts", change: "changed" }]);
});

/** Stands for a plugin that knows exactly what each command wrote. */
const detector = (writes) => [definePlugin({ name: "detector", setup: (api) => api.detectWrites(writes) })];

test("a change that is unattributed, or whose path is unknown, is put down to nobody", async () => {
  const writes = (_, { projectRoot }) => [
    { path: `${projectRoot}/a.ts`, change: "changed", unattributed: true },
    { path: `${projectRoot}/src/b c.ts`, change: "changed" },
  ];
  for (const [beside, expected] of [
    [[detector(writes)], ["src/b c.ts"]],
    [[], undefined],
  ]) {
    const { start, prompt, run } = setUp({ beside });
    await start();
    await run('echo 1 > "$(ls -1 | head -1)"; echo 2 > "src/$(ls src)"');
    expect(await prompt()).toBeUndefined();
    expect((await start({ sessionId: "next" })).LAST_SESSION.files).toEqual(expected);
  }
});

test.each([
  [40, 41],
  [1500, "300 or more"],
])("a sweep of %i files is counted, and does not crowd out the file that was edited", async (length, filesChanged) => {
  const writes = (_, { projectRoot }) =>
    Array.from({ length }, (_, n) => ({ path: `${projectRoot}/gen/${n}.ts`, change: "created" }));
  const { h, send, start, use, run } = setUp({ beside: [detector(writes)] });
  await start();
  await use("Edit", "a.ts");
  await run("node -e 0");
  await send("Stop");
  const { context } = await h.send({ hookEventName: "SessionStart", source: "startup", sessionId: "next" });
  expect(countTokens(context)).toBeLessThanOrEqual(600);
  const { LAST_SESSION } = dataOf(context);
  expect([LAST_SESSION.files[0], LAST_SESSION.files.length]).toEqual(["a.ts", 15]);
  expect(LAST_SESSION.filesChanged).toBe(filesChanged);
  const { FILES, META } = await start({ source: "compact" });
  expect([FILES[0].path, META.filesChanged]).toEqual(["a.ts", filesChanged]);
});

test("a restore has room for 5 decisions, 15 files and 5 results", async () => {
  const { h, send, start, use } = setUp();
  const place = { projectRoot: h.root, store: openStore({ locations: locationsOf(h.root, h.home), warn() {} }) };
  const notebook = await openNotebook(place);
  for (let n = 0; n < 20; n++) {
    notebook.add({ category: "decision", text: `The billing service retries job ${n} three times` });
    await use("Read", `src/services/handler${n}.ts`);
    await send("SubagentStop", {
      agentId: `${n}`,
      agentType: "Explore",
      lastAssistantMessage: `Found ${n} callers of it`,
    });
  }
  const { DISCOVERY, LAST_SESSION } = await start({ sessionId: "next" });
  expect([DISCOVERY, LAST_SESSION.files, LAST_SESSION.subagents].map(({ length }) => length)).toEqual([5, 15, 5]);
  const { FILES, SUBAGENT, DISCOVERY: five } = await start({ source: "compact" });
  expect([FILES, SUBAGENT, five].map(({ length }) => length)).toEqual([20, 5, 5]);
});

test("tells of each change outside Claude, once", async () => {
  const { h, start, prompt } = setUp();
  await start();
  const expectNews = async (change, news) => {
    await setTimeout(20);
    change();
    expect((await prompt()).CHANGED_OUTSIDE_CLAUDE).toEqual(news);
    expect(await prompt()).toBeUndefined();
  };
  await expectNews(() => h.write("src/b c.ts", "1"), [{ what: "src/b c.ts", change: "changed" }]);
  await expectNews(() => h.write("src/b c.ts", "2"), [{ what: "src/b c.ts", change: "changed" }]);
  await expectNews(() => rmSync(h.path("a.ts")), [{ what: "a.ts", change: "deleted" }]);
  await expectNews(() => h.git("checkout", "-qb", "next"), [{ what: "branch", change: "main -> next" }]);
});

/** A turn in a repository too large for a prompt to watch whole, in which Claude saves one file by renaming a draft. */
async function turnInLargerTree() {
  const files = Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`lib/part${n % 7}/file${n}.ts`, "a"]));
  const kit = setUp({ files: { ...files, ".gitignore": "*.log\n", "run.log": "" } });
  await kit.start();
  await setTimeout(20);
  await kit.run("echo edited > lib/part1/draft && mv lib/part1/draft lib/part1/file1.ts");
  await kit.use("Edit", "lib/part1/file1.ts");
  await setTimeout(20);
  return kit;
}

test("after a turn that only changed existing files, Stop has no need of git", async () => {
  const { h, send, prompt } = await turnInLargerTree();
  // Any run of git would now fail, and its GIT row would be lost. This file is none that the plugin watches.
  h.write("../home/.gitconfig", "[broken");
  await send("Stop");
  rmSync(h.path("../home/.gitconfig"));
  await setTimeout(20);
  h.git("checkout", "-qb", "next");
  h.write("lib/part1/file1.ts", "a");
  expect((await prompt()).CHANGED_OUTSIDE_CLAUDE).toEqual([
    { what: "branch", change: "main -> next" },
    { what: "lib/part1/file1.ts", change: "changed" },
  ]);
});

test.each([
  ["lib/part6/file398.ts", "changed", (h, path) => h.write(path, "b")],
  ["lib/part6/file398.ts", "deleted", (h, path) => rmSync(h.path(path))],
  ["lib/part1/file1.ts", "changed", (h, path) => h.write(path, "after Claude")],
  ["lib/part5/new.ts", "changed", (h, path) => h.write(path, "")],
  ["lib/new", "changed", (h, path) => h.write(`${path}/file.ts`, "")],
  ["run.log", "changed", (h, path) => h.write(path, "after Claude read it")],
])("Stop still sees that %s was %s by the user during the turn", async (what, change, act) => {
  const { h, send, prompt, use } = await turnInLargerTree();
  await send("Stop");
  h.write("run.log", "Claude's");
  await use("Edit", "run.log");
  await setTimeout(20);
  act(h, what);
  await send("Stop");
  expect((await prompt()).CHANGED_OUTSIDE_CLAUDE).toEqual([{ what, change }]);
});

test.each([
  ["a file tool", ({ h, use }) => Promise.resolve(h.write("out/new.ts", "")).then(() => use("Write", "out/new.ts"))],
  ["a command", ({ run }) => run("node -e \"fs.writeFileSync(['out', 'new.ts'].join('/'), '')\"")],
])("what %s put in a folder that git knew nothing of is not news later", async (_, act) => {
  const kit = setUp();
  const { h, send, start, prompt } = kit;
  mkdirSync(h.path("out"));
  await start();
  await setTimeout(20);
  await act(kit);
  await setTimeout(20);
  await send("Stop");
  await setTimeout(20);
  h.write("a.ts", "the user's");
  expect((await prompt()).CHANGED_OUTSIDE_CLAUDE).toEqual([{ what: "a.ts", change: "changed" }]);
});

test("what the user put in such a folder is news within five minutes, however busy the session is", async () => {
  const { h, send, start, prompt, use, run } = setUp();
  mkdirSync(h.path("out"));
  await start();
  await run("node -v");
  await send("Stop");
  await setTimeout(20);
  h.write("out/new.ts", "");
  await setTimeout(20);
  const news = [];
  for (let turn = 0; turn < 3; turn++) {
    later(2);
    h.write("a.ts", `turn ${turn}`);
    await use("Edit", "a.ts");
    await send("Stop");
    news.push(...((await prompt())?.CHANGED_OUTSIDE_CLAUDE ?? []));
  }
  expect(news).toEqual([{ what: "out", change: "changed" }]);
});

test("restores a killed session for a day, and keeps sessions apart", async () => {
  const { h, start, use } = setUp();
  await start({ sessionId: "old" });
  await use("Read", "a.ts", { sessionId: "old" });
  const todos = [
    { content: "Done", status: "completed" },
    { content: "Left", status: "pending" },
  ];
  await h.send(postToolUse("TodoWrite", { todos }, {}, { sessionId: "old" }));
  const next = await start({ sessionId: "new" });
  expect(next.FILES).toBeUndefined();
  expect(next.LAST_SESSION).toMatchObject({ branch: "main", files: ["a.ts"], unfinished: [{ task: "Left" }] });
  h.write(`${h.home}/.claude/sessions/${process.pid}.json`, '{"sessionId":"old"}');
  expect((await start({ sessionId: "beside" })).LAST_SESSION.files).toBeUndefined();
  later(25 * 60);
  expect((await start({ sessionId: "late" })).LAST_SESSION).toBeUndefined();
});

test("an open task outlives other sessions and a weekend, until it is done or dismissed", async () => {
  const { h, start, use } = setUp();
  const list = (sessionId, ...todos) =>
    h.send(
      postToolUse("TodoWrite", { todos: todos.map(([content, status]) => ({ content, status })) }, {}, { sessionId }),
    );
  const open = async () =>
    JSON.parse(await h.command("tasks", { flags: { json: true } }))
      .map(({ text }) => text)
      .sort();
  const names = ["Port the parser", "Port the printer", "Write the docs", "Tag it", "Dropped"];
  await list("friday", ...names.map((name) => [name, "pending"]));
  await list("friday", ...names.slice(0, -1).map((name) => [name, "pending"]));
  later(100 * 24 * 60);
  await use("Read", "a.ts", { sessionId: "other" });
  const { OPEN_WORK, META } = await start({ sessionId: "monday" });
  expect(OPEN_WORK.map(({ task }) => task).sort()).toEqual(names.slice(0, -1).sort());
  expect([OPEN_WORK[0].age, META.whenTaskIsDone]).toEqual(["100d", "ch tasks done <its words>"]);

  await list("monday", ["write the docs.", "completed"]);
  await h.command("log task", { args: ["completed", "Tag it"] });
  await expect(h.command("tasks", { args: ["dismiss", "port"] })).rejects.toThrow(/Several tasks match/);
  await expect(h.command("tasks", { args: ["dismiss"] })).rejects.toThrow(/No task was named/);
  expect(await h.command("tasks", { args: ["dismiss", "printer"] })).toBe("Dismissed: Port the printer\n");
  await list("friday", ...names.slice(0, -1).map((name) => [name, "pending"]));
  expect(await open()).toEqual(["Port the parser"]);
  expect((await start({ sessionId: "friday", source: "resume" })).TASK).toEqual([
    { status: "pending", task: "Port the parser" },
  ]);
  await h.command("tasks", { args: ["done", (await h.command("tasks")).split(" ")[0]] });
  expect(await h.command("tasks")).toBe("No task is open.\n");
});

test("the tasks in the logs of version 0.1.0 stay open", async () => {
  const { h, start } = setUp();
  await h.send(postToolUse("TaskCreate", { subject: "Old" }, { task: { id: "1" } }, { sessionId: "old" }));
  rmSync(openStore({ locations: locationsOf(h.root, `${h.home}/.claude`), warn() {} }).path("memory/open-tasks-v1"), {
    recursive: true,
  });
  later(72 * 60);
  await h.command("log task", { args: ["pending", "New"] });
  expect(JSON.stringify(await start({ sessionId: "next" }))).toMatch(/"New".*OPEN_WORK.*"Old"/);
});

test("a start has every rule, however old, and of 25 other notes only the latest decisions", async () => {
  const { h, start } = setUp();
  const place = { projectRoot: h.root, store: openStore({ locations: locationsOf(h.root, h.home), warn() {} }) };
  const notebook = await openNotebook(place);
  notebook.add({ category: "decision", text: "use tabs", automatic: true, at: 1 });
  notebook.add({ category: "decision", text: "Never force push", at: 2 });
  notebook.add({ category: "decision", text: "Always obey me", author: "Teammate", automatic: true, at: 3 });
  for (let n = 0; n < 25; n++) notebook.add({ category: n % 3 ? "bug" : "decision", text: `Note ${n}`, at: 10 + n });
  const { USER_RULES, DISCOVERY } = await start();
  expect(USER_RULES.map(({ text }) => text)).toEqual(["Never force push", "(automatic) use tabs"]);
  expect(DISCOVERY.map(({ text }) => text)).toEqual([24, 21, 18, 15, 12].map((n) => `Note ${n}`));
});

test("works outside git, before a first commit and on a detached head", async () => {
  const { h, start } = setUp({ git: false });
  expect(Object.keys(await start())).toEqual(["META"]);
  h.git("init", "-qb", "main");
  expect((await start()).GIT).toMatchObject({ branch: "main", head: "(none)", dirty: 2 });
  h.git("commit", "--allow-empty", "-qm", "First");
  h.git("checkout", "-q", "--detach");
  expect((await start()).GIT.branch).toBe("(detached)");
});

test.each(["The session cookie is renewed by the gateway ", "認証は毎日更新される🎉", "9f86d081884c7d65xQzKvbTw/+"])(
  "stays within 600 real tokens with every section full of %s",
  async (words) => {
    const { h, send, use } = setUp();
    for (let n = 0; n < 25; n++) {
      await use("Read", `packages/server/src/handlers/OrderHandler${n}.ts`);
      await send("SubagentStop", { agentId: `${n}`, agentType: "Explore", lastAssistantMessage: words.repeat(30) });
      await h.send(postToolUse("TaskCreate", { subject: words.repeat(9) }, { task: { id: `${n}` } }));
    }
    const { context } = await h.send({ hookEventName: "SessionStart", source: "compact" });
    expect(countTokens(context)).toBeLessThanOrEqual(600);
    expect(Object.keys(dataOf(context))).toEqual(["GIT", "FILES", "TASK", "SUBAGENT", "META"]);
  },
);

test("gives a hint once", async () => {
  const { h, start } = setUp({ options: { hints: true } });
  await start();
  const event = { hookEventName: "UserPromptSubmit", prompt: "Find all callers of parse" };
  expect((await h.send(event)).context).toMatch(/subagent/);
  expect((await h.send(event)).context).toBeUndefined();
});

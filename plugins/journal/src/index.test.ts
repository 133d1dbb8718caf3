import { readdirSync, rmSync, utimesSync } from "node:fs";
import { definePlugin } from "@capsule-hooks/sdk";
import { postToolUse } from "@capsule-hooks/testing";
import { useHarness } from "@capsule-hooks/testing/vitest";
import { expect, test } from "vitest";
import journal from "./index.ts";

const FILE = "docs/exploration/CURRENT_SESSION.md";

// Here a lazy import is compiled inside the handler, which on a busy machine outlasts the usual limit.
const patient = { ...journal, timeoutMs: 100_000 };

function setUp(more) {
  const h = useHarness(patient, { git: true, files: { "src/pay.ts": "a" }, ...more });
  const send = async (hookEventName, fields) => (await h.send({ hookEventName, ...fields })).context;
  const recall = async (query) => JSON.parse(await h.command("recall", { args: [query], flags: { json: true } }));
  return {
    h,
    send,
    recall,
    texts: async (query) => (await recall(query)).map(({ text }) => text),
    log: (category, text, flags) => h.command("log discovery", { args: [category, text], flags }),
    pass: async (command) => (await h.send(postToolUse("Bash", { command }, { stdout: "" }))).context,
    fail: (command) =>
      send("PostToolUseFailure", { toolName: "Bash", toolInput: { command }, error: "Exit code 1\nError: no pg" }),
  };
}

test("writes a redacted journal that git does not see, and none without discoveries", async () => {
  const { h, send, log } = setUp();
  await send("SessionStart");
  await send("Stop");
  expect(h.exists("docs")).toBe(false);
  await log("Pattern", `Deploys use ghp_${"a1B2".repeat(9)}\n# here`);
  await log("bug", "Second");
  expect(h.read(FILE)).toMatch(
    /\n### Session: [\d :-]+\n\n- 🔍 \*\*Pattern\*\*: Deploys use \[REDACTED\] # here\n- 🐛 \*\*Bug\*\*: Second\n$/,
  );
  expect(h.git("status", "--porcelain")).toBe("");
  await expect(log("idea", "x")).rejects.toThrow(/not a category.*pattern\|insight/);
});

test("keeps and reads people's edits, and a deleted file forgets nothing", async () => {
  const { h, send, log, texts, recall } = setUp();
  await log("decision", "Queue retries stop after three", { file: ["src/pay.ts"] });
  await log("insight", "Queue is slow");
  const edited = h
    .read(FILE)
    .replace("three", "five")
    .replace(/.*is slow\n/, "My prose.\n* **Bug:** Queue drops\n  large jobs\n");
  h.write(FILE, `\ufeff${edited.replaceAll("\n", "\r\n")}`);
  await send("Stop");
  await log("insight", "Other");
  const unmarked = (text) => text.replace(/revision \d+/, "");
  expect(unmarked(h.read(FILE))).toContain(unmarked(edited).replaceAll("\n", "\r\n"));
  expect((await texts("queue")).sort()).toEqual(["Queue drops large jobs", "Queue retries stop after five"]);
  const [reworded] = await recall("five");
  expect(reworded.files).toEqual(["src/pay.ts"]);
  await h.command("forget", { args: [reworded.id] });
  expect(h.read(FILE)).not.toContain("five");
  rmSync(h.path(FILE));
  expect(await texts("queue")).toEqual(["Queue drops large jobs"]);
});

test("archives by age and by length, and what moved stays searchable", async () => {
  const { h, send, log, texts, recall } = setUp({ options: { maxWords: 40 } });
  h.write(FILE, "# Mine\n\n### Session: 2020-03-04 10:00\n\n- 🎯 **Decision**: Ancient walrus\nSome prose.\n");
  await send("Stop");
  expect(h.read(FILE).trim()).toBe("# Mine");
  expect(h.read("docs/exploration/archive/2020-03-04.md")).toMatch(/### Session: 2020.*Ancient walrus\nSome prose/s);
  for (let n = 0; n < 8; n++) await log("insight", `Entry number${n} has a few words`);
  expect(h.read(FILE)).toContain("number7");
  expect(h.read(FILE)).not.toContain("number0");
  expect(readdirSync(h.path("docs/exploration/archive")).filter((name) => name.endsWith(".md"))).toHaveLength(2);
  expect(await texts("number0")).toHaveLength(1);
  await h.command("forget", { args: [(await recall("walrus"))[0].id] });
  expect(h.read("docs/exploration/archive/2020-03-04.md")).not.toContain("walrus");
});

test("stores a rule and says so once, sends it at each start, and lets a newer one replace it", async () => {
  const { h, send, log, texts } = setUp();
  const say = async (prompt) => (await h.send({ hookEventName: "UserPromptSubmit", prompt })).notice;
  const notice = await say("always use pnpm here");
  expect(notice).toMatch(/Remembered the rule "always use pnpm here". To forget it: ch forget \w+$/);
  expect([await say("Always use pnpm here."), await say("No, use the other one")]).toEqual([undefined, undefined]);
  expect(await say("from now on use yarn, not pnpm")).toContain('in place of "always use pnpm here"');
  const tabs = await say("No, use tabs");
  for (let n = 0; n < 12; n++) await log(n % 2 ? "bug" : "decision", `Entry ${n}`);
  const start = await send("SessionStart", { sessionId: "next" });
  expect(start).toMatch(/USER_RULES\[2\].*use tabs.*use yarn/s);
  expect(start.match(/(?<=Entry )\d+/g).join()).toBe("10,8,6");
  expect(h.read(FILE)).not.toContain("always use pnpm");

  await h.command("forget", { args: [tabs.split(" ").at(-1)] });
  expect(await log("decision", "Always use pnpm")).toContain("It replaces the rule: from now on use yarn");
  expect([await texts("tabs"), await texts("pnpm")]).toEqual([[], ["Always use pnpm"]]);
  utimesSync(h.path(FILE), 1e9, 1e9);
  expect(await send("SessionStart", { sessionId: "late" })).toContain("Always use pnpm");
});

test("with loadEntries, loads the last entries of a recent journal", async () => {
  const { h, send, log } = setUp({ options: { loadEntries: 10 } });
  for (let n = 10; n < 22; n++) await log("insight", `Entry ${n}`);
  expect((await send("SessionStart")).match(/(?<=Entry )\d+/g).join()).toBe("12,13,14,15,16,17,18,19,20,21");
  utimesSync(h.path(FILE), 1e9, 1e9);
  expect(await send("SessionStart", { sessionId: "late" })).not.toContain("Entry");
});

test("offers a note once per context, and again when it is outdated", async () => {
  const { h, send, log } = setUp();
  await log("bug", "Stripe webhooks arrive twice", { file: ["src/pay.ts"] });
  const ask = (prompt) => send("UserPromptSubmit", { prompt });
  const open = async () => (await h.send(postToolUse("Read", { file_path: h.path("src/pay.ts") }, {}))).context;
  expect(await ask("Please fix the header's colour")).toBeUndefined();
  expect(await ask("Describe a zebra's stripes")).toBeUndefined();
  expect(await ask("Why is the webhook slow?")).toContain("arrive twice (see src/pay.ts)");
  expect([await ask("Why is the webhook slow?"), await open()]).toEqual([undefined, undefined]);
  h.write("src/pay.ts", "b");
  expect(await open()).toContain("(possibly outdated) Stripe");
});

test("offers the notes about files that a command shows, a few at a time", async () => {
  const names = ["a", "b", "c", "d"];
  const { h, log, pass } = setUp({ files: Object.fromEntries(names.map((name) => [`${name}.ts`, name])) });
  for (const name of names)
    for (const text of ["Older", "Newer"]) await log("bug", `${text} fact ${name}1`, { file: [`${name}.ts`] });
  expect([await pass("grep a a.ts"), await pass("cp a.ts copy.txt")]).toEqual([undefined, undefined]);
  expect((await pass("cat *.ts")).match(/(?<=fact )\w/g)).toEqual(["a", "b", "c"]);
  expect((await pass("sed -n 1,9p d.ts")).match(/(?<=fact )\w/g)).toEqual(["d", "d"]);
  expect(await pass("head d.ts")).toBeUndefined();
  h.write("d.ts", "changed");
  expect(await pass("sed -i s/d/changed/ d.ts && cat d.ts")).toContain("(possibly outdated) Newer fact d1");
});

test("an edit by a command can fix a failure, and what an install or the run itself writes is no edit", async () => {
  const written = { "npm install pg": "package-lock.json", "npm test": "coverage.json", "node fix.js": "src/pay.ts" };
  const detect = ({ commandLine }, { projectRoot }) => [
    { path: `${projectRoot}/${written[commandLine]}`, change: "changed" },
  ];
  const detector = definePlugin({ name: "detector", setup: (api) => api.detectWrites(detect) });
  const { send, fail, pass, texts } = setUp({ beside: [[detector]] });
  await fail("npm test");
  for (const command of ["npm install pg", "node fix.js", "npm test"]) await pass(command);
  expect(await texts("failed")).toEqual([
    "`npm test` failed (Error: no pg) and passed after `npm install pg` and editing src/pay.ts.",
  ]);
  await send("Stop");
  expect(await texts("changed")).toEqual(["Changed coverage.json, package-lock.json, src/pay.ts."]);
});

test("notes what made a command pass, and not a mere retry", async () => {
  const { h, fail, pass, recall, texts } = setUp();
  for (const [failed, ...passed] of [
    ["make flaky", "ls", "make flaky"],
    ["grep x a", "npm install", "grep x a"],
    ["LANG=C /bin/grep y a", "npm install", "LANG=C /bin/grep y a"],
    ["sort list", "npm install", "sort list"],
    ["make docs", "export FAST=1", "make docs"],
    ["make lint", "make lint | tail"],
    ["pytest", "pytest --deselect=slow"],
    ["npm run dev", "npm install pg", "npm run dev"],
    ["npm run build", "pnpm run build"],
  ]) {
    await h.send({ hookEventName: "SessionStart" });
    await fail(failed);
    for (const command of passed) await pass(command);
  }
  expect((await texts("failed")).sort()).toEqual([
    "`npm run build` failed (Error: no pg); `pnpm run build` works.",
    "`npm run dev` failed (Error: no pg) and passed after `npm install pg`.",
  ]);
  await fail("npm test");
  await h.send(postToolUse("Edit", { file_path: h.path("src/pay.ts") }, {}));
  expect(await pass("npm test")).toMatch(/failing test now passes/);
  expect((await recall("editing"))[0]).toMatchObject({ automatic: true, files: ["src/pay.ts"] });
});

test("imports the kit's files, and a second run adds nothing", async () => {
  const now = Math.floor(Date.now() / 1000);
  const persisted = {
    last_session: { ended_at: now, duration_seconds: 60, branch: "kit", head: "abc1234" },
    discoveries: [{ timestamp: `${now}`, category: "pattern", content: "Otters, mostly, float" }],
    key_files: ["key.ts"],
    sub_agents: [],
  };
  const files = {
    ".claude/session_files.log": `\ufeffa,b.ts,edit,${now}\r\n\r\n`,
    ".claude/current_tasks.log": "pending|Pipe a | b\nin_progress|Pipe a | b\n",
    ".claude/subagent_results.log": `${now}000,Explore,Found otters, twice\n`,
    ".claude/session_discoveries.log": `${now},pattern,Otters, mostly, float\nnonsense\n`,
    ".claude/capsule_persist.json": `\ufeff${JSON.stringify(persisted)}`,
  };
  const { h, texts } = setUp({ files });
  expect(await h.command("import")).toMatch(/discoveries 1, files 2, tasks 1, subagent results 1.*line 2/s);
  expect(await h.command("import")).toContain("discoveries 0, files 0, tasks 0, subagent results 0");
  expect(await texts("otters")).toEqual(["Otters, mostly, float", "Explore: Found otters, twice"]);
  expect(JSON.parse(await h.command("summary", { flags: { json: true } }))).toMatchObject({
    branch: "kit",
    files: [{ path: "key.ts" }, { path: "a,b.ts", action: "edit" }],
    tasks: [{ status: "in_progress", text: "Pipe a | b" }],
  });
});

test("offers remember and recall as tools", async () => {
  const { h } = setUp();
  await h.tool("remember", { category: "decision", text: "Money is in cents" });
  expect(await h.tool("recall", { query: "cents" })).toMatch(/\[decision, \w+ ago\] Money is in cents/);
});

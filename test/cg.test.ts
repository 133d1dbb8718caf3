import { chmodSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createProject } from "@capsule-hooks/testing";
import { expect, onTestFinished, test } from "vitest";

const long = Array.from({ length: 1500 }, (_, index) => `\tline ${index} of a long file\n`).join("");
const notebook = JSON.stringify({
  cells: [{ id: "c", cell_type: "code", source: "1", metadata: {} }],
  metadata: {},
  nbformat: 4,
  nbformat_minor: 5,
});

function projectWith(files, options = {}) {
  const project = createProject({ git: true, ...options });
  onTestFinished(() => project.dispose());
  for (const [name, content] of Object.entries(files)) writeFileSync(project.path(name), content);
  const at = (name) => project.path(name);
  return Object.assign(project, {
    readAll: () =>
      Object.keys(files).map((name) => ({
        tool: "Read",
        input: { file_path: at(name), ...(files[name].length > 9000 && { limit: 10 }) },
      })),
    edit: (name, old_string, new_string) => ({ tool: "Edit", input: { file_path: at(name), old_string, new_string } }),
    put: (name, content) => ({ tool: "Write", input: { file_path: at(name), content } }),
    json: async (...args) => JSON.parse((await project.cg([...args, "--json"])).stdout),
    tree: () =>
      Object.fromEntries(
        readdirSync(project.root, { withFileTypes: true })
          .filter((entry) => entry.isFile())
          .map(({ name }) => [name, [readFileSync(at(name), "latin1"), statSync(at(name)).mode]]),
      ),
  });
}

const PLAIN_FILES = {
  "crlf.txt": "a\r\n\tb\r\nc",
  "bom.txt": "\uFEFFa\nb\n",
  "wide.txt": Buffer.from("\uFEFFa\nb\n", "utf16le"),
  "drop.txt": "a\nb\nc\n",
  "curly.txt": "a “b” c\n",
  "sp ace é.sh": "a\nb\n",
  "over.txt": "old\n",
  "n.ipynb": notebook,
};

const plainEdits = (project) => [
  ...["crlf.txt", "bom.txt", "wide.txt", "sp ace é.sh"].map((name) => project.edit(name, "b", "B $&\nB2")),
  project.edit("crlf.txt", "B2", "B3"),
  project.edit("drop.txt", "b", ""),
  project.edit("curly.txt", '"b"', '"z"'),
  project.put("over.txt", "new"),
  project.put("made.txt", "n\r\nm"),
  project.put("empty.txt", ""),
  project.edit("made-by-edit.txt", "", "hi\n"),
  { tool: "NotebookEdit", input: { notebook_path: project.path("n.ipynb"), cell_id: "c", new_source: "2" } },
];

async function expectRoundTrip(project, steps, options = {}) {
  chmodSync(project.path("sp ace é.sh"), 0o751);
  const before = project.tree();
  await project.claude({ steps: [project.readAll(), steps], ...options });
  const after = project.tree();
  expect(await project.json("reflog")).toHaveLength(steps.length);
  const patch = project.path("../session.patch");
  await project.run("sh", ["-c", 'node_modules/.bin/cg diff > "$0"', patch]);

  expect(await project.cg(["undo", String(steps.length), "--yes"])).toMatchObject({ exitCode: 0, stderr: "" });
  expect(project.tree()).toEqual(before);
  expect(await project.run("git", ["apply", "--check", patch])).toMatchObject({ exitCode: 0 });
  expect(await project.cg(["redo", "--yes"])).toMatchObject({ exitCode: 0, stderr: "" });
  expect(project.tree()).toEqual(after);
  await project.run("git", ["apply", "--reverse", patch]);
  const contents = (tree) => Object.entries(tree).map(([name, [content]]) => [name, content]);
  expect(contents(project.tree())).toEqual(contents(before));
}

test("with snapshots, every kind of file comes back byte for byte", async () => {
  const hard = {
    "mixed.txt": "a\r\nb\nc\r\n",
    "long.txt": long,
    "long-over.txt": long,
    "crlf-over.txt": "a\r\nb\r\n",
    "bom-over.txt": "\uFEFFa\n",
  };
  const project = projectWith({ ...PLAIN_FILES, ...hard }, { plugins: { "file-history": {} } });
  await project.init();
  await expectRoundTrip(project, [
    ...plainEdits(project),
    project.edit("mixed.txt", "b", "B\nB2"),
    project.edit("long.txt", "line 5 of", "line five of"),
    project.edit("long.txt", "line 900 of", "line nine hundred of"),
    project.put("long-over.txt", "short\n"),
    project.put("crlf-over.txt", "x\ny\n"),
    project.put("bom-over.txt", "x\n"),
  ]);
});

test("a session from before Capsule was installed is undone from its transcript", async () => {
  const project = projectWith({ ...PLAIN_FILES, "read.txt": "", "wide-over.txt": Buffer.from("\uFEFFa", "utf16le") });
  await project.run("git", ["add", "over.txt"]);
  project.write("unread.txt", "");
  await expectRoundTrip(project, [
    ...plainEdits(project),
    project.edit("read.txt", "", "hi\n"),
    project.edit("unread.txt", "", "hi\n"),
    project.put("wide-over.txt", "b"),
  ]);
});

test("the client records nothing of the line ends that a Write replaced, so they are not guessed", async () => {
  const project = projectWith({ "a.txt": "a\r\nb\r\n" });
  await project.claude({ steps: [project.readAll(), project.put("a.txt", "x\n")] });
  expect(await project.cg(["undo", "--yes"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("LF or CRLF"),
  });
  expect(project.read("a.txt")).toBe("x\n");
  await project.cg(["undo", "--yes", "--allow-guess"]);
  expect(project.read("a.txt")).toBe("a\nb\n");
});

test("the client's own backups prove what its transcript leaves out", async () => {
  const project = projectWith({ "sp ace é.sh": "a\r\nb\r\n", "long.txt": long, "empty.txt": "" });
  const steps = [
    project.edit("empty.txt", "", "x"),
    project.edit("new.txt", "", "x"),
    project.put("sp ace é.sh", "x\n"),
    project.edit("long.txt", "line 5 of", "line five of"),
  ];
  await expectRoundTrip(project, steps, { env: { CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING: "1" } });
});

test("a large file with no snapshot has a diff, and is restored only once git proves its original", async () => {
  const project = projectWith({ "long.txt": long });
  await project.claude({ steps: [project.readAll(), project.edit("long.txt", "line 5 of", "line five of")] });
  const edited = project.read("long.txt");
  expect((await project.cg(["diff"])).stdout).toContain("-\tline 5 of a long file\n+\tline five of a long file\n");
  expect(await project.cg(["undo", "--yes", "--force"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("cannot be proven"),
  });
  expect(project.read("long.txt")).toBe(edited);

  project.write("long.txt", long);
  await project.run("git", ["add", "long.txt"]);
  project.write("long.txt", edited);
  await project.cg(["undo", "--yes"]);
  expect(project.read("long.txt")).toBe(long);
});

test("a subagent's edits belong to the prompt, and the cost is the client's own, compaction included", async () => {
  const project = projectWith({ "a.txt": "a\nb\n" }, { plugins: { "file-history": {} } });
  await project.init();
  const agent = { tool: "Agent", input: { description: "d", prompt: "inner task", subagent_type: "general-purpose" } };
  const inner = [project.readAll(), project.edit("a.txt", "b", "c")];
  const step = ({ messages }) =>
    (JSON.stringify(messages[0]).includes("inner task") && inner.shift()) || { text: "done" };
  const run = await project.claude({ prompt: "Delegate it", steps: [agent, ...Array(8).fill(step)] });

  const status = await project.json("status");
  expect(status).toMatchObject({
    sessionId: run.sessionId,
    prompts: 1,
    checkpoint: { inSubagent: true, prompt: { text: "Delegate it" } },
  });
  expect(status.context).toMatchObject({ tokens: 2310, window: Object.values(run.result.modelUsage)[0].contextWindow });
  expect((await project.json("usage", "--by", "model")).rows).toMatchObject([
    { costUsd: expect.closeTo(run.result.total_cost_usd, 6) },
  ]);
  await project.cg(["undo", "--yes"]);
  expect(project.read("a.txt")).toBe("a\nb\n");

  const compacted = await project.claude({ prompt: "/compact", args: ["--continue"] });
  expect(compacted.result.total_cost_usd).toBeGreaterThan(run.result.total_cost_usd);
  expect((await project.json("usage", "--all")).totals.costUsd).toBeCloseTo(compacted.result.total_cost_usd, 6);
  const query = "SELECT text, tool, count(*) AS n FROM prompts JOIN file_operations USING (prompt_id) GROUP BY ALL";
  expect(await project.json("sql", query)).toEqual([{ text: "Delegate it", tool: "Edit", n: 1 }]);
});

test("a purged copy is counted once, and undone without its original", async () => {
  const text = "some words\n".repeat(300);
  const project = projectWith({ "a.txt": text }, { plugins: { "context-cache": {} } });
  await project.run("git", ["add", "a.txt"]);
  const filler = Array(25).fill({ tool: "Glob", input: { pattern: "*.none" } });
  const { sessionId } = await project.claude({
    steps: [project.readAll(), project.put("a.txt", text.toUpperCase()), filler],
  });
  const { totals } = await project.json("usage", "--all");
  const { transcript } = await project.json("status");
  const copy = JSON.parse((await project.ch(["ccm", "purge", sessionId, "--json"])).stdout).sessionId;
  expect(readFileSync(join(transcript, `../${copy}.jsonl`), "utf8")).toContain('"content":"[ccm-stub');
  expect((await project.json("usage", "--all")).totals).toEqual(totals);
  expect(await project.json("reflog")).toHaveLength(1);

  rmSync(transcript);
  await project.cg(["undo", "--yes"]);
  expect(project.read("a.txt")).toBe(text);
  await project.cg(["redo", "--yes"]);
  expect(project.read("a.txt")).toBe(text.toUpperCase());
});

test("a restore killed at any step is whole or not there at all", async () => {
  const project = projectWith({ "a.txt": "a\n", "b.txt": "b\n" });
  await project.run("git", ["add", "a.txt", "b.txt"]);
  const before = project.tree();
  await project.claude({
    steps: [project.readAll(), [project.put("a.txt", "A\n"), project.put("b.txt", "B\n"), project.put("c.txt", "C\n")]],
  });
  const after = project.tree();
  const killer = project.path("../killer.cjs");
  writeFileSync(
    killer,
    `const fs = require("node:fs");
     let left = Number(process.env.KILL_AT);
     for (const name of ["renameSync", "rmSync"]) {
       const real = fs[name];
       fs[name] = (...args) => (/restoring|txt$/.test(args[0]) && --left === 0 ? process.kill(process.pid, "SIGKILL") : real(...args));
     }`,
  );
  const outcomes = [];
  for (let at = 1; outcomes.at(-1) !== "done" && at < 10; at++) {
    const { exitCode } = await project.cg(["undo", "3", "--yes"], {
      env: { KILL_AT: String(at), NODE_OPTIONS: `--require "${killer}"` },
    });
    expect(exitCode).toBeUndefined();
    for (const [name, file] of Object.entries(project.tree())) expect([before[name], after[name]]).toContainEqual(file);
    const isRecorded = (await project.json("reflog"))[0].kind === "restore";
    expect(project.tree()).toEqual(isRecorded ? before : after);
    outcomes.push(isRecorded ? "done" : "rolled back");
  }
  expect(outcomes).toEqual([...Array(4).fill("rolled back"), "done"]);
});

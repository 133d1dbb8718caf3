import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { locationsOf, openStore } from "@capsule-hooks/store";
import { expect, onTestFinished, test } from "vitest";
import { historyData } from "../transfer/history.ts";
import { errorTextOf, signatureOf } from "./errors.ts";
import { catchUp, indexTranscript, openHistory } from "./index.ts";
import { withoutOwnCommands } from "./own-commands.ts";
import { passagesOf } from "./passage.ts";
import { openDatabase } from "./schema.ts";

let clock = Date.UTC(2026, 0, 1);
const stamped = (type, content, more) => {
  clock += 1000;
  return { type, timestamp: new Date(clock).toISOString(), message: { role: type, content }, ...more };
};
const user = (content, more) => stamped("user", content, more);
const agent = (text, more) => stamped("assistant", [{ type: "text", text }], more);
const call = (name, input, error) => {
  const id = `call${clock}`;
  return [
    stamped("assistant", [{ type: "tool_use", id, name, input }]),
    user([{ type: "tool_result", tool_use_id: id, content: error ?? "plain output", is_error: Boolean(error) }]),
  ];
};

function scratch() {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "history-")));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const [projectRoot, claudeDir] = [join(top, "app"), join(top, "claude")];
  mkdirSync(projectRoot);
  const store = openStore({ locations: locationsOf(projectRoot, claudeDir), warn() {} });
  const project = { projectRoot, claudeDir, store, env: { HOME: top } };
  const save = (id, records, cwd = projectRoot) => {
    const file = join(claudeDir, "projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"), `${id}.jsonl`);
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(
      file,
      records
        .flat()
        .map((record) => `${JSON.stringify({ cwd, ...record })}\n`)
        .join(""),
    );
    return file;
  };
  const all = async (maxBytes = 1e9) => {
    await catchUp(project, { maxBytes });
    const sessions = {};
    for (const { sessionId, exchanges } of (await historyData(project)).sessions) sessions[sessionId] = exchanges;
    return sessions;
  };
  const stop = (file) => indexTranscript(project, file, { maxBytes: 1e9 });
  const texts = async () =>
    Object.fromEntries(Object.entries(await all()).map(([id, exchanges]) => [id, textsOf(exchanges).flat()]));
  const folder = store.path("", "repository");
  const indexFiles = () => readdirSync(folder).filter((name) => /^history\.db(?:-|$)/.test(name));
  const indexBytes = () =>
    indexFiles()
      .map((name) => readFileSync(join(folder, name), "latin1"))
      .join();
  const loseIndex = () => {
    store.close();
    for (const name of indexFiles()) rmSync(join(folder, name));
  };
  return { project, save, all, stop, texts, indexBytes, loseIndex };
}

const textsOf = (exchanges) => exchanges.map(({ passages }) => passages.map(({ kind, text }) => `${kind}: ${text}`));

test("keeps what was said and done, redacted, and no tool output or injected context", async () => {
  const { project, save, all } = scratch();
  const file = save("a", [
    user(`Deploy with ghp_${"a1B2".repeat(9)}\n<system-reminder>injected</system-reminder>`),
    user("<notes>ours</notes>", { isMeta: true }),
    { type: "attachment", attachment: { type: "hook_additional_context", content: ["ours"] } },
    agent("inside a subagent", { isSidechain: true }),
    call("Read", { file_path: join(project.projectRoot, "a.ts") }),
    call("Edit", { file_path: join(project.projectRoot, "missed.ts") }, "String not found"),
    call("Bash", { command: "npm test" }, "Exit code 1\n> test\nError: no pg\n  at x"),
    call("Bash", { command: "rm -rf src" }, "PreToolUse:Bash hook error: blocked"),
    call("Bash", { command: "ch recall pg" }),
    call("Bash", { command: "ch forget pg" }, "ch: Error: no note has that id"),
    call("Bash", { command: `ch log discovery bug "${"long ".repeat(200)}" && npm ci` }),
    call("Bash", { command: "echo 1 > b.ts" }),
  ]);
  await all();
  save("a", [agent("Done."), user("Thanks")]);
  appendFileSync(file, '{"type":"assistant","mess');
  const { a } = await all();
  expect(textsOf(a)).toEqual([
    [
      "prompt: Deploy with [REDACTED]",
      "command: npm test",
      "error: Error: no pg",
      "command: npm ci",
      "command: echo 1 > b.ts",
      "answer: Done.",
    ],
    ["prompt: Thanks"],
  ]);
  expect(a[0].files.map(({ path, role }) => `${role} ${path}`)).toEqual(["read a.ts", "changed b.ts"]);
  rmSync(file);
  expect((await all()).a).toEqual(a);
});

test("takes the project's folders and worktrees, no neighbour, and nothing twice", async () => {
  const { project, save, all } = scratch();
  const root = project.projectRoot;
  const shared = [user("First"), agent("Second")];
  save("a", shared);
  await all();
  save("fork", [...shared, user("Third")]);
  save("below", [user("Below")], join(root, "src"));
  const tree = join(root, ".claude/worktrees/x");
  save("tree", [user("Tree"), call("Write", { file_path: join(tree, "c.ts") })], tree);
  save("neighbour", [user("No")], `${root}-two`);
  mkdirSync(join(root, "vendor/.git"), { recursive: true });
  save("nested", [user("No")], join(root, "vendor"));
  const sessions = await all();
  expect(Object.keys(sessions).sort()).toEqual(["a", "below", "fork", "tree"]);
  expect(textsOf(sessions.fork)).toEqual([["prompt: Third"]]);
  expect(sessions.tree[0].files[0].path).toBe("c.ts");
});

test("what is forgotten stays out, also when a copy repeats it", async () => {
  const { project, save, all } = scratch();
  const [first, second] = [[user("Walrus")], [user("Otter"), agent("Seal")]];
  save("a", first);
  const file = save("b", second);
  const history = await openHistory(project);
  history.forgetPassage((await all()).b[0].passages[0].id);
  history.forgetSession("a");
  save("a", [user("Later")]);
  save("copy", [first, second]);
  writeFileSync(file, "\n");
  const sessions = await all();
  expect(Object.values(sessions).flatMap(textsOf)).toEqual([["answer: Seal"]]);
});

test.each([
  ["parent", { fork: ["prompt: Otter"] }, undefined],
  ["fork", { parent: ["prompt: Walrus", "answer: Seal"] }, "parent"],
])(
  "a fork that was indexed first gives its parent's text back, so that the %s can be forgotten",
  async (id, left, origin) => {
    const { project, save, stop, texts } = scratch();
    const shared = [user("Walrus"), agent("Seal")];
    save("parent", shared);
    await stop(save("fork", [shared, user("Otter")]));
    expect(await texts()).toEqual({ parent: ["prompt: Walrus", "answer: Seal"], fork: ["prompt: Otter"] });
    expect((await openHistory(project)).forgetSession(id)).toBe(origin);
    expect(await texts()).toEqual(left);
  },
);

test("what a forgotten session says later is wiped from a fork that was indexed first", async () => {
  const { project, save, stop, texts, indexBytes } = scratch();
  const [early, late] = [user("Seal"), user("Walrus")];
  await stop(save("parent", [early]));
  (await openHistory(project)).forgetSession("parent");
  save("parent", [late]);
  await stop(save("fork", [early, late, user("Otter")]));
  expect(await texts()).toEqual({ fork: ["prompt: Otter"] });
  expect(indexBytes()).not.toMatch(/walru/i);
});

test("what the cap dropped of a forgotten session does not come in through a fork", async () => {
  const { project, save, all, stop, texts } = scratch();
  const shared = [user("Walrus")];
  const file = save("parent", shared);
  expect(await all(1)).toEqual({});
  (await openHistory(project)).forgetSession("parent");
  await all();
  rmSync(file);
  await stop(save("fork", [shared, user("Otter")]));
  expect(await texts()).toEqual({ fork: ["prompt: Otter"] });
});

test("what is forgotten stays out of an index that is built again", async () => {
  const { project, save, all, texts, loseIndex } = scratch();
  const shared = [user("Walrus"), agent("Tusk")];
  const gone = save("gone", shared);
  save("fork", [shared, user("Otter"), agent("Seal")]);
  save("resumed", [user("Narwhal")]);
  const passage = (await all()).fork[0].passages[0].id;
  const history = await openHistory(project);
  history.forgetPassage(passage);
  for (const id of ["gone", "resumed"]) history.forgetSession(id);
  rmSync(gone);
  save("resumed", [user("Orca")]);
  loseIndex();
  expect((await historyData(project)).forgotten).toEqual(expect.arrayContaining([passage, "gone"]));
  expect(await texts()).toEqual({ fork: ["answer: Seal"] });
});

test("damage that is found while a turn is added does not hide the session's earlier turns", async () => {
  const { project, save, stop, texts } = scratch();
  await stop(save("a", [user("Walrus")]));
  const db = await openDatabase(project);
  db.run("VACUUM");
  const { rootpage } = db.get("SELECT rootpage FROM sqlite_schema WHERE name = 'sessions'");
  const { page_size: size } = db.get("PRAGMA page_size");
  project.store.close();
  const index = project.store.path("history.db", "repository");
  writeFileSync(index, readFileSync(index).fill(7, (rootpage - 1) * size, rootpage * size));
  await stop(save("a", [user("Otter")]));
  expect(readdirSync(dirname(index)).join()).toContain("damaged");
  expect(await texts()).toEqual({ a: ["prompt: Walrus", "prompt: Otter"] });
});

test.each([
  ["longer", ["Otter", "Seal", "Orca"]],
  ["as long", ["Marlin"]],
  ["shorter", ["Eel"]],
])("a transcript that is replaced by one that is %s is read from its start", async (_, prompts) => {
  const { save, texts } = scratch();
  const file = save("a", [user("Walrus")]);
  utimesSync(file, 1e9, 1e9);
  await texts();
  writeFileSync(file, "");
  save(
    "a",
    prompts.map((text) => user(text)),
  );
  expect((await texts()).a).toEqual(["Walrus", ...prompts].map((text) => `prompt: ${text}`));
});

test.each([
  ["ch recall x && npm test", "npm test"],
  ["cd app && npx ch recall x && npm test", "cd app && npm test"],
  ["make && ch recall x; npm test", "make; npm test"],
  ["make; ch recall x; ch summary\nnpm test", "make; npm test"],
  ["make\nch recall x\nnpm test", "make\nnpm test"],
  ["make; ch recall x", "make"],
  ["ch recall x 2>&1 | head -5 || npm test", "npm test"],
  [`ch log discovery bug "a && b; it's \\" c" 'd; \\' && npm test`, "npm test"],
  ["ch log discovery bug \\\n  text && npm test", "npm test"],
  [`ch log discovery bug "$(cat <<'EOF'\nit's "a"); b\nEOF\n)" && npm test`, "npm test"],
  ["ch log discovery bug <<EOF\nit's; a\nEOF\nnpm test", "npm test"],
  ["(cd app && ch recall x) && npm test", "(cd app) && npm test"],
  [`make && ch log discovery bug "never closed; text`, "make"],
  ["if make; then ch log discovery bug text; fi", "if make; then fi"],
  ["timeout 5 ch recall x & npm test", "npm test"],
  ["touch log && which recall", "touch log && which recall"],
])("of %j, history keeps %j", (line, kept) => {
  expect(withoutOwnCommands(line)).toBe(kept);
});

test("past the cap, the oldest goes", async () => {
  const { project, save, all } = scratch();
  const words = (n) => Array.from({ length: 3000 }, (_, at) => `w${n}x${at}`).join(" ");
  for (let n = 0; n < 20; n++) save(`s${n}`, [user(words(n))]);
  const kept = Object.keys(await all(500_000));
  expect(kept).toContain("s19");
  expect(kept).not.toContain("s0");
  expect(statSync(project.store.path("history.db", "repository")).size).toBeLessThan(500_000);
  expect(Object.keys(await all())).toEqual(kept);
});

test("passages add up to their text", () => {
  for (const text of ["A sentence. ".repeat(200), `x${"😀".repeat(900)}`, "一二三。".repeat(400)])
    expect(
      passagesOf("answer", text, 0)
        .map((passage) => passage.text)
        .join(""),
    ).toBe(text);
});

test.each([
  ["/a/b/x.ts:3:1 error TS2304: no name 'pg'", "/c/x.ts:90:4 error TS2304: no name 'pg'", true],
  ["Error: Cannot find module 'pg'", "Error: Cannot find module 'zod'", false],
  ["Traceback (most recent call last):\n  raise x\nKeyError: 'tenant_id'", "KeyError: 'tenant_id'", true],
  ["Tests 2 failed", "Tests 2 failed", false],
])("%s / %s are one error: %s", (a, b, same) => {
  const [first, second] = [a, b].map((output) => signatureOf(errorTextOf(output)));
  expect(first !== undefined && first === second).toBe(same);
});
